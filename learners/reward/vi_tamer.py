"""VI-TAMER (Knox and Stone): learn the trainer's reward as TAMER does, then plan to collect it."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np

from learners import saved
from learners.decision import MODEL, Decision, Traits
from learners.events import Chose, Event, Rewarded
from learners.knob import Knob
from learners.model import Model, ModelDecision, value_iteration
from learners.policy import best_options
from learners.practice.polymath import Traveller
from learners.reward.credit import Timeline

STEP = 0.2
BIAS = 0.1  # the height of the one feature that every state and move shares
NARROWNESS = 4.0  # a bump is exp(-4 d^2) high at distance d
MOST_SWEEPS, FEWEST_SWEEPS = 1000, 40
STATES_SWEPT = 270_000  # a plan: this many take about 2 ms
NOTICEABLE = 0.05  # the reward that one move of a loop must promise
DISCOUNTS = {0.0: "Not at all", 0.7: "A little", 0.9: "Far", 0.99: "Very far", 1.0: "For ever"}


def undiscounted(model: Model, rewards: np.ndarray, horizon: int) -> np.ndarray:
    """The continuing plan with no discount, over so many moves.

    These values never settle, so sweeps in place would favour states by the order of the sweep.
    """
    worth = rewards
    for _ in range(horizon):
        values = worth.max(axis=1)
        values[model.ends] = values[model.start]
        worth = rewards + model.expected(values)
    return worth


class ViTamer(Traveller):
    title = "The planner"
    summary = "Plans a route that collects as much of your praise as it can, even by circling."
    details = (
        "VI-TAMER (Knox and Stone, 2012): value iteration over the known moves, with TAMER's "
        "model of human reward as the reward. The continuing version joins each end to the start."
    )
    needs = frozenset({MODEL})
    knobs = (
        Knob(
            "discount", "Looks ahead", DISCOUNTS, 0.99, {n: f"Discount {n:g}." for n in DISCOUNTS}
        ),
        Knob(
            "continuing",
            "The goal",
            {False: "Ends the game", True: "Leads to the start"},
            True,
            {
                False: "Episodic: praise stops at the goal, so it may never want to get there.",
                True: "Continuing: finishing is the way to more praise.",
            },
        ),
    )

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.timeline = Timeline(traits.delay)
        self.bumps: dict[str, np.ndarray] = {}
        """What the bumps add up to in each state, by option. It outlasts a change of the world."""
        self.bias = 0.0
        self._model: Model | None = None
        self._plan: tuple[object, np.ndarray] | None = None

    def scores(self, decision: Decision) -> np.ndarray:
        decision = cast(ModelDecision, decision)
        return self.plan(decision.model)[decision.state]

    def explore(self, decision: Decision, rng: np.random.Generator) -> int:
        return int(rng.choice(best_options(self.scores(decision))))

    def rewards(self, model: Model) -> np.ndarray:
        """The reward that it expects from its trainer, by state and option."""
        rewards = np.zeros(model.shape)
        if keys := [key for key in self.bumps if self._knows(model, key)]:
            rewards[[model.numbers[key] for key in keys]] = [self.bumps[key] for key in keys]
        return rewards + BIAS * self.bias

    def plan(self, model: Model) -> np.ndarray:
        """Made from scratch, so that a saved agent plays exactly as it did in its lesson."""
        discount, continuing = self.settings["discount"], self.settings["continuing"]
        if not self._plan or self._plan[0] != (model, discount, continuing):
            sweeps = min(max(STATES_SWEPT // model.shape[0], FEWEST_SWEEPS), MOST_SWEEPS)
            rewards = self.rewards(model)
            if continuing and discount == 1:
                worth = undiscounted(model, rewards, sweeps // 8)
            else:
                worth = value_iteration(
                    model, rewards, discount, sweeps=sweeps, continuing=continuing
                )
            self._plan = (model, discount, continuing), worth
        return self._plan[1]

    def observe(self, event: Event) -> None:
        super().observe(event)
        if isinstance(event, Chose):
            self._model = cast(ModelDecision, event.decision).model
        for step in self.timeline.observe(event):
            if step.chose.option is not None:
                self.update(cast(ModelDecision, step.chose.decision), step.chose.option, step.label)

    def update(self, decision: ModelDecision, option: int, label: float) -> None:
        """One step of gradient descent on a bump for each state, applied to what they add up to."""
        model = decision.model
        error = label - self._kept(model, decision.state)[option] - BIAS * self.bias
        distances = ((model.places - model.places[decision.state]) ** 2).sum(axis=1)
        near = np.flatnonzero(distances <= 1)  # any further, a bump is under 0.001
        places = model.places[near]
        heights = np.exp(-NARROWNESS * ((places[:, None] - places) ** 2).sum(axis=2))
        changes = STEP * error * heights @ np.exp(-NARROWNESS * distances[near])
        for state, change in zip(near.tolist(), changes, strict=True):
            self._kept(model, state)[option] += change
        self.bias += STEP * error * BIAS
        self._plan = None

    def circuit(self, model: Model) -> list[int]:
        """The states of a loop that it means to walk for the praise; empty if there is none.

        Equal blame does not break it: praise now and blame later is a gain under any discount.
        """
        choices = self.plan(model).argmax(axis=1)
        route = model.route(choices.__getitem__, model.start)
        loop = route[route.index(route[-1]) : -1]
        return loop if loop and self.rewards(model)[loop, choices[loop]].max() > NOTICEABLE else []

    def remark(self) -> str:
        if not (self._model and (loop := self.circuit(self._model))):
            return ""
        what = "staying where it is" if len(loop) == 1 else f"a loop of {len(loop)} moves"
        return f"It hopes that {what} earns praise for ever. Press Bad twice for each wrong move."

    def credit(self, press: Rewarded) -> list[tuple[Chose, float]]:
        return self.timeline.credit(press)

    def dump(self) -> dict[str, Any]:
        bumps = {key: row.tolist() for key, row in self.bumps.items()}
        return super().dump() | {"bumps": bumps, "bias": float(self.bias)}

    def load(self, state: Mapping[str, Any]) -> None:
        super().load(state)
        self.bumps = saved.table(state, "bumps", (saved.ANY,))
        self.bias, self._plan = saved.numbers(state, "bias"), None

    def _knows(self, model: Model, key: str) -> bool:
        return key in model.numbers and len(self.bumps.get(key, ())) == model.shape[1]

    def _kept(self, model: Model, state: int) -> np.ndarray:
        if not self._knows(model, key := model.keys[state]):
            self.bumps[key] = np.zeros(model.shape[1])
        return self.bumps[key]
