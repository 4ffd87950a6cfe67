"""The general clone: one method for every game."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

import numpy as np

from learners.decision import RICH, Decision, Traits
from learners.events import Event
from learners.imitation.choices import Choices
from learners.imitation.network import Network
from learners.imitation.training import Schedule, train
from learners.learner import Example, Imitator, Progress, unwatched
from learners.policy import OWN_LEVEL


class Clone(Imitator):
    title = "Clone"
    summary = "Plays as its owner does, at any strength."
    details = "A softmax over options, each scored by a small network, fitted by likelihood."
    needs = frozenset({RICH})
    takes_presses = False
    has_dial = True
    fewest_examples = 100

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.skill: float = OWN_LEVEL
        self.pace: float | None = None
        self.network = Network.blank(
            np.zeros((1, len(traits.features[RICH])), np.float32), np.random.default_rng(0)
        )

    def fit(self, examples: Iterable[Example], progress: Progress = unwatched) -> None:
        rng, tables, picks, times = np.random.default_rng(0), [], [], []
        for example in examples:
            if example.option is not None:
                tables.append(example.decision.features(RICH))
                picks.append(example.option)
                times += [example.seconds] if example.seconds else []
        choices = Choices.of(tables, picks)
        start = Network.blank(choices.rows, rng)
        self.network = train(start, choices, Schedule(4, 300, 0.01, 1), rng, progress)
        self.pace = float(np.mean(times)) if times and self.traits.self_paced else None

    def scores(self, decision: Decision) -> np.ndarray:
        scores = self.network.scores(decision.features(RICH)).astype(float)
        return scores - np.logaddexp.reduce(scores)

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        scores = self.scores(decision) * 2 ** (self.skill / OWN_LEVEL - 0.5)
        return int((scores + rng.gumbel(size=len(scores))).argmax())

    def seconds(self, decision: Decision, option: int, rng: np.random.Generator) -> float | None:
        return self.pace and self.pace * 2 ** (1 - self.skill / OWN_LEVEL)

    def at_skill(self, skill: float) -> "Clone":
        turned = copy(self)
        turned.skill = skill
        return turned

    def observe(self, event: Event) -> None:
        """It learns from logs alone."""

    def dump(self) -> dict[str, Any]:
        return {"network": self.network.dump(), "pace": self.pace}

    def load(self, state: Mapping[str, Any]) -> None:
        self.network = Network.load(state["network"], len(self.traits.features[RICH]))
        self.pace = state["pace"]
