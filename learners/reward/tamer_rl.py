"""TAMER+RL (Knox and Stone): eight ways to let a model of human reward, H, guide SARSA(lambda)."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from learners import saved
from learners.decision import Decision, Traits
from learners.events import Chose, Ended, Event, Rewarded
from learners.knob import Knob
from learners.practice import steps
from learners.practice.sarsa import Sarsa
from learners.practice.steps import Recipe, View
from learners.practice.values import SPARE
from learners.reward.tamer import Tamer

FADE = 0.98  # of the weight, a game
COMBINATIONS = {  # in the paper's order
    "reward": ("Add to the score", "Reward shaping: it learns from R + bH."),
    "feature": ("A clue", "H is one more feature, whose weight it learns."),
    "start": ("A head start", "Q starts from bH, after the first game that you teach."),
    "value": ("Add to its values", "Q + bH, in both choices and updates."),
    "action": ("An extra move", "One more action, which does what H likes best."),
    "choice": ("Sway its choices", "Action biasing: Q + bH, in choices only."),
    "control": ("Share the controls", "Control sharing: it follows H with chance min(b, 1)."),
    "potential": ("Reward progress", "Potential shaping by the best H of each state."),
}
WEIGHTS = {0.01: "Faint", 0.03: "Slight", 0.1: "Light", 0.3: "Fair", 1.0: "Strong", 3.0: "Heavy"}


class TamerRl(Sarsa):
    title = "Lessons and practice"
    summary = "Starts from what you teach, then goes on improving from the game's own score."
    details = (
        "TAMER+RL (Knox and Stone, 2010): TAMER's model H of human reward guides SARSA(λ) with "
        "weight b, in one of eight ways. Where b fades, a new press restores it."
    )
    knobs = (
        Knob(
            "combination",
            "Your presses",
            {key: words for key, (words, _) in COMBINATIONS.items()},
            "choice",
            {key: hint for key, (_, hint) in COMBINATIONS.items()},
        ),
        Knob("weight", "Their weight", WEIGHTS, 1.0, {b: f"b = {b:g}" for b in WEIGHTS}),
        *Sarsa.knobs,
    )
    takes_presses = True

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.human = Tamer(traits)
        self.first_lesson: Tamer | None = None
        """H as it stood when Q was started from it."""

    def recipe(self) -> Recipe:
        weight = float(self.settings["weight"])
        ways: dict[str, dict[str, Any]] = {
            "reward": {"in_reward": weight, "fade": FADE},
            "start": {"in_value": weight},
            "value": {"in_value": weight},
            "choice": {"in_choice": weight, "fade": FADE},
            "control": {"feedback": weight if self.human.model.any() else 0.0, "fade": FADE},
            "potential": {"as_potential": weight},
        }
        return super().recipe()._replace(**ways.get(self.settings["combination"], {}))

    def view(self, decision: Decision) -> View:
        combination = self.settings["combination"]
        guide = self.first_lesson if combination == "start" else None
        hints = (guide or self.human).scores(decision)
        extra = int(hints.argmax()) if combination == "action" else None
        cells, amounts = self.values.rows(decision, extra)
        if extra is not None:
            hints = np.append(hints, hints[extra])
        clue = hints * (self.settings["weight"] if combination == "feature" else 0.0)
        spare = np.full(len(cells), SPARE)
        return View(np.column_stack([cells, spare]), np.column_stack([amounts, clue]), hints)

    def scores(self, decision: Decision) -> np.ndarray:
        likings, options = super().scores(decision), len(decision.options)
        if self.recipe().feedback * self.strength > 0.5:  # H has the controls more often than not
            return self.human.scores(decision)
        if len(likings) > options:
            followed = self.human.scores(decision).argmax()
            likings[followed] = max(likings[followed], likings[-1])
        return likings[:options]

    def explore(self, decision: Decision, rng: np.random.Generator) -> int:
        row = super().explore(decision, rng)
        return row if row < len(decision.options) else int(self.human.scores(decision).argmax())

    def played(self, view: View, option: int) -> int:
        if self.settings["combination"] != "action":
            return option
        return steps.twin(self.values.weights, view, option, self.recipe())

    def observe(self, event: Event) -> None:
        self.human.observe(event)
        super().observe(event)
        if isinstance(event, Rewarded):
            self.strength = 1.0
        elif isinstance(event, Ended) and self.settings["combination"] == "start":
            self._start_from_lesson()

    def credit(self, press: Rewarded) -> list[tuple[Chose, float]]:
        return self.human.credit(press)

    def weights(self) -> None:
        return None

    def dump(self) -> dict[str, Any]:
        first = {"weights": self.first_lesson.model.tolist()} if self.first_lesson else None
        human = {"weights": self.human.model.tolist()}
        return super().dump() | {"human": human, "first lesson": first}

    def load(self, state: Mapping[str, Any]) -> None:
        super().load(state)
        self.human, first = (
            self._model(saved.part(state, "human")),
            saved.part(state, "first lesson"),
        )
        self.first_lesson = None if first is None else self._model(first)

    def _start_from_lesson(self) -> None:
        if not self.first_lesson and self.human.model.any():
            self.first_lesson, self.values = self._model(self.human.dump()), self.blank_values()

    def _model(self, state: Mapping[str, Any]) -> Tamer:
        model = Tamer(self.traits)
        model.model = saved.numbers(state, "weights", model.model.shape)
        return model
