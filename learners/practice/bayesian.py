"""Bayesian Q-learning (Dearden, Friedman and Russell, 1998), with moment updating.

A state's beliefs have a row for each option: a normal-gamma distribution over its return.
"""

import math

import numpy as np

from learners.kernels import jitable

MEAN, COUNT, SHAPE, SCALE = range(4)
PRIOR = (0.0, 1.0, 2.0, 0.01)  # a return of about 0, give or take 0.1, as if seen once
DISCOUNT = 0.9


@jitable
def believe(
    beliefs: np.ndarray, option: int, reward: float, after: np.ndarray, ended: bool
) -> None:
    """Take in a reward, and the best return that the state `after` it promises."""
    target, variance = reward, 0.0
    if not ended:
        best = 0
        for other in range(len(after)):
            if after[other, MEAN] > after[best, MEAN]:
                best = other
        target += DISCOUNT * after[best, MEAN]
        variance = DISCOUNT * DISCOUNT * doubt(after, best) * (after[best, COUNT] + 1)
    count, error = beliefs[option, COUNT], target - beliefs[option, MEAN]
    beliefs[option, MEAN] += error / (count + 1)
    beliefs[option, COUNT] += 1
    beliefs[option, SHAPE] += 0.5
    beliefs[option, SCALE] += (variance + error * error * count / (count + 1)) / 2


@jitable
def doubt(beliefs: np.ndarray, option: int) -> float:
    """The variance of an option's mean return."""
    return beliefs[option, SCALE] / (beliefs[option, COUNT] * (beliefs[option, SHAPE] - 1))


@jitable
def log_chances(beliefs: np.ndarray, out: np.ndarray) -> None:
    """The log of each option's chance of being the best, up to a constant.

    That is taken as the product of its chances against each other option, by the logistic
    approximation to the normal distribution, where the paper draws samples.
    """
    for option in range(len(beliefs)):
        out[option] = 0.0
    for option in range(len(beliefs)):
        for other in range(option):
            spread = math.sqrt(doubt(beliefs, option) + doubt(beliefs, other))
            lead = 1.702 * (beliefs[option, MEAN] - beliefs[other, MEAN]) / spread
            shared = math.log(1 + math.exp(-abs(lead)))
            out[option] += min(lead, 0.0) - shared
            out[other] += min(-lead, 0.0) - shared
