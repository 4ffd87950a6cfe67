"""Simulated players with habits, for testing clones. No public logs of people's play exist."""

from collections.abc import Callable
from typing import cast

import numpy as np

from game.tron.decision import Turn
from game.tron.features import legs
from learners.decision import Decision
from learners.policy import Policy

STRAIGHT = 1
Habit = Callable[[Turn, int], np.ndarray]


def wall_hugger(turn: Turn, lag: int) -> np.ndarray:
    """Stays beside as many walls as it can, but keeps out of small pockets."""
    seen = turn.seen
    return -seen.exits - 5 * (seen.room < seen.room.max() / 2) + _by_bend(turn, 0.2, 0.4, 0.0)


def chaser(turn: Turn, lag: int) -> np.ndarray:
    """Heads for where it last saw its rival."""
    return -turn.gaps(lag) - 5 * (turn.seen.exits == 0) + _by_bend(turn, 0.0, 0.4, 0.2)


def spiraller(turn: Turn, lag: int) -> np.ndarray:
    """Winds outward, clockwise: it turns right once a leg is longer than the one opposite."""
    (leg, _), _, (opposite, _) = legs(turn.rider, 3)
    return _by_bend(turn, 0.0, 1.0, 2.0 if leg > opposite + 1 else 0.5) - 5 * (turn.seen.exits == 0)


def straight_liner(turn: Turn, lag: int) -> np.ndarray:
    """Turns only at a wall, toward more room: about one move in twenty on a large arena."""
    runs = turn.seen.rays[:, 0]
    return _by_bend(turn, 0.0, 1e4, 0.0) + turn.seen.room + runs / 100


HABITS: dict[str, Habit] = {
    "wall-hugger": wall_hugger,
    "chaser": chaser,
    "spiraller": spiraller,
    "straight-liner": straight_liner,
}


class Scripted(Policy):
    """A habit with a person's limits. `scores` is the script without its lapses.

    It sees rivals `lag` moves late, and needs as long between two turns unless a wall forces one.
    On a share `lapses` of its moves it drifts off: it misses a turn, or makes one for no reason.
    """

    def __init__(self, habit: str, lag: int = 2, lapses: float = 0.03) -> None:
        self._habit, self._lag, self._lapses = HABITS[habit], lag, lapses

    def scores(self, decision: Decision) -> np.ndarray:
        turn = cast(Turn, decision)
        scores = self._habit(turn, self._lag).astype(float)
        ((leg, bend),) = legs(turn.rider, 1)
        if bend and leg < self._lag:
            scores[STRAIGHT] = scores.max() + 1
        return np.where(turn.seen.safe, scores, scores.min() - 100)

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        meant = super().choose(decision, rng)
        if rng.random() >= self._lapses:
            return meant
        if meant != STRAIGHT:
            return STRAIGHT
        return int(rng.choice(np.flatnonzero(cast(Turn, decision).seen.safe).tolist() or [meant]))


def _by_bend(turn: Turn, left: float, straight: float, right: float) -> np.ndarray:
    return np.array([left, straight, right, -1.0][: len(turn.ways)])
