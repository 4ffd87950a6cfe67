"""TAMER (Knox and Stone): predict the trainer's reward for a move, and play greedily."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from learners.decision import PAPER, Decision, Traits
from learners.events import Chose, Event, Rewarded
from learners.knob import Knob
from learners.policy import best_options
from learners.practice.polymath import Traveller
from learners.reward.credit import Timeline
from learners.saved import numbers


class Tamer(Traveller):
    title = "The classic"
    summary = "Guesses what you will say about each move, and picks the one you will like most."
    details = (
        "TAMER (Knox and Stone, 2009): a linear model of human reward, fitted by one step of "
        "gradient descent a move, with greedy choice and no discounting."
    )
    knobs = (Knob("cap", "Presses a move", {0: "No limit", 4: "At most 4"}, 0),)

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.timeline = Timeline(traits.delay)
        self.model = np.zeros(len(traits.features[PAPER]))

    def scores(self, decision: Decision) -> np.ndarray:
        return decision.features(PAPER) @ self.model

    def explore(self, decision: Decision, rng: np.random.Generator) -> int:
        return int(rng.choice(best_options(self.scores(decision))))

    def observe(self, event: Event) -> None:
        super().observe(event)
        for step in self.timeline.observe(event):
            if step.chose.option is not None:
                self.update(step.chose.decision.features(PAPER)[step.chose.option], step.label)

    def update(self, features: np.ndarray, label: float) -> None:
        if cap := self.settings["cap"]:
            label = min(max(label, -cap), cap)
        self.model += self.traits.tamer_step * (label - self.model @ features) * features

    def credit(self, press: Rewarded) -> list[tuple[Chose, float]]:
        return self.timeline.credit(press)

    def weights(self) -> Mapping[str, np.ndarray]:
        return {PAPER: self.model}

    def dump(self) -> dict[str, Any]:
        return super().dump() | {"weights": self.model.tolist()}

    def load(self, state: Mapping[str, Any]) -> None:
        super().load(state)
        self.model = numbers(state, "weights", self.model.shape)
