"""A small world written out in full, and value iteration to plan in it."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learners.decision import Decision
from learners.kernels import kernel


@dataclass(frozen=True, eq=False)
class Model:
    """Every state has the same options. A changed world is a new model with the same keys.

    Only `ends` and `payoffs` tell where the goal is: `successors` walk on through it. A learner
    that must find the goal for itself reads neither.
    """

    successors: np.ndarray
    """State numbers by state, option and outcome. The first outcome is the intended one."""
    chances: np.ndarray
    """The chance of each of the `successors`."""
    ends: np.ndarray
    """Whether arriving in each state ends the episode, well or badly."""
    payoffs: np.ndarray
    """The game's own reward for arriving in each state."""
    start: int
    keys: Sequence[str]
    """Each state's `Decision.key`. Unrelated worlds share none."""
    places: np.ndarray
    """A row of coordinates for each state. States one move apart are at least 1 apart."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {key: state for state, key in enumerate(self.keys)}

    @property
    def shape(self) -> tuple[int, int]:
        """States and options."""
        return self.successors.shape[0], self.successors.shape[1]

    def expected(self, on_arrival: np.ndarray) -> np.ndarray:
        """By state and option, the mean of a number that each state gives on arrival."""
        return (self.chances * on_arrival[self.successors]).sum(axis=2)

    def route(self, option_at: Callable[[int], int], state: int) -> list[int]:
        """The states that a policy means to visit, up to an end or the first that it repeats."""
        route, seen = [state], set()
        while state not in seen and not self.ends[state]:
            seen.add(state)
            state = int(self.successors[state, option_at(state), 0])
            route.append(state)
        return route


class ModelDecision(Decision):
    """A decision in a game that offers MODEL."""

    @property
    @abstractmethod
    def model(self) -> Model:
        """The same object for as long as the world is unchanged, so a plan can be kept."""

    @property
    @abstractmethod
    def state(self) -> int: ...

    @abstractmethod
    def at(self, state: int) -> "ModelDecision":
        """The decision in another state of the same model."""


def value_iteration(
    model: Model,
    rewards: np.ndarray,
    discount: float,
    values: np.ndarray | None = None,
    *,
    sweeps: int = 200,
    continuing: bool = False,
    ends: np.ndarray | None = None,
) -> np.ndarray:
    """The worth of each option in each state, for `rewards` by state and option.

    `values`, one float a state, is improved in place, so that the next plan can start from it.
    An end is worth 0, or as much as the start if `continuing`. `ends` replaces the model's own.
    """
    worth = np.zeros(model.shape)
    sweep(
        model.successors,
        model.chances,
        model.ends if ends is None else ends,
        model.start if continuing else -1,
        np.ascontiguousarray(rewards, float),
        float(discount),
        np.zeros(len(worth)) if values is None else values,
        worth,
        sweeps,
    )
    return worth


SETTLED = 1e-9


@kernel
def sweep(
    successors: np.ndarray,
    chances: np.ndarray,
    ends: np.ndarray,
    restart: int,
    rewards: np.ndarray,
    discount: float,
    values: np.ndarray,
    worth: np.ndarray,
    sweeps: int,
) -> None:
    states, options, outcomes = successors.shape
    for number in range(sweeps):
        change = 0.0
        for turn in range(states):
            # Back and forth, so that news crosses the world in a few sweeps either way.
            state = turn if number % 2 else states - 1 - turn
            best = -np.inf
            for option in range(options):
                ahead = 0.0
                for outcome in range(outcomes):
                    after = successors[state, option, outcome]
                    ahead += chances[state, option, outcome] * values[after]
                worth[state, option] = rewards[state, option] + discount * ahead
                best = max(best, worth[state, option])
            if ends[state]:
                best = values[restart] if restart >= 0 else 0.0
            change = max(change, abs(best - values[state]))
            values[state] = best
        if change < SETTLED:
            break
