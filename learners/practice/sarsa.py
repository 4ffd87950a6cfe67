"""SARSA(lambda) and Q-learning: learning from the game's own score, with no trainer."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from learners import saved
from learners.decision import MODEL, PLAIN, Decision, Traits
from learners.events import Chose, Ended, Event, Moved
from learners.knob import Knob
from learners.learner import Opinion
from learners.practice import steps
from learners.practice.polymath import Traveller
from learners.practice.steps import Recipe, Trail, View
from learners.practice.values import Linear, Table

RATE = 0.3
CURIOSITY = Knob(
    "curiosity",
    "Tries new things",
    {0.0: "Never", 0.1: "Now and then", 0.3: "Often"},
    0.1,
)
DISCOUNT = Knob(
    "discount",
    "Looks ahead",
    {0.7: "A little", 0.9: "Far", 0.99: "Very far"},
    0.9,
    {n: f"A reward one move later is worth {n:.0%} as much." for n in (0.7, 0.9, 0.99)},
)
TRACE = Knob("trace", "Shares credit with", {0.0: "The last move", 0.8: "Recent moves"}, 0.8)


class Sarsa(Traveller):
    title = "Trial and error"
    summary = "Needs no teacher: it practises, and learns from the game's own score."
    details = (
        "SARSA(λ) (Rummery and Niranjan, 1994) with epsilon-greedy choice: a table where the "
        "states can be listed, and elsewhere a linear function of the game's plain features."
    )
    knobs: ClassVar[tuple[Knob, ...]] = (CURIOSITY, DISCOUNT, TRACE)
    takes_presses = False
    learns_alone = True
    noise = 0.0

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.values = self.blank_values()
        shape = steps.TRAIL_LENGTH, self.values.width + 1
        self.trail = Trail(np.zeros(shape, np.int64), np.zeros(shape), np.zeros(shape[0]))
        self.strength = 1.0
        """What fading has left of a guide's weight."""
        self._last: tuple[View, int] | None = None
        self._earlier = 0

    def blank_values(self) -> Table | Linear:
        if MODEL in self.traits.abilities or PLAIN not in self.traits.features:
            return Table(self.noise, self.settings.get("seed", 0))
        return Linear(len(self.traits.features[PLAIN]))

    def recipe(self) -> Recipe:
        caution, settings = self.values.caution, self.settings
        discount, trace = float(settings["discount"]), float(settings.get("trace", 0))
        return Recipe(RATE * caution, discount, settings["curiosity"] * caution, trace)

    def view(self, decision: Decision) -> View:
        cells, amounts = self.values.rows(decision)
        return View(cells, amounts, np.zeros(len(cells)))

    def scores(self, decision: Decision) -> np.ndarray:
        view, recipe = self.view(decision), self.recipe()
        rows = range(len(view.hints))
        likings = [steps.liking(self.values.weights, view, n, recipe, self.strength) for n in rows]
        return np.array(likings)

    def explore(self, decision: Decision, rng: np.random.Generator) -> int:
        view = self.view(decision)
        return steps.pick(self.values.weights, view, self.recipe(), self.strength, rng)

    def observe(self, event: Event) -> None:
        super().observe(event)
        # A choice can still be withdrawn, so it counts only once it has been played.
        if isinstance(event, Moved):
            self._follow(event.chose)
        elif isinstance(event, Ended):
            if self._last and event.won is not None:  # a game cut short says nothing of its end
                ending = steps.FINISHED if event.won else steps.FAILED
                self._learn(event.reward, self._last[0], ending)
            self._last, self._earlier = None, 0
            self.strength *= self.recipe().fade

    def played(self, view: View, option: int) -> int:
        """The row of a view that playing an option counts for."""
        return option

    def weights(self) -> Mapping[str, np.ndarray] | None:
        return {PLAIN: self.values.slopes} if isinstance(self.values, Linear) else None

    def opinions(self) -> list[Opinion]:
        if not isinstance(self.values, Linear):
            return []
        pulls = self.values.weights[1:-2]
        named = zip(self.traits.features[PLAIN], pulls, strict=True)
        found = [Opinion(f.words, w / abs(pulls).max(), False) for f, w in named if w and f.words]
        return sorted(found, key=lambda opinion: -abs(opinion.liking))

    def dump(self) -> dict[str, Any]:
        return super().dump() | {"values": self.values.dump(), "strength": self.strength}

    def load(self, state: Mapping[str, Any]) -> None:
        super().load(state)
        self.values.load(saved.part(state, "values"))
        self.strength = min(saved.numbers(state, "strength", least=0), 1.0)
        self._last, self._earlier = None, 0

    def _follow(self, chose: Chose) -> None:
        if chose.option is None:
            self._last, self._earlier = None, 0
            return
        self.values.notice(chose.decision)
        view = self.view(chose.decision)
        row = self.played(view, chose.option)
        self._learn(chose.reward, view, row)
        self._last = view, row

    def _learn(self, reward: float, after: View, next_row: int) -> None:
        if self._last:
            memory = self.values.weights, self.trail, self._earlier
            steps.learn(*memory, self.recipe(), self.strength, *self._last, reward, after, next_row)
            self._earlier += 1


class QLearning(Sarsa):
    title = "Bold trial and error"
    summary = "Practises alone, and values each move as if it would never slip afterwards."
    details = (
        "Q-learning (Watkins, 1989): SARSA's table or features, with one-step updates toward "
        "the best next option, not the one that was played."
    )
    knobs = (CURIOSITY, DISCOUNT)

    def recipe(self) -> Recipe:
        return super().recipe()._replace(off_policy=True)
