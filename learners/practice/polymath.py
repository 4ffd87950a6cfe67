"""Cruz's polymath rule: the best teacher is the agent whose visits to states vary least."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from learners import saved
from learners.decision import FEW_STATES, Traits
from learners.events import Event, Moved
from learners.learner import Learner

Name = TypeVar("Name")

MOST_STATES = 1000  # the first seen are forgotten, so that endless puzzles do not fill a card


class Traveller(Learner):
    """A learner that counts its visits to each state, in a game that has few of them."""

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.visits: Counter[str] = Counter()
        self._counts = FEW_STATES in traits.abilities

    def observe(self, event: Event) -> None:
        if isinstance(event, Moved) and self._counts:
            self.visits[event.chose.decision.key] += 1
            if len(self.visits) > MOST_STATES:
                del self.visits[next(iter(self.visits))]

    def dump(self) -> dict[str, Any]:
        return {"visits": dict(self.visits)} if self._counts else {}

    def load(self, state: Mapping[str, Any]) -> None:
        counts = saved.table(state, "visits", (), least=0) if self._counts else {}
        self.visits = Counter({key: int(count) for key, count in counts.items()})


def unevenness(visits: Mapping[str, int], keys: Iterable[str]) -> float:
    """The standard deviation of visits over these states, as a share of their mean.

    Cruz's agents had all practised equally long. Here one must not win by hardly having played.
    """
    counts = np.array([visits.get(key, 0) for key in keys])
    return float(counts.std() / counts.mean()) if counts.any() else np.inf


def polymath(visits: Mapping[Name, Mapping[str, int]]) -> Name | None:
    """The best teacher for all the states that any has seen. None if none has been anywhere."""
    keys = sorted(set().union(*visits.values()))
    spreads = {name: unevenness(counts, keys) for name, counts in visits.items()}
    known = [name for name in spreads if spreads[name] < np.inf]
    return min(known, key=spreads.__getitem__, default=None)
