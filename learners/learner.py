"""A learner is a policy that observes events, and that can be saved as plain data."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from learners.decision import Decision, Traits
from learners.events import Chose, Event, Rewarded
from learners.knob import Knob
from learners.policy import Policy

Progress = Callable[[float], None]  # told the share done, from 0 to 1


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody is watching."""


@dataclass(frozen=True)
class Opinion:
    words: str
    liking: float
    """From -1, dislikes most, to 1, likes most."""
    sure: bool


@dataclass(frozen=True)
class Example:
    """A move that a person made."""

    decision: Decision
    option: int | None
    """None if it was not among the options."""
    seconds: float | None
    game: int
    """Tells the games apart, so that examples can be split by game."""


class Learner(Policy):
    title: ClassVar[str]
    """Its name in plain words."""
    summary: ClassVar[str]
    """One sentence for a player."""
    details: ClassVar[str]
    """The method in its paper's terms."""
    needs: ClassVar[frozenset[str]] = frozenset()
    """Abilities and feature sets that a game must offer."""
    knobs: ClassVar[tuple[Knob, ...]] = ()
    takes_presses: ClassVar[bool] = True
    takes_advice: ClassVar[bool] = False
    learns_alone: ClassVar[bool] = False
    """Also learns from the game's own score, so its lessons may run flat out."""

    def __init__(self, traits: Traits, **settings: Any) -> None:
        self.traits = traits
        self.settings = {knob.key: knob.default for knob in self.knobs} | settings
        """Read when needed, because a knob can be turned in mid-lesson."""
        self.teacher: Policy | None = None
        """Another agent that advises it, if it `takes_advice`."""

    @abstractmethod
    def observe(self, event: Event) -> None:
        """Learn from an event of its own seat. The same events must give the same learner."""

    @abstractmethod
    def dump(self) -> dict[str, Any]:
        """A copy of what it has learned, as JSON values. It holds no play logs."""

    @abstractmethod
    def load(self, state: Mapping[str, Any]) -> None: ...

    def explore(self, decision: Decision, rng: np.random.Generator) -> int:
        """The option that it plays while learning."""
        return self.choose(decision, rng)

    def credit(self, press: Rewarded) -> list[tuple[Chose, float]]:
        """The moves that this press counts for, each with its share."""
        return []

    def opinions(self) -> list[Opinion]:
        """What it has learned, strongest first."""
        return []

    def remark(self) -> str:
        """Something that its trainer should know now, such as a positive circuit."""
        return ""


class Imitator(Learner):
    """A learner that starts from a person's logged moves."""

    fewest_examples: ClassVar[int] = 1

    @abstractmethod
    def fit(self, examples: Iterable[Example], progress: Progress = unwatched) -> None: ...
