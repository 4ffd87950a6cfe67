"""What a clone sees: how a move looks to someone who can see the goal, never which cell it is."""

from typing import TYPE_CHECKING

import numpy as np

from game.gridworld import features
from game.gridworld.rules import SIDES, Level
from learners.decision import PLAIN, Feature

if TYPE_CHECKING:
    from game.gridworld.decision import PuzzleDecision

RICH_FEATURES = (
    *features.PLAIN_FEATURES,
    Feature("shortest", "the shortest way"),
    Feature("wasted"),
    Feature("turns", "zigzagging"),
    Feature("turns left", "turning to the left"),
    Feature("wall count"),
    Feature("nearer", "heading straight for the goal"),
)


def rich(decision: "PuzzleDecision") -> np.ndarray:
    rows = np.zeros((len(decision.options), len(RICH_FEATURES)))
    known = len(features.PLAIN_FEATURES)
    rows[:, :known] = decision.features(PLAIN)
    wasted = -features.expert(decision)[:, 0]
    rows[:, known], rows[:, known + 1] = wasted < 0.01, np.minimum(wasted, 4)
    level, here = decision.puzzle, decision.position
    if isinstance(level, Level):
        sides = SIDES.get(decision.heading, "")
        for row, move in zip(rows, decision.options, strict=True):
            cell = decision.intended(move).cell
            nearer = np.hypot(*np.subtract(here.cell, level.goal)) - np.hypot(
                *np.subtract(cell, level.goal)
            )
            row[known + 2 :] = move in sides, move == sides[:1], 4 - len(level.exits[cell]), nearer
    return rows
