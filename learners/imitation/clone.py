"""The general clone: one method and one dial for every game."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import astuple
from typing import Any

import numpy as np

from learners.decision import EXPERT, RICH, Decision, Traits
from learners.events import Event
from learners.imitation.choices import Choices
from learners.imitation.dial import Dial, regrets, slowness
from learners.imitation.gathering import Gathered, gather
from learners.imitation.network import Network
from learners.imitation.pace import Pace
from learners.imitation.prior import Prior
from learners.imitation.style import Style
from learners.imitation.training import Schedule, train
from learners.learner import Example, Imitator, Opinion, Progress, unwatched
from learners.policy import OWN_LEVEL

FROM_NOTHING = Schedule(
    passes=2, fewest_steps=400, rate=0.01, pull=50, batch=256, haste=5, slips=0.02
)
FROM_PRIOR = Schedule(
    passes=3, fewest_steps=30, rate=0.002, pull=300, batch=96, haste=8, dropout=0.25
)
FEWEST_TIMED = 10  # moves
GREATEST_DEED = 2  # or the nudges of a wild drop would add up, and make it likely


class Clone(Imitator):
    title = "Clone"
    summary = "Plays as its owner does, at any strength."
    details = (
        "A softmax over the options, each scored by a small network that is fitted by likelihood. "
        "The dial flattens the chances, or tilts them toward the expert's values."
    )
    needs = frozenset({RICH, EXPERT})
    takes_presses = False
    has_dial = True
    fewest_examples = 100

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        self.width = len(traits.features[RICH])
        self.deeds = [n for n, feature in enumerate(traits.features[RICH]) if feature.deed]
        self.prior: Prior | None = None
        self.of_late = True
        """Whether its level and pace are its owner's latest. People change; a group does not."""
        self.network = Network.blank(np.zeros((1, self.width)), np.random.default_rng(0))
        self.dial, self.skill = Dial(nudges=[0.0] * len(self.deeds)), float(OWN_LEVEL)
        self.level = float(OWN_LEVEL)
        """Where it plays when set to 50. A band of a ladder may be moved off its own level."""
        self.pace: Pace | None = None
        self.habits: list[Opinion] = []

    def fit(self, examples: Iterable[Example], progress: Progress = unwatched) -> None:
        gathered = self.gathered(examples)
        self.learn(gathered.choices, progress)
        sample, features = gathered.sample, self.traits.features[RICH]
        timed = [example for example in sample if example.seconds is not None]
        if self.traits.self_paced and len(timed) >= FEWEST_TIMED:
            rows = np.array([e.decision.features(RICH)[e.option] for e in timed])
            self.pace = Pace.fitted(rows, np.array([e.seconds for e in timed]))
        played = self._judged([e.decision for e in sample], [e.option or 0 for e in sample])
        kinship = self.prior.kinship(gathered.choices) if self.prior else 0
        self.dial = Dial.anchored(played, [features[n].wild for n in self.deeds], kinship)
        self.habits = Style.of(sample, features).opinions()

    def gathered(self, examples: Iterable[Example]) -> Gathered:
        guide = self.prior.network if self.prior else self.network
        return gather(examples, guide, np.random.default_rng(0), self.of_late)

    def learn(self, choices: Choices, progress: Progress = unwatched) -> None:
        """Fit the network afresh."""
        rng = np.random.default_rng(0)
        if self.prior:
            start, schedule = self.prior.suited(choices), FROM_PRIOR
        else:
            start, schedule = Network.blank(choices.rows, rng), FROM_NOTHING
        self.network = train(start, choices, schedule, rng, progress)

    def calibrate(self, met: Sequence[Decision]) -> None:
        """Space the dial's steps by the positions that it met in matches."""
        self.dial = self.dial.spaced(self._judged(met, [0] * len(met)))

    def scores(self, decision: Decision) -> np.ndarray:
        """The log of each option's chance of being its owner's move, were they of this skill."""
        beyond = self._setting > OWN_LEVEL
        return _logs(self.dial.expected(self._table(decision, beyond), self._setting))

    def odds(self, decision: Decision) -> np.ndarray:
        """The log of each option's chance of being played in a match."""
        tilted = self.dial.tilt(self._setting) > 0
        return _logs(self.dial.played(self._table(decision, tilted), self._setting))

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        odds = self.odds(decision)
        return int((odds + rng.gumbel(size=len(odds))).argmax())

    def sureness(self, decision: Decision) -> float:
        return float(np.exp(self.scores(decision).max()))

    def seconds(self, decision: Decision, option: int, rng: np.random.Generator) -> float | None:
        if self.pace is None:
            return None
        return self.pace.seconds(decision.features(RICH)[option], rng) * slowness(self._setting)

    def at_skill(self, skill: float) -> "Clone":
        turned = copy(self)
        turned.skill = skill
        return turned

    def observe(self, event: Event) -> None:
        """It learns from logs alone."""

    def opinions(self) -> list[Opinion]:
        return self.habits

    def dump(self) -> dict[str, Any]:
        return {
            "network": self.network.dump(),
            "dial": self.dial.dump(),
            "level": self.level,
            "pace": self.pace.dump() if self.pace else None,
            "habits": [list(astuple(habit)) for habit in self.habits],
        }

    def load(self, state: Mapping[str, Any]) -> None:
        self.network = Network.load(state["network"], self.width)
        self.dial = Dial.load(state["dial"], len(self.deeds))
        self.level = float(state["level"])
        if not 0 < self.level < 100:
            raise ValueError("the clone's level is out of range")
        self.pace = Pace.load(state["pace"], self.width) if state["pace"] is not None else None
        known = {feature.words for feature in self.traits.features[RICH]}
        self.habits = [
            Opinion(words, float(liking), bool(sure))
            for words, liking, sure in state["habits"]
            if words in known and abs(liking) <= 1
        ]

    @property
    def _setting(self) -> float:
        return float(np.interp(self.skill, (0, OWN_LEVEL, 100), (0, self.level, 100)))

    def _judged(self, decisions: Sequence[Decision], picks: Sequence[int]) -> Choices:
        return Choices.of([self._table(decision, True) for decision in decisions], picks)

    def _table(self, decision: Decision, with_expert: bool) -> np.ndarray:
        """What the dial goes by. The expert's search is slow, and often has no say."""
        rows = decision.features(RICH)
        regret = regrets(decision) if with_expert else np.zeros(len(rows))
        deeds = rows[:, self.deeds].clip(-GREATEST_DEED, GREATEST_DEED)
        return np.column_stack([self.network.scores(rows), regret, deeds])


def _logs(scores: np.ndarray) -> np.ndarray:
    return scores - np.logaddexp.reduce(scores)
