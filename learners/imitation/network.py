"""A small network that scores one option from its features."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from math import prod
from typing import Any

import numpy as np

HIDDEN = (16, 8)
WIDEST = 256  # of a loaded network's layers
LEAST_SPREAD = 0.3  # or a feature that is rarely set would shout whenever it is


@dataclass(frozen=True)
class Network:
    """A weighted sum of the features, plus two rectified layers for what a sum cannot say."""

    centre: np.ndarray
    spread: np.ndarray
    hidden: tuple[int, int]
    weights: np.ndarray
    """All of them in one vector, which `layers` cuts up."""

    @classmethod
    def blank(
        cls, rows: np.ndarray, rng: np.random.Generator, hidden: tuple[int, int] = HIDDEN
    ) -> "Network":
        """A network for features like these, which scores every option 0."""
        size = sum(map(prod, _shapes(rows.shape[1], hidden)))
        rows = rows.astype(np.float32)
        centre, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), LEAST_SPREAD)
        network = cls(centre, spread, hidden, np.zeros(size, np.float32))
        _, first, _, second, _, _ = network.layers
        for layer in (first, second):
            layer[:] = rng.normal(0, len(layer) ** -0.5, layer.shape)
        return network

    @cached_property
    def layers(self) -> list[np.ndarray]:
        """Views, so they follow any change to `weights`."""
        shapes = _shapes(len(self.centre), self.hidden)
        ends = pairwise(accumulate(map(prod, shapes), initial=0))
        return [self.weights[a:b].reshape(s) for (a, b), s in zip(ends, shapes, strict=True)]

    def scores(self, rows: np.ndarray) -> np.ndarray:
        return self.trace(rows)[0]

    def trace(
        self, rows: np.ndarray, gains: np.ndarray | float = 1.0
    ) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
        """The scores, and a function from a loss's slope in each score to its gradient.

        `gains` multiply the lower layer's units, for dropout.
        """
        direct, first, first_bias, second, second_bias, last = self.layers
        inputs = np.subtract(rows, self.centre, dtype=np.float32)
        inputs /= self.spread
        lower = np.maximum(inputs @ first + first_bias, 0) * gains
        upper = np.maximum(lower @ second + second_bias, 0)

        def gradient(slopes: np.ndarray) -> np.ndarray:
            at_upper = np.outer(slopes, last) * (upper > 0)
            at_lower = at_upper @ second.T * (lower > 0) * gains
            parts = (
                slopes @ inputs,
                *(inputs.T @ at_lower, at_lower.sum(axis=0)),
                *(lower.T @ at_upper, at_upper.sum(axis=0)),
                slopes @ upper,
            )
            return np.concatenate([part.ravel() for part in parts])

        return inputs @ direct + upper @ last, gradient

    def with_weights(self, weights: np.ndarray) -> "Network":
        return replace(self, weights=weights)

    def scaled(self, factor: float) -> "Network":
        """With every score multiplied."""
        network = self.with_weights(self.weights.copy())
        direct, *_, last = network.layers
        direct *= factor
        last *= factor
        return network

    def dump(self) -> dict[str, Any]:
        arrays = {"centre": self.centre, "spread": self.spread, "weights": self.weights}
        rounded = {name: array.astype(float).round(4).tolist() for name, array in arrays.items()}
        return rounded | {"hidden": list(self.hidden)}

    @classmethod
    def load(cls, state: Mapping[str, Any], features: int) -> "Network":
        centre, spread, weights = (
            np.array(state[name], float) for name in ("centre", "spread", "weights")
        )
        lower, upper = map(int, state["hidden"])
        size = sum(map(prod, _shapes(features, (lower, upper))))
        if (centre.shape, spread.shape, weights.shape) != ((features,), (features,), (size,)):
            raise ValueError("the network was made for other features")
        sane = (abs(np.concatenate([centre, spread, weights])) < 1e4).all()
        if (
            not sane
            or spread.min() < LEAST_SPREAD / 2
            or not 0 < min(lower, upper) <= max(lower, upper) <= WIDEST
        ):
            raise ValueError("the network's numbers are out of range")
        centre, spread, weights = (each.astype(np.float32) for each in (centre, spread, weights))
        return cls(centre, spread, (lower, upper), weights)


def _shapes(features: int, hidden: tuple[int, int]) -> Sequence[tuple[int, ...]]:
    lower, upper = hidden
    return (features,), (features, lower), (lower,), (lower, upper), (upper,), (upper,)
