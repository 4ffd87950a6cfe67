"""What a clone sees of a placement."""

from typing import TYPE_CHECKING

import numpy as np

from game.tetris.features import PLAIN_FEATURES
from learners.decision import PLAIN

if TYPE_CHECKING:
    from game.tetris.decision import TetrisDecision

RICH_FEATURES = PLAIN_FEATURES


def rich(decision: "TetrisDecision") -> np.ndarray:
    return decision.features(PLAIN)
