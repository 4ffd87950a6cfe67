"""Build a .deb and a portable archive in dist/, on Debian or Ubuntu for x86-64."""

import os
import platform
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from project import DIST, FREEZE, HERE, ROOT, SUMMARY, VERSION, announce, run

FROZEN = DIST / "understudy"
DEB, ARCHIVE = DIST / "understudy_amd64.deb", DIST / "understudy-linux-x86_64.tar.gz"

PLACES = {
    "usr/share/applications/understudy.desktop": HERE / "understudy.desktop",
    "usr/share/mime/packages/understudy.xml": HERE / "card-type.xml",
    "usr/share/icons/hicolor/256x256/apps/understudy.png": ROOT / "assets/icon.png",
    "usr/share/doc/understudy/copyright": FROZEN / "_internal/LICENCES.txt",
}
# SDL loads the libraries for the display and for sound by name, while it runs.
CONTROL = """\
Package: understudy
Version: {version}
Architecture: amd64
Maintainer: The Understudy project
Section: games
Priority: optional
Installed-Size: {kilobytes}
Depends: libc6 (>= {glibc}), libstdc++6, libgcc-s1, zlib1g, libx11-6, libxext6, libxcursor1,
 libxi6, libxfixes3, libxrandr2
Recommends: libpulse0 | libasound2, libudev1, libxss1, shared-mime-info
Description: {summary}
 Play three games, teach an agent with two keys, and challenge a clone of yourself.
"""


def pack_deb(root: Path) -> None:
    shutil.copytree(FROZEN, root / "opt/understudy", symlinks=True)
    for folder in ("DEBIAN", "usr/bin", *map(os.path.dirname, PLACES)):
        (root / folder).mkdir(parents=True)
    for place, source in PLACES.items():
        shutil.copyfile(source, root / place)
    (root / "usr/bin/understudy").symlink_to("/opt/understudy/understudy")
    size = sum(path.lstat().st_size for path in root.rglob("*"))
    facts = {"version": VERSION, "summary": SUMMARY, "glibc": platform.libc_ver()[1]}
    (root / "DEBIAN/control").write_text(CONTROL.format(kilobytes=size // 1024, **facts))
    run("chmod", "--recursive", "u+w,a+rX,go-w", root)
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z12", "--build", root, DEB)
    announce(DEB)


def pack_archive(root: Path) -> None:
    run("tar", "--owner=0", "--group=0", "-czf", ARCHIVE, "-C", root / "opt", "understudy")
    announce(ARCHIVE)


if __name__ == "__main__":
    run(sys.executable, *FREEZE, cwd=ROOT)
    with TemporaryDirectory() as scratch:
        pack_deb(Path(scratch))
        pack_archive(Path(scratch))
