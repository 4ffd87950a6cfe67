"""Many decisions packed into one table, so that a softmax over each is a few array operations."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

RIVALS = 8  # about how many of a decision's options are kept by `thinned`
LONG_SHOTS = 1.5  # and how many more are drawn evenly, however unlikely they look
NEWTON_STEPS, CLOSE_ENOUGH = 20, 0.01


@dataclass
class Choices:
    rows: np.ndarray
    """The features of every option, one decision after another."""
    sizes: np.ndarray
    """How many options each decision has."""
    picks: np.ndarray
    """Which of them was chosen."""
    offsets: np.ndarray
    """Added to each row's score, to stand for the options that were left out."""

    @classmethod
    def of(cls, tables: Sequence[np.ndarray], picks: Sequence[int]) -> "Choices":
        rows = np.concatenate(tables, dtype=np.float32)
        sizes = np.array([len(table) for table in tables])
        return cls(rows, sizes, np.array(picks), np.zeros(len(rows), np.float32))

    @classmethod
    def joined(cls, parts: Sequence["Choices"]) -> "Choices":
        fields = ((part.rows, part.sizes, part.picks, part.offsets) for part in parts)
        return cls(*map(np.concatenate, zip(*fields, strict=True)))

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.sizes) - self.sizes

    @property
    def chosen(self) -> np.ndarray:
        """The row of each pick."""
        return self.starts + self.picks

    def each(self, reduce: np.ufunc, values: np.ndarray) -> np.ndarray:
        """For every row, the sum or the maximum of the values of its decision."""
        return np.repeat(reduce.reduceat(values, self.starts), self.sizes)

    def chances(self, scores: np.ndarray) -> np.ndarray:
        """The softmax of each decision's scores."""
        odds = np.exp(np.maximum(scores - self.each(np.maximum, scores), -30))
        return odds / self.each(np.add, odds)

    def regressed(self, inputs: np.ndarray, scores: np.ndarray, pull: float) -> np.ndarray:
        """Weights to add to the scores, so that each input is chosen as much as it really was.

        Newton's method on the likelihood. `pull`, toward 0, is the precision of a Gaussian prior.
        """
        weights = np.zeros(inputs.shape[1], inputs.dtype)

        def merit(weights: np.ndarray) -> float:
            chances = self.chances(scores + inputs @ weights)
            return np.log(chances[self.chosen]).sum() - pull * weights @ weights / 2

        for _ in range(NEWTON_STEPS):
            weighted = inputs * self.chances(scores + inputs @ weights)[:, None]
            expected = np.add.reduceat(weighted, self.starts)
            slope = (inputs[self.chosen] - expected).sum(axis=0) - pull * weights
            curve = weighted.T @ inputs - expected.T @ expected + pull * np.eye(len(weights))
            step, so_far = np.linalg.solve(curve, slope), merit(weights)
            while abs(step).max(initial=0) > CLOSE_ENOUGH and merit(weights + step) < so_far:
                step /= 2
            weights += step
            if abs(step).max(initial=0) <= CLOSE_ENOUGH:
                break
        return weights

    def take(self, decisions: np.ndarray) -> "Choices":
        sizes = self.sizes[decisions]
        shifts = self.starts[decisions] - (np.cumsum(sizes) - sizes)
        rows = np.repeat(shifts, sizes) + np.arange(sizes.sum())
        return Choices(self.rows[rows], sizes, self.picks[decisions], self.offsets[rows])

    def thinned(self, scores: np.ndarray, rng: np.random.Generator) -> "Choices":
        """Each pick with a sample of its rivals, mostly those that score well, in half the bits.

        The offsets are McFadden's correction: a fit to the sample estimates the same model as a
        fit to every option, even for a person whom the scores describe badly.
        """
        sizes = np.repeat(self.sizes, self.sizes)
        keeping = RIVALS * self.chances(scores / 2) + LONG_SHOTS / sizes
        keeping = np.where(sizes <= RIVALS, 1, np.minimum(keeping, 1))
        kept = rng.random(len(keeping)) < keeping
        kept[self.chosen] = True
        before: np.ndarray = np.cumsum(kept) - kept
        return Choices(
            self.rows[kept].astype(np.float16),
            np.add.reduceat(kept.astype(int), self.starts),
            before[self.chosen] - before[self.starts],
            -np.log(keeping[kept], dtype=np.float32),
        )
