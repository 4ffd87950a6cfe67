"""Check that a wheel, and an install from git, each give a working `understudy` command.

Both are made from the last commit, and installed into empty environments with uv.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from project import ROOT, run
from smoke import User, expect, try_window


def try_install(source: object, place: Path) -> None:
    environment = place / "environment"
    run("uv", "venv", "--quiet", "--python", sys.executable, environment)
    run("uv", "pip", "install", "--quiet", "--python", environment, source)
    program = environment / ("Scripts" if os.name == "nt" else "bin") / "understudy"
    user = User(program, place)
    expect("tetris/dellacherie" in user.types("agent", "list"), "no built-in agents")
    try_window(user, program)


def main() -> None:
    with TemporaryDirectory() as scratch:
        clone, wheel, git = (Path(scratch, name) for name in ("clone", "wheel", "git"))
        run("git", "clone", "--quiet", ROOT, clone)
        run("uv", "build", "--quiet", "--wheel", "--out-dir", wheel, clone)
        try_install(next(wheel.glob("*.whl")), wheel)
        try_install(f"git+{clone.as_uri()}", git)
    print("Passed.")


if __name__ == "__main__":
    main()
