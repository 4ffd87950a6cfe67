"""A task's observations as features, with a copy of each for every action."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete

from learners.decision import PAPER, PLAIN, Feature

MOST_BUMPS = 256
SAMPLES = 2000  # random moves, from which each reading's usual range is taken


class Numbered:
    """A task whose observation is a state's number."""

    def __init__(self, space: Discrete, actions: Sequence[str]) -> None:
        self._space = space
        states = range(int(space.n))
        self.names = {PAPER: [Feature(f"{a} in state {s}") for a in actions for s in states]}

    def measure(self, name: str, observation: Any) -> np.ndarray:
        return (np.arange(self._space.n) == observation - self._space.start).astype(float)


class Measured:
    """A task whose observation is a few readings. Each is squashed to between -1 and 1."""

    def __init__(self, env: gymnasium.Env, actions: Sequence[str], readings: Sequence[str]) -> None:
        samples = _wander(env)
        self._middle, self._spread = samples.mean(axis=0), 2 * samples.std(axis=0) + 1e-9
        across = min(int(MOST_BUMPS ** (1 / len(readings)) + 1e-9), 8)
        marks = (2 * np.arange(across) + 1) / across - 1
        self._centres, self._width = (
            np.array(list(product(marks, repeat=len(readings)))),
            1.5 / across,
        )
        self.names = {
            PAPER: [Feature(f"{a}, bump {n}") for a in actions for n in range(len(self._centres))],
            PLAIN: [Feature(f"{a}: {r}", f"{a} {r}") for a in actions for r in readings],
        }

    def measure(self, name: str, observation: Any) -> np.ndarray:
        """PAPER is a grid of Gaussian bumps, as Knox used, scaled to length 1."""
        readings = np.tanh((np.ravel(observation) - self._middle) / self._spread)
        if name == PLAIN:
            return readings
        bumps = np.exp(-(((self._centres - readings) / self._width) ** 2).sum(axis=1) / 2)
        return bumps / np.linalg.norm(bumps)


def _wander(env: gymnasium.Env) -> np.ndarray:
    seen = [env.reset(seed=0)[0]]
    env.action_space.seed(0)
    while len(seen) < SAMPLES:
        observation, _, ended, cut, _ = env.step(env.action_space.sample())
        seen.append(env.reset()[0] if ended or cut else observation)
    return np.array(seen, float).reshape(SAMPLES, -1)
