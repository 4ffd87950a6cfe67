"""How long a person takes over a move: longer over some kinds, and never twice the same."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

QUICKEST, SLOWEST = 0.02, 60.0  # seconds
BREAK = 20.0  # times the usual move; anything longer is a break, not a thought
RIDGE = 50.0
SPREAD_AT = (np.arange(50) + 0.5) / 50


@dataclass(frozen=True)
class Pace:
    """A ridge regression of log seconds on the move's features, and the spread round it."""

    weights: np.ndarray
    bounds: np.ndarray
    """The least and the most that the regression may say, for positions unlike any it has seen."""
    spread: np.ndarray
    """Equally likely seconds, for a move of which the regression says 0."""

    @classmethod
    def steady(cls, seconds: float, features: int) -> "Pace":
        return cls(np.zeros(features), np.zeros(2), np.array([seconds]))

    @classmethod
    def fitted(cls, rows: np.ndarray, seconds: np.ndarray) -> "Pace":
        seconds = np.clip(seconds, QUICKEST, max(BREAK * np.median(seconds), QUICKEST))
        rows = rows.astype(np.float32)
        centred, logs = rows - rows.mean(axis=0), np.log(seconds)
        gram = centred.T @ centred + RIDGE * np.eye(rows.shape[1])
        weights = np.linalg.solve(gram, (logs - logs.mean()) @ centred)
        said = rows @ weights
        spread = np.quantile(seconds / np.exp(said), SPREAD_AT)
        spread *= seconds.mean() / (np.exp(said).mean() * spread.mean())
        return cls(weights, np.array([said.min(), said.max()]), spread)

    def seconds(self, row: np.ndarray, rng: np.random.Generator) -> float:
        said = min(max(row @ self.weights, self.bounds[0]), self.bounds[1])
        seconds = float(np.exp(said) * self.spread[rng.integers(len(self.spread))])
        return min(max(seconds, QUICKEST), SLOWEST)

    def dump(self) -> dict[str, Any]:
        return {name: [float(f"{n:.5g}") for n in array] for name, array in vars(self).items()}

    @classmethod
    def load(cls, state: Mapping[str, Any], features: int) -> "Pace":
        pace = cls(*(np.array(state[name], float) for name in ("weights", "bounds", "spread")))
        if (pace.weights.shape, pace.bounds.shape, pace.spread.ndim) != ((features,), (2,), 1):
            raise ValueError("the pace was made for other features")
        sane = (abs(np.append(pace.weights, pace.bounds)) < 50).all() and pace.spread.min() > 0
        if not (sane and pace.spread.max() < 1e30):
            raise ValueError("the pace's numbers are out of range")
        return pace
