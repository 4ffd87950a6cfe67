"""Build dist/Understudy-Setup.exe, on Windows or under wine. Needs NSIS."""

import sys
from pathlib import Path

import wine
from project import DIST, FREEZE, HERE, ROOT, VERSION, announce, run

SETUP = DIST / "Understudy-Setup.exe"
LARGEST = 100_000_000


def freeze_under_wine() -> Path:
    wine.install_python()
    with wine.Wine(wine.FOLDER / "building") as windows:
        libraries = wine.PYTHON.parent, wine.PYTHON.parent / "Library/bin"
        windows.settings["WINEPATH"] = ";".join(map(wine.windows_path, libraries))
        folders = "--workpath=build/wine/work", "--distpath=build/wine/dist"
        print(windows.run(wine.PYTHON, *FREEZE[:2], *folders, *FREEZE[2:]))
    return wine.FOLDER / "dist/understudy"


def pack(frozen: Path, *options: str) -> None:
    DIST.mkdir(exist_ok=True)
    names = {"VERSION": VERSION, "FROZEN": frozen, "SETUP": SETUP, "ICON": ROOT / "assets/icon.ico"}
    defined = (f"-D{name}={value}" for name, value in names.items())
    run("makensis", "-V2", "-WX", *options, *defined, HERE / "setup.nsi")
    announce(SETUP)
    if SETUP.stat().st_size > LARGEST:
        sys.exit(f"The installer should stay under {LARGEST / 1e6:.0f} MB.")


if __name__ == "__main__":
    if sys.platform == "win32":
        run(sys.executable, *FREEZE, cwd=ROOT)
        pack(DIST / "understudy")
    else:
        pack(freeze_under_wine(), "-XTarget amd64-unicode")  # which needs no 32-bit wine
