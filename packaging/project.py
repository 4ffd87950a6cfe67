"""What the builds and their checks know about the project."""

import subprocess
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HERE, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"

_settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
VERSION: str = _settings["project"]["version"]
SUMMARY: str = _settings["project"]["description"]
DEPENDENCIES: list[str] = _settings["project"]["dependencies"]
PACKAGES: list[str] = _settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]

IDENTIFIER = "games.understudy.Understudy"

# Python's arguments for the build that every installer holds.
FREEZE = "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "build.spec", "--", "--kernels"


def run(*command: object, **options: Any) -> subprocess.CompletedProcess[Any]:
    return subprocess.run([str(word) for word in command], check=True, **options)


def announce(installer: Path) -> None:
    print(f"{installer.relative_to(ROOT)}: {installer.stat().st_size / 1e6:.1f} MB", flush=True)
