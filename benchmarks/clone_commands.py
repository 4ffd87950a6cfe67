"""A Tetris clone through the commands, timed: python -m benchmarks.clone_commands DATA

It needs a Unix. Times are a whole command's CPU time, start-up included.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.clone_data import log, split
from game.definition import Line


def run(folder: Path, command: str, lines: list[Line] | None = None) -> str:
    """`lines` are on standard input, and in a file called "log"."""
    (folder / "log").write_text("".join(json.dumps(line) + "\n" for line in lines or []), "utf-8")
    program = [sys.executable, str(Path(__file__).parents[1] / "main.py"), *command.split()]
    environment = os.environ | {"UNDERSTUDY_HOME": str(folder / "home")}
    with (folder / "log").open("rb") as given, (folder / "said").open("wb") as said:
        process = subprocess.Popen(program, stdin=given, stdout=said, cwd=folder, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    print(f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss >> 10:5} MB  {command}")
    return (folder / "said").read_text("utf-8")


def speed(folder: Path, data: Path) -> None:
    for count in (200, 5_000, 40_000):  # the first compiles the kernels, if need be
        run(folder, f"import log --player p{count}", log(data, "p01")[:count])
        run(folder, f"clone --player p{count} --game tetris --name c{count}")
    played = json.loads(run(folder, "evaluate c5000 --skill 75 --against c5000 --games 10 --json"))
    print(f"  {1000 * played['seconds'] / played['decisions']:.2f} ms a decision, by the clock")


def answers(folder: Path, data: Path) -> None:
    training, test = split(log(data, "p10"))
    run(folder, "import log --player p10", training)
    run(folder, "clone --player p10 --game tetris --name clone")
    posed = [{key: line[key] for key in ("board", "piece", "next", "hold")} for line in test]
    for agent in ("clone", "clone --sample --seed 0", "clone --skill 75", "tetris/expert"):
        said = map(json.loads, run(folder, f"ask {agent}", posed).splitlines())
        pairs = zip(said, test, strict=True)
        same = fmean(sorted(a["cells"] or []) == sorted(b["cells"]) for a, b in pairs)
        print(f"  {same:.1%} of answers are the owner's move")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        speed(Path(name), Path(sys.argv[1]))
        answers(Path(name), Path(sys.argv[1]))
