"""Simulated walkers with one habit each, for testing clones. All take a shortest way."""

import numpy as np

from game.gridworld.decision import PuzzleDecision
from game.gridworld.rules import STEPS, Level
from learners.decision import EXPERT, Decision
from learners.policy import Policy


def _zigzags(decision: PuzzleDecision, move: str) -> float:
    return move != decision.heading


def _hugs_walls(decision: PuzzleDecision, move: str) -> float:
    assert isinstance(decision.puzzle, Level)
    return len(STEPS) - len(decision.puzzle.exits[decision.intended(move).cell])


def _vertical_first(decision: PuzzleDecision, move: str) -> float:
    return move in "UD"


HABITS = {"zigzags": _zigzags, "hugs walls": _hugs_walls, "vertical first": _vertical_first}


class Scripted(Policy):
    def __init__(self, habit: str) -> None:
        self._habit = HABITS[habit]

    def scores(self, decision: Decision) -> np.ndarray:
        assert isinstance(decision, PuzzleDecision)
        liking = [self._habit(decision, move) for move in decision.options]
        return decision.features(EXPERT)[:, 0] + 0.1 * np.array(liking)
