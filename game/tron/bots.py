"""The ladder of built-in riders."""

from collections.abc import Callable
from typing import cast

import numpy as np

from game.definition import Bot
from game.tron.decision import Turn
from game.tron.search import CRASH, Budget, Search
from learners.decision import EXPERT, Decision
from learners.policy import Policy

USUAL_BUDGET = Budget(effort=8000)  # three champions can answer within the fastest tick
CAUTION = 3  # cells of lead that a searcher gives up rather than risk a head-on draw
ANSWERING = 0.001  # seconds of a time limit that are kept back for stopping and answering


class Instinct(Policy):
    """Rates the options by a rule of thumb, never crashes by choice, and picks among equals."""

    def __init__(self, rule: Callable[[Turn], np.ndarray]) -> None:
        self._rule = rule

    def scores(self, decision: Decision) -> np.ndarray:
        turn = cast(Turn, decision)
        safe = [turn.position.is_free(cell) for cell in turn.targets]
        return np.where(safe, self._rule(turn), CRASH)

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        scores = self.scores(decision)
        best = np.flatnonzero(scores == scores.max())
        return int(best[rng.integers(len(best))])


def wander(turn: Turn) -> np.ndarray:
    return np.zeros(len(turn.ways))


def cruise(turn: Turn) -> np.ndarray:
    """Straight on until something is in the way, and then down the longer road."""
    runs = [turn.position.run(turn.rider.cell, way) for way in turn.ways]
    return np.where(np.array(turn.bends) == 0, 100.0, runs) - 200 * (turn.gaps() == 1)


def hoard(turn: Turn) -> np.ndarray:
    """Keep the most room and stay beside a wall, with half an eye on the rival."""
    seen = turn.seen
    return seen.ride - seen.exits / 4 + seen.mine / 30 - 20 * (turn.gaps() == 1)


def hunt(turn: Turn) -> np.ndarray:
    """Take the most ground that the rival's next move cannot take back."""
    return Search(turn).at_depth(1) - turn.seen.exits / 1000 - CAUTION * (turn.gaps() == 1)


def plot(turn: Turn) -> np.ndarray:
    """As `hunt`, but several moves deep."""
    return turn.features(EXPERT)[:, 0] - CAUTION * (turn.gaps() == 1)


class Champion(Policy):
    """Searches with a fixed effort, so that it repeats itself, or else `within` a time."""

    searches = True

    def __init__(self, budget: Budget = USUAL_BUDGET) -> None:
        self._budget = budget

    def scores(self, decision: Decision) -> np.ndarray:
        return Search(cast(Turn, decision), self._budget).best()

    def within(self, milliseconds: float) -> Policy:
        return Champion(Budget(seconds=milliseconds / 1000 - ANSWERING))


BOTS = {
    "random": Bot(
        "Wobble",
        "Swerves at random and soon boxes itself in.",
        lambda: Instinct(wander),
        compiled=False,
    ),
    "cruiser": Bot(
        "Cruiser", "Goes straight until it has to turn.", lambda: Instinct(cruise), compiled=False
    ),
    "hoarder": Bot("Hoarder", "Hugs the walls and wastes no room.", lambda: Instinct(hoard)),
    "hunter": Bot("Hunter", "Races you for ground and cuts you off.", lambda: Instinct(hunt)),
    "tactician": Bot("Tactician", "Thinks three moves ahead.", lambda: Instinct(plot)),
    "champion": Bot("Champion", "Searches deep, and sees every chokepoint.", Champion),
}
