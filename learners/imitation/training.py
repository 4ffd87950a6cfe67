"""Fitting a network to choices, by their likelihood under a softmax."""

from dataclasses import dataclass

import numpy as np

from learners.imitation.choices import Choices
from learners.imitation.network import Network
from learners.learner import Progress, unwatched


@dataclass(frozen=True)
class Schedule:
    passes: float
    """Over all the choices."""
    fewest_steps: int
    rate: float
    pull: float
    """Toward the starting weights: the precision of a Gaussian prior on each."""
    batch: int = 64
    haste: float = 1.0
    """How much more freely the weighted sum moves than the layers. It has few weights to fit."""
    slips: float = 0.0
    """A pick that the network finds about this unlikely is put down to a slip, and counts less."""
    dropout: float = 0.0
    """The share of the lower layer that each decision does without."""


def train(
    start: Network,
    choices: Choices,
    schedule: Schedule,
    rng: np.random.Generator,
    progress: Progress = unwatched,
) -> Network:
    """Adam on small batches, with a rate that falls to 0.

    scipy's optimisers need every choice for every step, which takes ten times as long here.
    """
    network = start.with_weights(start.weights.copy())
    weights, batch = network.weights, min(schedule.batch, len(choices))
    steps = max(schedule.fewest_steps, int(schedule.passes * len(choices) / batch))
    order = np.concatenate(
        [rng.permutation(len(choices)) for _ in range(steps * batch // len(choices) + 1)]
    )
    drift, power = np.zeros_like(weights), np.zeros_like(weights)
    freedom = start.with_weights(np.ones_like(weights))
    freedom.layers[0][:] = schedule.haste
    pulls = schedule.pull / len(choices) / freedom.weights
    for step in range(steps):
        some = choices.take(order[step * batch : (step + 1) * batch])
        gradient = _gradient(network, some, schedule, rng)
        gradient += pulls * (weights - start.weights)
        drift += 0.1 * (gradient - drift)
        power += 0.01 * (gradient * gradient + 1e-12 - power)
        rate = schedule.rate * (1 - step / steps) * (1 - 0.99 ** (step + 1)) ** 0.5
        weights -= rate * freedom.weights * drift / (np.sqrt(power) + 1e-5)
        if step % 50 == 0:
            progress(step / steps)
    return network


def _gradient(
    network: Network, choices: Choices, schedule: Schedule, rng: np.random.Generator
) -> np.ndarray:
    kept = rng.random((len(choices), network.hidden[0])) >= schedule.dropout
    gains = np.repeat(kept / np.float32(1 - schedule.dropout), choices.sizes, axis=0)
    scores, gradient = network.trace(choices.rows, gains)
    slopes = choices.chances(scores + choices.offsets)
    meant = slopes[choices.chosen] / (slopes[choices.chosen] + schedule.slips)
    slopes[choices.chosen] -= 1
    return gradient(slopes * np.repeat(meant, choices.sizes) / len(choices))
