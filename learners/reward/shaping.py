"""Policy Shaping (Griffith and others): a press says that a move is right or wrong."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from learners import saved
from learners.decision import FEW_STATES, Decision, Traits
from learners.events import Chose, Ended, Event, Moved, Rewarded
from learners.kernels import jitable
from learners.knob import Knob
from learners.practice.bayesian import COUNT, PRIOR, believe, log_chances
from learners.practice.polymath import Traveller
from learners.reward.credit import Timeline

LABELS = len(PRIOR)  # the column after an option's beliefs: positive minus negative labels
TRUST = {0.6: "A little", 0.8: "Mostly", 0.95: "Almost always"}


@jitable
def shaped(beliefs: np.ndarray, consistency: float, out: np.ndarray) -> None:
    """Each option's chance: Bayesian Q-learning's times C^D / (C^D + (1 - C)^D), normalised."""
    log_chances(beliefs, out)
    evidence, most, total = math.log(consistency / (1 - consistency)), -math.inf, 0.0
    for option in range(len(beliefs)):
        out[option] += min(evidence * beliefs[option, LABELS], 0.0)  # logs cannot overflow
        most = max(most, out[option])
    for option in range(len(beliefs)):
        odds = math.exp(-abs(evidence * beliefs[option, LABELS]))
        out[option] = math.exp(out[option] - most) / (1 + odds)
        total += out[option]
    for option in range(len(beliefs)):
        out[option] /= total


@jitable
def draw(chances: np.ndarray, rng: np.random.Generator) -> int:
    left = rng.random()
    for option in range(len(chances)):
        left -= chances[option]
        if left < 0:
            return option
    return len(chances) - 1


class PolicyShaping(Traveller):
    title = "Right or wrong"
    summary = "Takes each press as a vote on a move, and weighs the votes against its own practice."
    details = (
        "Policy Shaping (Griffith and others, 2013; Sahni and others, 2016): the chance that a "
        "move is optimal, given its labels and the trainer's consistency C, multiplies the policy "
        "of Bayesian Q-learning."
    )
    needs = frozenset({FEW_STATES})
    learns_alone = True
    knobs = (Knob("consistency", "Trusts you", TRUST, 0.8, {c: f"C = {c}" for c in TRUST}),)

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.timeline = Timeline(traits.delay)
        self.table: dict[str, np.ndarray] = {}
        self._last: tuple[np.ndarray, int] | None = None

    def beliefs(self, decision: Decision) -> np.ndarray:
        options = len(decision.options)
        known = self.table.get(decision.key, np.empty(0))
        return known if len(known) == options else np.tile((*PRIOR, 0.0), (options, 1))

    def scores(self, decision: Decision) -> np.ndarray:
        chances = np.zeros(len(decision.options))
        shaped(self.beliefs(decision), self.settings["consistency"], chances)
        return chances

    def explore(self, decision: Decision, rng: np.random.Generator) -> int:
        return draw(self.scores(decision), rng)

    def sureness(self, decision: Decision) -> float:
        chances = self.scores(decision)
        return float(chances.max() * len(chances) - 1) / max(len(chances) - 1, 1)

    def observe(self, event: Event) -> None:
        super().observe(event)
        self.timeline.observe(event)
        match event:
            case Rewarded():
                for chose, share in self.credit(event):
                    self._kept(chose.decision)[chose.option, LABELS] += share * event.value
            case Chose() if self._last:  # before any second choice can withdraw this one
                believe(*self._last, event.reward, self.beliefs(event.decision), False)
                self._last = None
            case Moved(chose=chose) if chose.option is not None:
                self._last = self._kept(chose.decision), chose.option
            case Ended():
                if self._last and event.won is not None:
                    believe(*self._last, event.reward, self._last[0], True)
                self._last = None

    def credit(self, press: Rewarded) -> list[tuple[Chose, float]]:
        return self.timeline.credit(press)

    def dump(self) -> dict[str, Any]:
        return super().dump() | {"table": {key: rows.tolist() for key, rows in self.table.items()}}

    def load(self, state: Mapping[str, Any]) -> None:
        super().load(state)
        self.table, self._last = saved.table(state, "table", (saved.ANY, LABELS + 1)), None
        if any((rows[:, COUNT:LABELS] < PRIOR[COUNT:]).any() for rows in self.table.values()):
            raise ValueError("its beliefs hold less evidence than it was born with")

    def _kept(self, decision: Decision) -> np.ndarray:
        self.table[decision.key] = beliefs = self.beliefs(decision)
        return beliefs
