"""Interactive reinforcement learning (Cruz and others): a trainer suggests the next move."""

from typing import Any

import numpy as np

from learners.decision import Decision, Move, Traits
from learners.events import Advised, Chose, Ended, Event
from learners.knob import Knob
from learners.practice.sarsa import CURIOSITY, DISCOUNT, Sarsa
from learners.practice.steps import Recipe, View
from learners.practice.values import Table

SHARES = {0.0: "Never", 0.25: "1 in 4", 0.5: "Half the time", 0.75: "3 in 4", 1.0: "Always"}
FAILURE = -0.1


class Advice(Sarsa):
    title = "Takes tips"
    summary = "Practises, and takes tips on its next move from you or from another agent."
    details = (
        "Interactive RL (Cruz, Magg, Nagai and Wermter, 2018): SARSA whose next action may be "
        "advised. Feedback is how often a teacher agent advises, consistency how often that is "
        "its best move and not a random one, and obedience how often advice is followed."
    )
    knobs = (
        Knob("feedback", "Its teacher advises", SHARES, 0.25),
        Knob("consistency", "The advice is sound", SHARES, 1.0),
        Knob("obedience", "It follows advice", SHARES, 1.0),
        CURIOSITY,
        DISCOUNT,
    )
    takes_advice = True
    noise = 0.01

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self._tip: Move | None = None

    def recipe(self) -> Recipe:
        recipe = super().recipe()
        return recipe._replace(
            failure=FAILURE if isinstance(self.values, Table) else recipe.failure,
            feedback=float(self.settings["feedback"] if self.teacher else 0),
            consistency=float(self.settings["consistency"]),
            obedience=float(self.settings["obedience"]),
        )

    def view(self, decision: Decision) -> View:
        view = super().view(decision)
        if self.teacher:
            view.hints[self.teacher.scores(decision).argmax()] = 1.0
        return view

    def explore(self, decision: Decision, rng: np.random.Generator) -> int:
        """A person decides how often to advise, and how well, so only obedience applies."""
        option = None if self._tip is None else decision.index(self._tip)
        if option is not None and rng.random() < self.settings["obedience"]:
            return option
        return super().explore(decision, rng)

    def observe(self, event: Event) -> None:
        if isinstance(event, Advised):
            self._tip = event.move
        elif isinstance(event, Chose | Ended):
            self._tip = None
        super().observe(event)
