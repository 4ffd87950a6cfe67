"""People in general, and the quick first steps from them toward one person."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from learners.imitation.choices import Choices
from learners.imitation.network import Network

MOST_SEEN = 2000  # choices
BLEND_PULL = 4.0
PLAINLY, SETTLED = 5.0, 0.7  # standard errors: to start moving a weight, and to stop
LEANING_STEPS = 20


@dataclass(frozen=True)
class Prior:
    network: Network
    tastes: np.ndarray
    """A column of feature weights for each simple way to play that those people do not have."""

    def suited(self, choices: Choices) -> Network:
        """A network to start from, for the owner of these choices."""
        sample = _sample(choices)
        own, *shares = self._mix(sample)
        network = self.network.scaled(own)
        network.layers[0][:] += self.tastes @ shares * network.spread
        return _leaning(network, sample)

    def kinship(self, choices: Choices) -> float:
        """How like the network's people this owner plays, from 0 to 1."""
        return min(max(self._mix(_sample(choices))[0], 0), 1)

    def dump(self) -> dict[str, Any]:
        return self.network.dump() | {"tastes": self.tastes.T.round(4).tolist()}

    @classmethod
    def load(cls, state: Mapping[str, Any], features: int) -> "Prior":
        return cls(Network.load(state, features), np.array(state["tastes"]).T)

    def _mix(self, sample: Choices) -> list[float]:
        """The shares of the network and of each taste that fit best."""
        scores = self.network.scores(sample.rows)
        inputs = np.column_stack([scores, sample.rows @ self.tastes])
        more, *shares = sample.regressed(inputs, scores + sample.offsets, BLEND_PULL).tolist()
        return [1 + more, *shares]


def _sample(choices: Choices) -> Choices:
    return choices.take(np.arange(0, len(choices), len(choices) // MOST_SEEN + 1))


def _leaning(network: Network, sample: Choices) -> Network:
    """With the few weights that are plainly wrong for this owner put right, one at a time.

    Someone who never uses hold is further from the prior than gentle training can go.
    """
    network = network.with_weights(network.weights.copy())
    inputs = (sample.rows - network.centre) / network.spread
    scores = network.scores(sample.rows) + sample.offsets
    bars = np.full(inputs.shape[1], PLAINLY)
    for _ in range(LEANING_STEPS):
        weighted = inputs * sample.chances(scores)[:, None].astype(np.float32)
        expected = np.add.reduceat(weighted, sample.starts)
        surprise = (inputs[sample.chosen] - expected).sum(axis=0)
        variance = np.einsum("ij,ij->j", weighted, inputs) - (expected**2).sum(axis=0) + 1
        errors = abs(surprise) / np.sqrt(variance)
        if (errors < bars).all():
            break
        worst = (errors * (errors >= bars)).argmax()
        step, bars[worst] = np.clip(surprise[worst] / variance[worst], -1, 1), SETTLED
        network.layers[0][worst] += step
        scores += step * inputs[:, worst]
    return network
