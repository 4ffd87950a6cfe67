"""The best play in a puzzle, and the par and stars that follow from it.

Plain numpy, so that a person can start a puzzle without waiting for the compiler.
"""

import math
from functools import cached_property

import numpy as np

from game.refusal import Refusal
from learners.model import Model

LOST = 100_000.0  # what failing costs, in moves: more than any route, so safety comes first
PAR_SHARE = 0.75  # where the floor is slippery, the solver makes par in this share of its wins
TWO_STARS = 1.5  # times par
MOST_WORK = 10**9  # outcomes weighed, which takes a few seconds


def _moves_left(model: Model, left: np.ndarray) -> np.ndarray:
    # With the states last, numpy runs along long rows, which is several times as fast.
    successors, chances = (np.ascontiguousarray(a.T) for a in (model.successors, model.chances))
    for _ in range(MOST_WORK // successors.size):
        best = 1 + np.einsum("kos,kos->os", chances, left.take(successors)).min(axis=0)
        before, left = left, np.where(model.ends, left, np.minimum(best, LOST))
        if (before - left).max() < 1e-4:
            return left
    raise Refusal("the level takes too long to solve; use less slippery floor, or fewer crates")


class Solution:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.goals = model.ends & (model.payoffs > 0)
        self.left = _moves_left(model, np.where(self.goals, 0.0, LOST))
        """The moves that best play still needs from each state, on average."""
        self.costs = 1 + model.expected(self.left)
        """The same by state and option, counting the move itself."""

    @property
    def solvable(self) -> bool:
        return not self.hopeless(self.model.start)

    def hopeless(self, state: int) -> bool:
        return bool(self.left[state] > LOST - 1)

    @cached_property
    def route(self) -> list[int]:
        return self.model.route(lambda state: int(self.costs[state].argmin()), self.model.start)

    @cached_property
    def arrivals(self) -> np.ndarray:
        """The chance that best play has reached the goal, after 1, 2, 3... moves."""
        model, count = self.model, len(self.left)
        best = np.arange(count), self.costs.argmin(axis=1)
        successors, chances = model.successors[best].ravel(), model.chances[best]
        playing = ~model.ends & (self.left <= LOST - 1)
        where: np.ndarray = np.zeros(count)
        where[model.start] = 1.0
        arrived: list[float] = []
        while not arrived or where.sum() > 1e-6:
            where = np.bincount(successors, (where[:, None] * chances).ravel(), count)
            arrived.append(where[self.goals].sum())
            where *= playing
        return np.cumsum(arrived)

    @property
    def par(self) -> int:
        return 1 + int(np.searchsorted(self.arrivals, PAR_SHARE * self.arrivals[-1]))

    def most_moves(self, stars: int) -> int:
        """The most moves that still earn two stars, or three."""
        return self.par if stars == 3 else math.ceil(TWO_STARS * self.par)

    def stars(self, moves: int) -> int:
        return 1 + (moves <= self.most_moves(2)) + (moves <= self.most_moves(3))
