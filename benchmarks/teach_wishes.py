"""Whether a simulated trainer with an odd wish gets that behaviour within 150 presses.

python -m benchmarks.teach_wishes [--seeds 20]
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from benchmarks.teach_measures import DEFAULT, fresh
from benchmarks.teach_simulated import dellacherie
from game import catalog
from game.evaluation import Trial
from game.simulation.family import HURRIED, TYPICAL, right_or_wrong
from game.simulation.lesson import Lesson
from game.simulation.trainer import Judge, Manner
from learners.decision import QUIRKS, Decision
from learners.events import Chose, Event
from learners.policy import Policy

PRESSES = 150
OPENING = 20  # moves of a test game; a wish cannot be kept for ever


@dataclass(frozen=True)
class Wish:
    game: str
    granted: Callable[[Decision], np.ndarray]
    """Whether each option does what is wished."""
    otherwise: Judge
    """What else the trainer cares about, once the wish is granted."""
    manner: Manner

    def judge(self, decision: Decision) -> np.ndarray:
        return self.otherwise(decision) + 1000 * self.granted(decision)


def columns(decision: Decision) -> np.ndarray:
    return np.array([[x for x, _ in placement.cells] for placement in decision.options])


def indifferent(decision: Decision) -> np.ndarray:
    return np.zeros(len(decision.options))


_STACKING = {
    "keep the right column empty": lambda d: columns(d).max(axis=1) < 9,
    "build on the left": lambda d: columns(d).mean(axis=1) < 4.5,
    "stack against the walls": lambda d: np.isin(columns(d), (0, 9)).any(axis=1),
}
WISHES = {
    **{
        f"{name}, and nothing else": Wish("tetris", granted, indifferent, right_or_wrong(0.1))
        for name, granted in _STACKING.items()
    },
    **{
        f"{name}, and play well": Wish("tetris", granted, dellacherie, right_or_wrong(0.1, 3))
        for name, granted in _STACKING.items()
    },
    **{
        f"{name}, as noisy as people": Wish("tetris", granted, dellacherie, TYPICAL)
        for name, granted in _STACKING.items()
    },
    "hug the walls of the arena": Wish(
        "tron", lambda d: d.features(QUIRKS)[:, 0] > 0, indifferent, HURRIED
    ),
}


def share_granted(wish: Wish, policy: Policy) -> float:
    """Of the opening moves at which the wish could be granted or not."""
    game, granted = catalog.game(wish.game), []
    for seed in range(0, 8, 2):
        events: list[Event] = []
        Trial(game.name, policy, limit=OPENING).play(seed, [events.append])
        for chose in [e for e in events if isinstance(e, Chose) and e.seat == 0][:OPENING]:
            if (options := wish.granted(chose.decision)).any() and not options.all():
                granted.append(options[chose.option])
    return fmean(granted)


def taught(wish: Wish, judge: Judge, seed: int) -> Policy:
    lesson = Lesson(catalog.game(wish.game), fresh(DEFAULT, wish.game), judge, wish.manner, seed)
    return lesson.run(presses=PRESSES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    seeds = range(parser.parse_args().seeds)
    for name, wish in WISHES.items():
        shares = [share_granted(wish, taught(wish, wish.judge, seed)) for seed in seeds]
        game = catalog.game(wish.game)
        usual = share_granted(wish, game.bots[game.sparring].policy())
        print(
            f"{name:<48} {fmean(shares):.0%} of moves (worst seed {min(shares):.0%}; "
            f"{game.sparring} {usual:.0%})",
            flush=True,
        )


if __name__ == "__main__":
    main()
