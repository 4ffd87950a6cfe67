"""Where a practising learner keeps its values: in a table, or in weights on features.

Both turn a decision into sparse rows over one flat array. An `extra` row, if asked for, is one
more action that plays the option of that number.
"""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

import numpy as np

from learners import saved
from learners.decision import PLAIN, Decision

SPARE = 0  # the weight that is left free for a guide's hint
HOPE = 0.25  # the first bias: where rewards are rare, a lost game must come as a disappointment

Rows = tuple[np.ndarray, np.ndarray]


class Table:
    width = 1
    caution = 1.0

    def __init__(self, noise: float = 0.0, seed: int = 0) -> None:
        """Values start between 0 and `noise`, whatever order the states are met in."""
        self.noise, self.seed = noise, seed
        self.weights = np.zeros(256)
        self._cells: dict[str, np.ndarray] = {}
        self._used = SPARE + 1

    def rows(self, decision: Decision, extra: int | None = None) -> Rows:
        cells = self._row(decision.key, len(decision.options) + 1)
        cells = cells[:-1, None] if extra is None else cells[:, None]
        return cells, np.ones(cells.shape)

    def notice(self, decision: Decision) -> None:
        """A table needs no scaling."""

    def dump(self) -> dict[str, Any]:
        rows = {key: self.weights[cells] for key, cells in sorted(self._cells.items())}
        learned = {k: v.tolist() for k, v in rows.items() if (v != self._fresh(k, len(v))).any()}
        return {"table": learned, "spare": float(self.weights[SPARE])}

    def load(self, state: Mapping[str, Any]) -> None:
        self._cells, self._used = {}, SPARE + 1
        self.weights[SPARE] = saved.numbers(state, "spare")
        for key, values in saved.table(state, "table", (saved.ANY,)).items():
            cells = self._row(key, len(values))
            self.weights[cells] = values

    def _row(self, key: str, size: int) -> np.ndarray:
        if len(self._cells.get(key, ())) != size:  # new, or saved with other options
            if self._used + size > len(self.weights):
                self.weights = np.pad(self.weights, (0, self._used + size))
            self._cells[key] = np.arange(self._used, self._used + size)
            self.weights[self._cells[key]] = self._fresh(key, size)
            self._used += size
        return self._cells[key]

    def _fresh(self, key: str, size: int) -> np.ndarray:
        if not self.noise:
            return np.zeros(size)
        return np.random.default_rng([self.seed, crc32(key.encode())]).uniform(0, self.noise, size)


class Linear:
    """Weights on the PLAIN features, each standardised by what it has seen of them."""

    caution = 0.1
    """Scales the rate and the curiosity: a step moves every value, and a slip can end a game."""

    def __init__(self, features: int) -> None:
        self.width = features + 2  # and a bias, and a mark for the extra action
        self.weights = np.zeros(SPARE + 1 + self.width)
        self.weights[-2] = HOPE
        self.seen = 0
        self.mean, self.square = np.zeros(features), np.zeros(features)

    @property
    def slopes(self) -> np.ndarray:
        """The weights on the features as the game gives them."""
        return self.weights[SPARE + 1 : -2] / self._spread()

    def rows(self, decision: Decision, extra: int | None = None) -> Rows:
        features = (decision.features(PLAIN) - self.mean) / self._spread()
        amounts = np.column_stack([features, np.ones(len(features)), np.zeros(len(features))])
        if extra is not None:
            amounts = np.vstack([amounts, amounts[extra]])
            amounts[-1, -1] = 1.0
        return np.tile(np.arange(SPARE + 1, len(self.weights)), (len(amounts), 1)), amounts

    def notice(self, decision: Decision) -> None:
        features = decision.features(PLAIN)
        self.seen += 1
        self.mean += (features.mean(axis=0) - self.mean) / self.seen
        self.square += ((features**2).mean(axis=0) - self.square) / self.seen

    def dump(self) -> dict[str, Any]:
        arrays = {"weights": self.weights, "mean": self.mean, "square": self.square}
        return {name: array.tolist() for name, array in arrays.items()} | {"seen": self.seen}

    def load(self, state: Mapping[str, Any]) -> None:
        self.weights = saved.numbers(state, "weights", self.weights.shape)
        self.mean = saved.numbers(state, "mean", self.mean.shape)
        self.square = saved.numbers(state, "square", self.square.shape, least=0)
        self.seen = int(saved.numbers(state, "seen", least=0))

    def _spread(self) -> np.ndarray:
        # The prior of 1 wears off, and keeps a feature that has hardly varied from blowing up.
        return np.sqrt(np.abs(self.square - self.mean**2) + 1 / np.sqrt(1 + self.seen))
