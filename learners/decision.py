"""What every game comes down to: a list of options, each described by named features."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

Move = Any  # each game's own type: a placement, a letter

# The feature sets that every game offers.
PAPER = "paper"  # what the published learners saw in this game
PLAIN = "plain"  # a few that can be said in words
RICH = "rich"  # many, for imitating a person
EXPERT = "expert"  # one column: what the built-in expert thinks each option is worth

# What only some games offer.
QUIRKS = "quirks"  # like PLAIN, but few trainers care about them
FEW_STATES = "few states"  # keys recur, so a table over them can learn
MODEL = "model"  # decisions carry a model to plan with


@dataclass(frozen=True)
class Feature:
    name: str
    words: str = ""  # completes "likes ..." when more of the feature is preferred
    deed: bool = False  # something that a clone should do as often as its owner
    wild: bool = False  # a deed that feeds on itself, so a clone should be wary of it


@dataclass(frozen=True)
class Traits:
    """What a game offers to learners."""

    features: Mapping[str, Sequence[Feature]]
    tamer_step: float
    """TAMER's step size on the PAPER features."""
    delay: tuple[float, float] | None = (0.2, 0.8)
    """How late a press may come, in seconds. None: it is for the move that landed last."""
    abilities: frozenset[str] = frozenset()
    self_paced: bool = True
    """Whether a player decides how long a move takes."""

    def offers(self, needs: frozenset[str]) -> bool:
        return needs <= self.abilities | set(self.features)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Decision(ABC):
    """One seat's choice at one moment.

    It is a snapshot: cheap to make, unchanged by later play, and measured only on demand.
    """

    def __init__(self) -> None:
        self._measured: dict[str, np.ndarray] = {}

    @property
    @abstractmethod
    def options(self) -> Sequence[Move]: ...

    @property
    @abstractmethod
    def key(self) -> str:
        """The state. Equal keys have the same options in the same order."""

    @abstractmethod
    def measure(self, name: str) -> np.ndarray:
        """Compute a feature set. Learners call `features`, which remembers it."""

    def features(self, name: str) -> np.ndarray:
        """A row for each option and a column for each feature of the named set."""
        if name not in self._measured:
            self._measured[name] = self.measure(name)
        return self._measured[name]

    def index(self, move: Hashable) -> int | None:
        """Which option a move is; None for one that a person can make but no agent is offered."""
        return self.options.index(move) if move in self.options else None

    def __deepcopy__(self, memo: object) -> Self:
        return self
