"""What a trainer said at each place in a small world, and the route that follows from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Annotated, Any, Self

import msgspec
import numpy as np

from learners.events import Chose
from learners.model import Model, value_iteration
from learners.reward.readings import READINGS
from learners.saved import part

FADING = 0.8  # what is left of earlier verdicts on a move, each time that it is judged again
TRUST = 2.0  # the log odds that one press gives its move: a trainer who is right 9 times in 10
STEP = 0.05  # the least that a move costs, so that no circuit of praise beats arriving
LOST = 200.0  # the cost of never arriving
WAY_IN = 5  # the last moves before an end, by which it is judged
SWEEPS = 60
MOST_VISITS, MOST_ENDS = 600, 60  # the oldest are forgotten, so that a saved agent stays small

Visit = tuple[str, int]  # a key and an option
Option = Annotated[int, msgspec.Meta(ge=0)]
Sum = Annotated[float, msgspec.Meta(ge=-100, le=100)]


@dataclass(frozen=True)
class Places:
    """Kept by key, so that it outlasts a change to the world."""

    said: Mapping[Visit, np.ndarray] = field(default_factory=dict)
    """The verdicts under each reading, then the silences under each. The latest comes last."""
    ends: Mapping[str, Sequence[Visit]] = field(default_factory=dict)
    """Where it has finished a run unbeaten, each with the way in."""

    def plus(self, moves: Sequence[Chose], reactions: np.ndarray) -> Self:
        said = dict(self.said)
        for chose, reaction in zip(moves, reactions, strict=True):
            visit = chose.decision.key, chose.option or 0
            said[visit] = FADING * said.pop(visit, 0.0) + reaction
        for visit in list(islice(said, max(len(said) - MOST_VISITS, 0))):
            del said[visit]
        return replace(self, said=said)

    def ending_at(self, ends: Mapping[str, Sequence[Visit]]) -> Self:
        return replace(self, ends=dict(list(ends.items())[-MOST_ENDS:]))

    def liking(self, model: Model, readings: np.ndarray, silence: float) -> np.ndarray:
        """By state and option, the log odds that the trainer wants that move."""
        liking, numbers = np.zeros(model.shape), model.numbers
        here = _within(model, self.said)
        said = np.array([self.said[visit] for visit in here]).reshape(-1, 2 * READINGS)
        worth = TRUST * np.concatenate([readings, silence * readings])
        liking[[numbers[key] for key, _ in here], [option for _, option in here]] = said @ worth
        return liking

    def goals(self, model: Model, liking: np.ndarray) -> np.ndarray:
        """Whether each state is an end whose way in the trainer liked."""
        goals, numbers = np.zeros(len(liking), bool), model.numbers
        for end in self.ends.keys() & numbers.keys():
            way_in = _within(model, self.ends[end])
            goals[numbers[end]] = sum(liking[numbers[key], option] for key, option in way_in) > 0
        return goals

    def dump(self) -> dict[str, Any]:
        said = [[*visit, said.ravel().tolist()] for visit, said in self.said.items()]
        return {"said": said, "ends": {end: list(map(list, way)) for end, way in self.ends.items()}}

    @classmethod
    def loaded(cls, state: Mapping[str, Any]) -> Self:
        rows = msgspec.convert(part(state, "said"), list[tuple[str, Option, list[Sum]]])
        said = {(key, n): np.reshape(sums, (2, READINGS)) for key, n, sums in rows[-MOST_VISITS:]}
        ends = msgspec.convert(part(state, "ends"), dict[str, list[tuple[str, Option]]])
        return cls(said).ending_at(ends)


def _within(model: Model, visits: Iterable[Visit]) -> list[Visit]:
    numbers, options = model.numbers, model.shape[1]
    return [visit for visit in visits if visit[0] in numbers and visit[1] < options]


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
