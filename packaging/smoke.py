"""Try an installed `understudy` as a new user would:  python packaging/smoke.py PROGRAM

It needs a display; without one, run it under xvfb-run.
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from project import run

FOLDER, PLAYER = "Zoë 学校 #1%", "Zoë 学校"
PATIENCE = 180  # seconds, for a slow machine that has to compile
WALKS = [{"grid": [f"S{'.' * n}.", f".{'#' * n}G"], "moves": "R" * n + "RD"} for n in range(2, 16)]


class User:
    """Someone with an oddly named folder, who has never run the game."""

    def __init__(self, program: Path, place: Path) -> None:
        self.program, self.folder = program.absolute(), place / FOLDER
        self.home, self.cache = self.folder / "data", self.folder / "cache"
        self.folder.mkdir()
        own = {"UNDERSTUDY_HOME": str(self.home), "NUMBA_CACHE_DIR": str(self.cache)}
        self.settings = os.environ | own | {"SDL_AUDIODRIVER": "dummy"}

    def types(self, *words: str, given: str = "") -> str:
        started = time.monotonic()
        options = {"cwd": self.folder, "env": self.settings, "timeout": PATIENCE}
        done = run(self.program, *words, input=given.encode(), stdout=subprocess.PIPE, **options)
        print(f"{time.monotonic() - started:5.1f} s  understudy {' '.join(words)!a}", flush=True)
        return done.stdout.decode()

    def opens(self, program: Path) -> subprocess.Popen[bytes]:
        return subprocess.Popen([program.absolute()], cwd=self.folder, env=self.settings)

    def finds(self, query: str) -> int:
        """The number that a query of their database gives; 0 before there is one."""
        address = f"{(self.home / 'understudy.db').as_uri()}?mode=ro"
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True)) as db:
            return db.execute(query).fetchone()[0] or 0
        return 0

    def processes(self) -> list[psutil.Process]:
        """The game's, known by their settings, since one that is left behind has no parent."""
        home = ("UNDERSTUDY_HOME", str(self.home))
        return [
            process
            for process in psutil.process_iter(["environ", "cmdline"])
            if home in (process.info["environ"] or {}).items()
            and "understudy" in str(process.info["cmdline"])
        ]


def expect(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {fault}")


def wait_until(holds: Callable[[], object], fault: str, seconds: float = PATIENCE) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        expect(time.monotonic() < deadline, fault)
        time.sleep(0.05)


def try_window(user: User, program: Path) -> None:
    game = user.opens(program)
    try:
        arrived = "SELECT count(*) FROM players"
        wait_until(lambda: game.poll() is not None or user.finds(arrived), "no home screen")
        time.sleep(3)  # the cards play, and background work starts
        expect(game.poll() is None, f"the game closed by itself, with status {game.poll()}")
        expect(user.processes(), "the game's processes cannot be seen")
        _close_window(game)
        expect(game.wait(PATIENCE) == 0, f"the game ended with status {game.returncode}")
    finally:
        game.kill()
        log = user.home / "understudy.log"
        expect(not log.exists(), f"the game logged {log.exists() and log.read_text('utf-8')!a}")
    print("         the window opened and closed", flush=True)


def _close_window(game: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        run("taskkill", "/pid", game.pid, stdout=subprocess.DEVNULL)
    else:
        game.terminate()  # which SDL turns into the event of the close button


def try_commands(user: User) -> None:
    whose = "--player", PLAYER, "--game", "gridworld"
    (user.folder / "walks.jsonl").write_text("\n".join(map(json.dumps, WALKS)))
    user.types("import", "walks.jsonl", "--player", PLAYER)
    expect(len(user.types("export", *whose).splitlines()) == len(WALKS), "a wrong export")
    user.types("clone", *whose, "--name", PLAYER)
    expect(PLAYER in user.types("agent", "list"), "the clone is not listed")
    answer = user.types("ask", PLAYER, given=json.dumps(WALKS[0] | {"moves": "R"}))
    expect(json.loads(answer) == {"move": "R"}, f"the clone answered {answer}")
    trial = "tetris/dellacherie --rules classic --games 2 --max-lines 50 --jobs 2 --json"
    expect(json.loads(user.types("evaluate", *trial.split()))["mean"] >= 50, "a weak Dellacherie")


def try_lab(user: User) -> None:
    """The one part that needs scipy."""
    report = user.types("lab", "tamer-tetris", "--trials", "2", "--json")
    expect(json.loads(report)["rows"], "an empty report")


def try_everything(user: User, window: Path, kernels: bool) -> None:
    try_window(user, window)
    try_commands(user)
    compiled = [path.name for path in user.cache.glob("*.kernel")]
    expect(not (kernels and compiled), f"these were not shipped: {compiled}")
    try_lab(user)
    wait_until(lambda: not user.processes(), "a process was left running", 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--window", type=Path, help="the program for the window, if another")
    parser.add_argument("--kernels", action="store_true", help="fail if it compiles anything")
    options = parser.parse_args()
    with TemporaryDirectory() as place:
        user = User(options.program, Path(place))
        try_everything(user, options.window or options.program, options.kernels)
    print("Passed.")


if __name__ == "__main__":
    main()
