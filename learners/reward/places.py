"""What a trainer said at each place in a small world, and the route that follows from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from learners.events import Chose
from learners.model import Model, value_iteration
from learners.reward.readings import READINGS

FADING = 0.8  # what is left of earlier verdicts on a move, each time that it is judged again
TRUST = 2.0  # the log odds that one press gives its move: a trainer who is right 9 times in 10
STEP = 0.05  # the least that a move costs, so that no circuit of praise beats arriving
LOST = 200.0  # the cost of never arriving
WAY_IN = 5  # the last moves before an end, by which it is judged
SWEEPS = 60

Visit = tuple[str, int]  # a key and an option


@dataclass(frozen=True)
class Places:
    """Kept by key, so that it outlasts a change to the world."""

    said: Mapping[str, np.ndarray] = field(default_factory=dict)
    """By option: the verdicts under each reading, then the silences under each."""
    ends: Mapping[str, Sequence[Visit]] = field(default_factory=dict)
    """Where it has finished a run unbeaten, each with the way in."""

    def plus(self, moves: Sequence[Chose], reactions: np.ndarray) -> Self:
        said = dict(self.said)
        for chose, reaction in zip(moves, reactions, strict=True):
            key, shape = chose.decision.key, (len(chose.decision.options), 2, READINGS)
            here = said[key] = said[key].copy() if key in said else np.zeros(shape)
            here[chose.option] = FADING * here[chose.option] + reaction
        return replace(self, said=said)

    def liking(self, model: Model, readings: np.ndarray, silence: float) -> np.ndarray:
        """By state and option, the log odds that the trainer wants that move."""
        liking, numbers = np.zeros(model.shape), model.numbers
        if keys := [key for key in self.said if key in numbers]:
            said = np.array([self.said[key] for key in keys]).reshape(-1, 2 * READINGS)
            worth = TRUST * np.concatenate([readings, silence * readings])
            liking[[numbers[key] for key in keys]] = (said @ worth).reshape(len(keys), -1)
        return liking

    def goals(self, model: Model, liking: np.ndarray) -> np.ndarray:
        """Whether each state is an end whose way in the trainer liked."""
        goals, numbers = np.zeros(len(liking), bool), model.numbers
        for end in self.ends.keys() & numbers.keys():
            way_in = [(numbers[key], option) for key, option in self.ends[end] if key in numbers]
            goals[numbers[end]] = sum(liking[visit] for visit in way_in) > 0
        return goals

    def dump(self) -> dict[str, Any]:
        return {
            "said": {key: said.tolist() for key, said in self.said.items()},
            "ends": {end: list(map(list, way_in)) for end, way_in in self.ends.items()},
        }

    @classmethod
    def loaded(cls, state: Mapping[str, Any]) -> Self:
        said = {
            key: np.asarray_chkfinite(said, float).reshape(-1, 2, READINGS)
            for key, said in dict(state["said"]).items()
        }
        ends = {
            end: [(str(key), int(option)) for key, option in way_in]
            for end, way_in in dict(state["ends"]).items()
        }
        return cls(said, ends)


@dataclass(frozen=True)
class Route:
    """A plan for one model."""

    model: Model
    worth: np.ndarray
    """By state and option, in log odds."""
    planned: np.ndarray
    """Whether each state has a way to a goal. Elsewhere, `worth` looks no further than one move."""

    @classmethod
    def plan(cls, model: Model, places: Places, readings: np.ndarray, silence: float) -> Self:
        """The way to a goal that the trainer is likeliest to approve from first move to last."""
        liking = places.liking(model, readings, silence)
        goals = places.goals(model, liking)
        if not goals.any():
            return cls(model, liking, goals)
        rewards, values = -np.logaddexp(0, -liking) - STEP, np.where(goals, 0.0, -LOST)
        worth = value_iteration(model, rewards, 1.0, values, sweeps=SWEEPS, ends=goals)
        planned = (values > -LOST) & ~goals
        return cls(model, np.where(planned[:, None], worth, liking), planned)

    def __deepcopy__(self, memo: object) -> Self:
        return self
