"""What an experiment is: conditions, a seeded trial of each, and a report on the results."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.definition import Game
from game.lab.report import Report
from learners import methods
from learners.decision import Traits
from learners.knob import Knob

Outcome = dict[str, Any]  # of one trial: a number or a curve, by measure
Results = dict[str, dict[str, np.ndarray]]  # by condition and measure, with a row for each trial


@dataclass(frozen=True)
class Ticket:
    """All that a trial may depend on, so that it comes out the same wherever it runs."""

    condition: str
    settings: Mapping[str, Any]
    seed: int
    number: int

    @property
    def own_seed(self) -> int:
        """The same in every condition, so that conditions meet the same luck."""
        return int(np.random.SeedSequence([self.seed, self.number]).generate_state(1)[0])

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.own_seed)


class Experiment(ABC):
    game: Game
    title: str
    question: str
    """One sentence for a player."""
    about: str
    """What is done, and what the words on its charts mean."""
    source: str
    trials: int
    """The full size: the paper's, or more where the paper had only a few people."""
    knobs: Sequence[Knob] = ()
    slow: Collection[str] = ()
    """Conditions that the first report does not wait for."""
    batch = 1
    """Trials that are sent to a worker at once."""

    @abstractmethod
    def conditions(self, settings: Mapping[str, Any]) -> list[str]: ...

    def size(self, condition: str, trials: int) -> int:
        """How many trials this condition gets."""
        return trials

    @abstractmethod
    def trial(self, ticket: Ticket) -> Outcome: ...

    @abstractmethod
    def report(self, results: Results, settings: Mapping[str, Any]) -> Report:
        """Called as results come in, from when every condition but the `slow` has one."""


def challengers(listed: dict[str, str], traits: Traits) -> list[str]:
    """The methods to set beside a paper's: the game's default, and any that the user installed."""
    default, *others = methods.offered(listed, traits)
    return [default, *(name for name in others if name in methods.INSTALLED)]
