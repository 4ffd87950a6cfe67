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
    for step in range(steps):
        gradient = _gradient(network, choices.take(order[step * batch : (step + 1) * batch]))
        gradient += schedule.pull / len(choices) * (weights - start.weights)
        drift += 0.1 * (gradient - drift)
        power += 0.01 * (gradient * gradient + 1e-12 - power)
        rate = schedule.rate * (1 - step / steps) * (1 - 0.99 ** (step + 1)) ** 0.5
        weights -= rate * drift / (np.sqrt(power) + 1e-5)
        if step % 50 == 0:
            progress(step / steps)
    return network


def _gradient(network: Network, choices: Choices) -> np.ndarray:
    scores, gradient = network.trace(choices.rows)
    slopes = choices.chances(scores + choices.offsets)
    slopes[choices.chosen] -= 1
    return gradient(slopes / len(choices))
