"""Teaching the loop maze: a simulated trainer who is wrong one time in ten, and a real log.

python -m benchmarks.teach_maze [FOLDER] [--runs 100]
"""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.teach_measures import CLASSIC, DEFAULT, fresh, presses_to_reach
from game.evaluation import Trial
from game.gridworld import library
from game.gridworld.definition import GAME
from game.gridworld.text import map_lines
from game.simulation.family import MAZE_MANNER, expert
from game.simulation.lesson import Lesson
from game.simulation.trainer import Manner
from learners.policy import Policy

MAZE, BLOCKED, SHORTEST, EPISODES = "loop-maze", "loop-maze-blocked", 19, 5
PRESSES = (10, 20, 30, 45, 60, 90, 120, 180, 240, 360)
MANNERS = {
    "wrong 1 in 10": MAZE_MANNER,
    "wrong 1 in 5": replace(MAZE_MANNER, praise=(0.8, 0.2)),
    "praises 4 bad moves in 10": replace(MAZE_MANNER, praise=(0.95, 0.4)),
    "never punishes": replace(MAZE_MANNER, keys=(1,)),
    "a second later": replace(MAZE_MANNER, delay=(1.2, 1.8)),
}


def lesson(method: str, manner: Manner, seed: int) -> Lesson:
    return Lesson(GAME, fresh(method, "gridworld"), expert, manner, seed, {"level": MAZE})


def walks_shortest(policy: Policy) -> bool:
    result = Trial("gridworld", policy, rules=MAZE).play(0)
    return bool(result.won) and result.decisions == SHORTEST


def five_episodes(manner: Manner, seed: int) -> tuple[bool, ...]:
    given = lesson(DEFAULT, manner, seed)
    learner = given.run(games=EPISODES)
    walked = any(world.won(0) and world.score(0) == 100 for world in given.finished)
    detours = bool(Trial("gridworld", learner, rules=BLOCKED).play(0).won)
    return walked, walks_shortest(learner), detours


def curve(method: str, runs: int) -> np.ndarray:
    lessons = [lesson(method, MAZE_MANNER, seed) for seed in range(runs)]
    return np.array([fmean(walks_shortest(one.run(presses=n)) for one in lessons) for n in PRESSES])


def understudy(home: str, *words: str, asked: str = "") -> str:
    command = [Path(sys.executable).with_name("understudy"), *words]
    environment = os.environ | {"UNDERSTUDY_HOME": home}
    return subprocess.check_output(command, input=asked, text=True, env=environment)


def replay(log: Path) -> None:
    """Through the commands, as a user would."""
    with TemporaryDirectory() as home:
        run = partial(understudy, home)
        run("teach", "--from-log", str(log), "--level", MAZE, "--name", "walker")
        for level in (MAZE, BLOCKED):
            found = json.loads(run("evaluate", "walker", "--rules", level, "--games=1", "--json"))
            print(f"real log, evaluate on {level}: {found['decisions']} moves, {found['mean']}")
        path, grid = "LLLLDDDDDRRRRRUUUUU", list(map_lines(library.find(MAZE)))
        asked = [json.dumps({"grid": grid, "moves": path[:n]}) for n in range(len(path))]
        answers = run("ask", "walker", asked="\n".join(asked)).splitlines()
        moves = "".join(json.loads(answer)["move"] for answer in answers)
        print(f"real log, ask along the shortest path {path}: {moves}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="holds loop-maze.jsonl")
    parser.add_argument("--runs", type=int, default=100)
    options = parser.parse_args()
    if options.folder:
        replay(options.folder / f"{MAZE}.jsonl")
    for name, manner in MANNERS.items():
        shares = np.mean([five_episodes(manner, seed) for seed in range(options.runs)], axis=0)
        words = "shortest path in the lesson {:.0%}, after it {:.0%}; goal when blocked {:.0%}"
        print(f"{name:<26}", words.format(*shares), flush=True)
    presses_to_reach(PRESSES, {name: curve(name, options.runs // 2) for name in (CLASSIC, DEFAULT)})


if __name__ == "__main__":
    main()
