"""What an agent takes away from practising on the game's own score."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from learners.decision import PLAIN, Decision, Traits
from learners.events import Event
from learners.learner import Learner, Opinion
from learners.model import Model, ModelDecision, value_iteration
from learners.saved import numbers, table
from learners.spoken import Spoken

DISCOUNT = 0.99


class Practised(Learner):
    title = "Practised"
    summary = "Has played on its own, and kept what scored best."
    details = "Weights from the cross-entropy method; in a small world, a plan for its payoffs."
    needs = frozenset({PLAIN})
    takes_presses = False

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.spoken = Spoken(traits)
        self.likings = np.zeros(len(self.spoken.words))
        self.payoffs: dict[str, float] = {}
        """By key, what each end of a practised world pays."""
        self._plan: tuple[ModelDecision, np.ndarray | None] | None = None

    def study(self, model: Model) -> None:
        ends = np.flatnonzero(model.ends).tolist()
        self.payoffs |= {model.keys[n]: float(model.payoffs[n]) for n in ends}
        self._plan = None

    def scores(self, decision: Decision) -> np.ndarray:
        if isinstance(decision, ModelDecision):
            if not self._plan or self._plan[0].model is not decision.model:
                self._plan = decision, self._worth(decision.model)
            if (worth := self._plan[1]) is not None:
                return worth[decision.state]
        return self.spoken.features(decision) @ self.likings

    def _worth(self, model: Model) -> np.ndarray | None:
        payoffs = np.array([self.payoffs.get(key, 0.0) for key in model.keys])
        if not payoffs.any():
            return None
        return value_iteration(model, model.expected(payoffs), DISCOUNT, ends=payoffs != 0)

    def weights(self) -> Mapping[str, np.ndarray] | None:
        return None if self.payoffs else self.spoken.by_set(self.likings)

    def opinions(self) -> list[Opinion]:
        likings = self.likings / (abs(self.likings).max() or 1.0)
        return self.spoken.opinions(likings, np.full(len(likings), not self.payoffs))

    def observe(self, event: Event) -> None:
        """It learns only in practice."""

    def dump(self) -> dict[str, Any]:
        return {"likings": self.likings.tolist(), "payoffs": {**self.payoffs}}

    def load(self, state: Mapping[str, Any]) -> None:
        self.likings = numbers(state, "likings", self.likings.shape)
        self.payoffs = table(state, "payoffs", ())
        self._plan = None
