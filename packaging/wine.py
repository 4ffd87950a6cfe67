"""Enough of Windows, on Linux, to build and try its installer. Needs wine and micromamba."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from project import BUILD, ROOT, run

FOLDER = BUILD / "wine"
PYTHON = FOLDER / "python" / "python.exe"
VERSION = "3.11"


class Wine:
    """A new Windows 10 with nothing installed, for the length of a `with`."""

    def __init__(self, prefix: Path) -> None:
        self.drive = prefix / "drive_c"
        self.settings = os.environ | {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # No offers to download .NET or a browser, and no entries in the Linux desktop's menu.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
        }

    def __enter__(self) -> "Wine":
        shutil.rmtree(self.drive.parent, ignore_errors=True)
        self.run("winecfg", "-v", "win10")
        self.settle()
        # numpy aborts on wine's own copy of this part of Windows.
        shutil.copy(PYTHON.with_name("ucrtbase.dll"), self.drive / "windows/system32")
        return self

    def __exit__(self, *error: object) -> None:
        subprocess.run(["wineserver", "--kill"], env=self.settings, check=False)

    def run(self, *command: object) -> str:
        """Always through pipes: under wine, Python cannot start if its output is a plain file."""
        pipes = {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        options = {"env": self.settings, "cwd": ROOT, "errors": "replace", "timeout": 1800}
        try:
            return run("wine", *command, **pipes, **options).stdout
        except subprocess.CalledProcessError as error:
            sys.exit(f"{error.output}\n{error}")

    def settle(self) -> None:
        """Wait until every Windows process has ended."""
        run("wineserver", "--wait", env=self.settings, timeout=120)


def install_python() -> None:
    """A Windows Python with the game's dependencies, fetched by Linux's own tools."""
    home = PYTHON.parent
    shutil.rmtree(home, ignore_errors=True)
    create = "micromamba create --quiet --yes --platform win-64 --channel conda-forge"
    run(*create.split(), "--prefix", home, f"python={VERSION}")
    shutil.rmtree(home / "lib", ignore_errors=True)  # it would hide Lib
    install = "uv pip install --quiet --python-platform x86_64-pc-windows-msvc --only-binary :all:"
    wanted = "--requirements", ROOT / "pyproject.toml", "pyinstaller", "psutil"
    run(
        *install.split(),
        "--python-version",
        VERSION,
        "--target",
        home / "Lib/site-packages",
        *wanted,
    )


def windows_path(path: Path) -> str:
    return f"Z:{path}".replace("/", "\\")
