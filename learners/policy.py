"""A policy scores a decision's options. It never owns a loop."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

import numpy as np

from learners.decision import Decision

OWN_LEVEL = 50
TIE = 1e-10  # scores this close, relative to their size, differ only by rounding


def best_options(scores: np.ndarray) -> np.ndarray:
    """The options that tie for the highest score: the same ones on every processor."""
    best = scores.max()
    return np.flatnonzero(scores >= best - TIE * abs(best) if best < np.inf else scores == best)


class Policy(ABC):
    searches = False
    """Thinks for longer than a frame can spare, so the window asks it on another thread."""
    has_dial = False

    @abstractmethod
    def scores(self, decision: Decision) -> np.ndarray:
        """A number for each option; the highest is its likeliest move."""

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        """The option that it plays in a match."""
        return int(best_options(self.scores(decision))[0])

    def seconds(self, decision: Decision, option: int, rng: np.random.Generator) -> float | None:
        """How long it takes over this move; None for the game's usual pace."""
        return None

    def sureness(self, decision: Decision) -> float | None:
        """From 0, torn, to 1, certain of its best option; None if it cannot tell."""
        return None

    def weights(self) -> Mapping[str, np.ndarray] | None:
        """Weights by feature set, if it always plays the highest weighted sum of features.

        A game can then play it inside a kernel.
        """
        return None

    def at_skill(self, skill: float) -> "Policy":
        """This policy with its dial set from 0 to 100, if it `has_dial`."""
        return self

    def within(self, milliseconds: float) -> "Policy":
        """This policy with its search bounded, if it `searches`."""
        return self


class Weighted(Policy):
    """Plays the highest weighted sum of one feature set."""

    def __init__(self, feature_set: str, weights: np.ndarray) -> None:
        self._feature_set, self._weights = feature_set, weights

    def scores(self, decision: Decision) -> np.ndarray:
        return decision.features(self._feature_set) @ self._weights

    def weights(self) -> Mapping[str, np.ndarray] | None:
        return {self._feature_set: self._weights}
