"""The simulated trainers that learners are measured against."""

from dataclasses import replace

import numpy as np

from game.simulation.trainer import Manner
from learners.decision import EXPERT, Decision

# Fitted to people teaching Tetris: the bands are in points of Dellacherie's score.
TYPICAL = Manner(
    bands=(0, 3, 6, 12),
    praise=(0.85, 0.78, 0.66, 0.47, 0.26),
    reacts=0.75,
    delay=(-0.4, 0.8),
    from_landing=True,
)
MANNERS = {
    "typical": TYPICAL,
    "sparse": replace(TYPICAL, reacts=0.2),
    "positive": replace(TYPICAL, praise=(0.99, 0.97, 0.93, 0.85, 0.6)),
    "late": replace(TYPICAL, delay=(1.0, 2.6)),
    "bursty": replace(TYPICAL, burst=4.0, hammers=10),
}


def right_or_wrong(wrong: float, tolerance: float = 0.0) -> Manner:
    """Praises a move within `tolerance` of the best and blames the rest. A share is `wrong`."""
    return Manner((tolerance,), (1 - wrong, wrong))


# Like the person who taught the loop maze, but wrong one time in ten.
MAZE_MANNER = replace(right_or_wrong(0.1), reacts=0.78, delay=(0.35, 0.7))
# For a game that is too quick to judge every move. It forgives a move that is nearly the best.
HURRIED = replace(right_or_wrong(0.2, tolerance=1.0), rest=1.0)


def expert(decision: Decision) -> np.ndarray:
    """The `Judge` who agrees with the game's expert."""
    return decision.features(EXPERT)[:, 0]
