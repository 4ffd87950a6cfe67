"""The default learner against TAMER in Tetris, in closed loop with simulated trainers.

python -m benchmarks.teach_simulated [--seeds 40] [TRAINER...]
"""

import argparse

import numpy as np

from benchmarks.teach_measures import CLASSIC, DEFAULT, fresh, geometric_mean, mean_lines
from game.simulation.family import MANNERS, TYPICAL
from game.simulation.lesson import Lesson
from game.simulation.trainer import Judge, Manner
from game.tetris.bots import DELLACHERIE
from game.tetris.definition import GAME
from learners.decision import PAPER, PLAIN, Decision

SNAPSHOTS = (50, 100, 200, 400)


def dellacherie(decision: Decision) -> np.ndarray:
    return decision.features(PLAIN) @ DELLACHERIE


def flat_and_low(decision: Decision) -> np.ndarray:
    """Minds height, steps and holes: TAMER's own features, two of which the default lacks."""
    change = decision.features(PAPER)
    return 1.5 * change[:, :10].sum(axis=1) - change[:, 11:20].sum(axis=1) - 6 * change[:, 20]


TRAINERS = {name: (dellacherie, manner) for name, manner in MANNERS.items()}
TRAINERS["other-taste"] = flat_and_low, TYPICAL


def taught_lines(method: str, judge: Judge, manner: Manner, seeds: range) -> np.ndarray:
    """By seed and snapshot."""
    lessons = (Lesson(GAME, fresh(method, "tetris"), judge, manner, seed) for seed in seeds)
    return np.array(
        [
            [mean_lines(lesson.run(moves=moves), 3, 10_000, seed) for moves in SNAPSHOTS]
            for seed, lesson in zip(seeds, lessons, strict=True)
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("trainers", nargs="*", default=list(TRAINERS))
    options = parser.parse_args()
    ratios = []
    for name in options.trainers:
        means = []
        for method in (CLASSIC, DEFAULT):
            lines = taught_lines(method, *TRAINERS[name], range(options.seeds))
            means.append(geometric_mean(lines.ravel()))
            each = "".join(f"{geometric_mean(column):8,.1f}" for column in lines.T)
            print(f"{name:<13}{method:<11}{means[-1]:8,.1f}  from {each}")
        ratios.append(means[1] / means[0])
        print(f"{name}: {ratios[-1]:,.1f} times TAMER", flush=True)
    print(f"overall: {np.exp(np.log(ratios).mean()):,.1f} times TAMER")


if __name__ == "__main__":
    main()
