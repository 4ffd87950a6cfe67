"""Long lessons in Tetris: whether the default learner ever gets much worse, and how soon it turns.

python -m benchmarks.teach_long [--seeds 5]
"""

import argparse
from dataclasses import replace
from itertools import product
from statistics import median

import numpy as np

from benchmarks.teach_measures import DEFAULT, fresh, mean_lines
from benchmarks.teach_simulated import dellacherie, flat_and_low
from game.simulation.family import TYPICAL, expert, right_or_wrong
from game.simulation.lesson import Lesson
from game.tetris.definition import GAME

SNAPSHOTS = range(100, 1501, 50)
GAMES, CAP = 2, 2000
GOOD, POOR = 1000, 100  # lines
STRICT = replace(right_or_wrong(0.1, 0.5), reacts=0.75, delay=TYPICAL.delay, from_landing=True)
TRAINERS = {
    "Dellacherie, typical": (dellacherie, TYPICAL),
    "low and flat, typical": (flat_and_low, TYPICAL),
    "the expert, typical": (expert, TYPICAL),
    "the expert, strict": (expert, STRICT),
}
TURNS_AFTER, PATIENCE = (100, 600), 500  # placements


def worst_once_good(lesson: Lesson) -> float:
    """The fewest lines at any snapshot from the first good one on; 0 if none was good."""
    lines = np.array([mean_lines(lesson.run(moves=n), GAMES, CAP, n) for n in SNAPSHOTS])
    return float(min(lines[np.maximum.accumulate(lines) >= GOOD], default=0))


def moves_to_reverse(after: int, seed: int) -> int:
    """Until it clears under 5 lines, for a trainer who comes to want the opposite."""
    lesson = Lesson(GAME, fresh(DEFAULT, "tetris"), dellacherie, TYPICAL, seed)
    lesson.run(moves=after)
    lesson.trainer.judge = lambda decision: -dellacherie(decision)
    tries = range(10, PATIENCE, 10)
    return next((n for n in tries if mean_lines(lesson.run(moves=after + n), 2, 100) < 5), PATIENCE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = range(parser.parse_args().seeds)
    for (name, trainer), rules in product(TRAINERS.items(), ("classic", "relaxed")):
        lessons = (
            Lesson(GAME, fresh(DEFAULT, "tetris"), *trainer, seed, {"rules": rules})
            for seed in seeds
        )
        worst = sorted(map(worst_once_good, lessons))
        each = "".join(f"{lines:7,.0f}" for lines in worst)
        fell = sum(lines < POOR for lines in worst)
        print(f"{name:<23}{rules:<9}{fell} fell under {POOR} lines; the worst:{each}", flush=True)
    for after in TURNS_AFTER:
        moves = [moves_to_reverse(after, seed) for seed in range(4 * len(seeds))]
        print(f"reversed after {after}: in {median(moves):.0f} placements, at most {max(moves)}")


if __name__ == "__main__":
    main()
