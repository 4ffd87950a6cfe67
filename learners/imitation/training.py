"""Fitting a network to choices, by their likelihood under a softmax."""

from dataclasses import dataclass

import numpy as np

from learners.imitation.choices import Choices
from learners.imitation.network import Network
from learners.learner import Progress, unwatched

PLAINLY, SETTLED = 5.0, 0.7  # standard errors: to start moving a weight, and to stop
LEANING_STEPS = 20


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
        gradient = _gradient(network, some, schedule.slips)
        gradient += pulls * (weights - start.weights)
        drift += 0.1 * (gradient - drift)
        power += 0.01 * (gradient * gradient + 1e-12 - power)
        rate = schedule.rate * (1 - step / steps) * (1 - 0.99 ** (step + 1)) ** 0.5
        weights -= rate * freedom.weights * drift / (np.sqrt(power) + 1e-5)
        if step % 50 == 0:
            progress(step / steps)
    return network


def tempered(network: Network, choices: Choices) -> Network:
    """As sure of itself as these choices bear out. A beginner is far less tidy than the prior."""
    sample = _sample(choices)
    scores = network.scores(sample.rows)

    def likelihood(factor: float) -> float:
        return np.log(sample.chances(factor * scores + sample.offsets)[sample.chosen]).sum()

    return network.scaled(max(np.linspace(0.2, 1.2, 11).tolist(), key=likelihood))


def leaning(network: Network, choices: Choices) -> Network:
    """With the few weights that are plainly wrong for this owner put right, one at a time.

    Someone who never uses hold is further from the prior than gentle training can go.
    """
    sample = _sample(choices)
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


def _sample(choices: Choices) -> Choices:
    return choices.take(np.arange(0, len(choices), len(choices) // 2000 + 1))


def _gradient(network: Network, choices: Choices, slips: float) -> np.ndarray:
    scores, gradient = network.trace(choices.rows)
    slopes = choices.chances(scores + choices.offsets)
    meant = slopes[choices.chosen] / (slopes[choices.chosen] + slips)
    slopes[choices.chosen] -= 1
    return gradient(slopes * np.repeat(meant, choices.sizes) / len(choices))
