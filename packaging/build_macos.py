"""Build dist/Understudy.app and a disk image of it, on macOS."""

import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from project import DIST, FREEZE, ROOT, announce, run

IMAGE = DIST / f"Understudy-macos-{platform.machine()}.dmg"

if __name__ == "__main__":
    run(sys.executable, *FREEZE, cwd=ROOT)
    with TemporaryDirectory() as disk:
        run("ditto", DIST / "Understudy.app", Path(disk, "Understudy.app"))
        Path(disk, "Applications").symlink_to("/Applications")
        create = "hdiutil create -ov -volname Understudy -fs HFS+ -format ULMO"
        run(*create.split(), "-srcfolder", disk, IMAGE)
    announce(IMAGE)
