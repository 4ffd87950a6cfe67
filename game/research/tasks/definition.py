"""A Gymnasium task, as the rest of the arcade knows it."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from game.catalog import TASK
from game.definition import Bot, Game
from game.record import Setup
from game.refusal import Refusal
from game.research.tasks.senses import Measured, Numbered
from game.research.tasks.world import IDLE, PACE, TURN_PACE, Episode, Moment
from learners.decision import FEW_STATES, Decision, Traits
from learners.knob import Knob
from learners.policy import Policy

MOST_ACTIONS, MOST_READINGS, MOST_STATES = 8, 8, 500
_COMPASS = ("going up", "going right", "going down", "going left")
# Words for Gymnasium's best-known tasks: each action, and what a high reading means.
WORDS: dict[str, tuple[Sequence[str], Sequence[str]]] = {
    "MountainCar": (
        ("pushing left", IDLE, "pushing right"),
        ("on the right", "when rolling right"),
    ),
    "CartPole": (
        ("pushing left", "pushing right"),
        ("on the right", "when rolling right", "when leaning right", "when tipping right"),
    ),
    "FrozenLake": (_COMPASS[::-1], ()),
    "CliffWalking": (_COMPASS, ()),
    "Taxi": ((*(_COMPASS[n] for n in (2, 0, 1, 3)), "collecting", "delivering"), ()),
}


class Aimless(Policy):
    def scores(self, decision: Decision) -> np.ndarray:
        return np.zeros(len(decision.options))

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        return int(rng.integers(len(decision.options)))


class Task(Game):
    tagline = "A task from Gymnasium"
    rules_version = 1
    move_type = int
    sparring = "random"
    score_unit = "reward"
    teaching_pace = PACE
    first_to = 1
    challenge_seats = range(0)

    def __init__(self, task: str) -> None:
        self.name, self.title = TASK + task, task
        self.bots = {"random": Bot("Random", "Any action, at any time.", Aimless)}
        self._make = partial(gymnasium.make, task, render_mode="rgb_array")
        env = _suitable(task)
        choices, seen = env.action_space, env.observation_space
        assert isinstance(choices, Discrete)
        options = range(choices.start, choices.start + choices.n)
        actions, readings = WORDS.get(_unversioned(task), ((), ()))
        actions = actions or [f"action {n}" for n in options]
        if isinstance(seen, Discrete):
            senses: Measured | Numbered = Numbered(seen, actions)
            self.teaching_pace = TURN_PACE
            self.traits = Traits(senses.names, 0.2, abilities=frozenset({FEW_STATES}))
        else:
            count = math.prod(seen.shape or ())
            readings = readings or [f"when reading {n} is high" for n in range(count)]
            senses = Measured(env, actions, readings)
            self.traits = Traits(senses.names, 0.05, self_paced=False)
        self._moment = partial(Moment, options=options, names=actions, senses=senses)

    def knobs(self, mode: str) -> Sequence[Knob]:
        return []

    def setup(self, picks: Mapping[str, Any], seats: int, seed: int) -> Setup:
        return {}

    def trial(self, rules: str | None, seats: int, seed: int, limit: int | None = None) -> Setup:
        if rules or seats > 1:
            raise Refusal(f"{self.title} is for one player, and has no other rules")
        return {}

    def start(self, setup: Setup, seed: int) -> Episode:
        return Episode(self._make, self._moment, seed, self.teaching_pace)

    def describe(self, setup: Setup) -> str:
        return "Gymnasium"


@cache
def task(name: str) -> Task:
    full_name = _registered(name)
    return Task(name) if name == full_name else task(full_name)


def _registered(name: str) -> str:
    """A task's full name, from one in any letter case. With no version, the newest."""
    wanted = name.strip().lower()
    found = [
        key for key in gymnasium.registry if wanted in (key.lower(), _unversioned(key).lower())
    ]
    return max(found, key=lambda key: gymnasium.spec(key).version or 0, default=name)


def _unversioned(name: str) -> str:
    return re.sub(r"-v\d+$", "", name)


def _suitable(name: str) -> gymnasium.Env:
    # Only a registered name: `make` would import any module that a saved agent named.
    if name not in gymnasium.registry:
        raise Refusal(f"Gymnasium has no task called {name!r}; try MountainCar-v0 or CartPole-v1")
    try:
        env = gymnasium.make(name)
    except (gymnasium.error.Error, ImportError) as error:
        raise Refusal(f"{name} cannot start: {error}") from error
    actions, seen = env.action_space, env.observation_space
    if not (isinstance(actions, Discrete) and actions.n <= MOST_ACTIONS):
        raise Refusal(
            f"{name} needs to have at most {MOST_ACTIONS} discrete actions, not {actions}"
        )
    few_states = isinstance(seen, Discrete) and seen.n <= MOST_STATES
    if not (few_states or (isinstance(seen, Box) and 0 < math.prod(seen.shape) <= MOST_READINGS)):
        limit = f"at most {MOST_READINGS} numbers, or one of at most {MOST_STATES} states"
        raise Refusal(f"an observation of {name} needs to be {limit}")
    if "rgb_array" not in env.metadata.get("render_modes", ()):
        raise Refusal(f"{name} has no picture to show")
    return env
