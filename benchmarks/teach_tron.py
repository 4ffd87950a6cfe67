"""Teaching Light Cycles: a simulated trainer who is late, often wrong, and presses once a second.

python -m benchmarks.teach_tron [--seeds 20] [--rounds 40]
"""

import argparse
from statistics import fmean

import numpy as np

from benchmarks.teach_measures import CLASSIC, DEFAULT, fresh, presses_to_reach
from game.evaluation import Trial, evaluate
from game.simulation.family import HURRIED, expert
from game.simulation.lesson import Lesson
from game.tron.definition import GAME
from learners.policy import Policy

SECONDS = 180
PRESSES = (5, 10, 20, 40, 80, 160, 320)


def wins(policy: Policy, rounds: int, seed: int) -> float:
    """The share won against the ladder's second rung, over all the arenas. A draw is no win."""
    rival = list(GAME.bots.values())[1].policy()
    return evaluate(Trial("tron", policy, rival), rounds, seed).count(True) / rounds


def lesson(method: str, seed: int) -> Lesson:
    return Lesson(GAME, fresh(method, "tron"), expert, HURRIED, seed)


def curve(method: str, seeds: range, rounds: int) -> np.ndarray:
    lessons = {seed: lesson(method, seed) for seed in seeds}
    return np.array(
        [fmean(wins(lessons[s].run(presses=n), rounds, s) for s in seeds) for n in PRESSES]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=22)
    parser.add_argument("--curves", action="store_true", help="compare the presses needed")
    options = parser.parse_args()
    seeds = range(options.seeds)
    if options.curves:
        curves = {method: curve(method, seeds, options.rounds) for method in (CLASSIC, DEFAULT)}
        presses_to_reach(PRESSES, curves)
        return
    print(f"untaught: wins {wins(fresh(DEFAULT, 'tron'), 100, 0):.0%}")
    for method in (CLASSIC, DEFAULT):
        won = [wins(lesson(method, s).run(seconds=SECONDS), options.rounds, s) for s in seeds]
        print(f"{method} after {SECONDS} s: wins {fmean(won):.0%} (worst seed {min(won):.0%})")


if __name__ == "__main__":
    main()
