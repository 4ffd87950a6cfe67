"""Sklar's trainee: a small network from a rider's sensors to left, straight on or right."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from learners.decision import Decision, Traits
from learners.events import Event
from learners.learner import Example, Imitator, Progress, unwatched

SENSORS = "sensors"  # the same readings in every option's row; options keep one order
HIDDEN, ACTIONS = 5, 3
RATE = 0.5
MOST_PASSES = 60
MOST_SHOWN = 300_000  # moves in all passes together, so that a long log takes fewer passes
GLANCE = 32  # moves predicted at once while looking for the next mistake


class SensorNetwork(Imitator):
    title = "The 1999 network"
    summary = "Copies your turns from eight distance sensors, and sees nothing else."
    details = (
        "Sklar, Blair, Funes and Pollack (1999): an 8-5-3 network replays the logs, and is "
        "corrected by back-propagation whenever its prediction differs from the logged move."
    )
    needs = frozenset({SENSORS})
    takes_presses = False
    fewest_examples = 20

    def __init__(self, traits: Traits, **settings: Any) -> None:
        super().__init__(traits, **settings)
        rng = np.random.default_rng(0)
        # The last row of each layer is its bias.
        self.lower = rng.uniform(-1, 1, (len(traits.features[SENSORS]) + 1, HIDDEN))
        self.upper = rng.uniform(-1, 1, (HIDDEN + 1, ACTIONS))

    def scores(self, decision: Decision) -> np.ndarray:
        """Any option beyond the network's three comes last."""
        scores = np.zeros(len(decision.options))
        scores[:ACTIONS] = self._forward(decision.features(SENSORS)[0])[1]
        return scores

    def fit(self, examples: Iterable[Example], progress: Progress = unwatched) -> None:
        usable = [
            (example.decision.features(SENSORS)[0], example.option)
            for example in examples
            if example.option in range(ACTIONS)
        ]
        if not usable:
            return
        readings, actions = map(np.array, zip(*usable, strict=True))
        passes = min(MOST_PASSES, MOST_SHOWN // len(actions) + 1)
        fewest, best = len(actions) + 1, self.dump()
        for done in range(passes):
            self._replay(readings, actions)
            # Learning from mistakes alone never settles on noisy play, so keep the best pass.
            if (wrong := len(self._mistakes(readings, actions))) < fewest:
                fewest, best = wrong, self.dump()
            progress((done + 1) / passes)
        self.load(best)

    def observe(self, event: Event) -> None:
        """It learns from logs alone."""

    def dump(self) -> dict[str, Any]:
        return {"lower": self.lower.tolist(), "upper": self.upper.tolist()}

    def load(self, state: Mapping[str, Any]) -> None:
        self.lower = np.array(state["lower"], float).reshape(self.lower.shape)
        self.upper = np.array(state["upper"], float).reshape(self.upper.shape)
        if not (abs(np.append(self.lower, self.upper)) < 1e6).all():
            raise ValueError("the network's numbers are out of range")

    def _replay(self, readings: np.ndarray, actions: np.ndarray) -> None:
        """One pass in the order of play, with a correction at each wrong prediction."""
        move = 0
        while move < len(actions):
            coming = slice(move, move + GLANCE)
            if len(wrong := self._mistakes(readings[coming], actions[coming])):
                move += wrong[0]
                self._correct(readings[move], actions[move])
            move += 1 if len(wrong) else GLANCE

    def _mistakes(self, readings: np.ndarray, actions: np.ndarray) -> np.ndarray:
        return np.flatnonzero(self._forward(readings)[1].argmax(axis=1) != actions)

    def _forward(self, readings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = np.tanh(readings @ self.lower[:-1] + self.lower[-1])
        return hidden, (1 + np.tanh((hidden @ self.upper[:-1] + self.upper[-1]) / 2)) / 2

    def _correct(self, reading: np.ndarray, action: int) -> None:
        hidden, outputs = self._forward(reading)
        at_outputs = ((np.arange(ACTIONS) == action) - outputs) * outputs * (1 - outputs)
        at_hidden = self.upper[:-1] @ at_outputs * (1 - hidden**2)
        self.upper += RATE * np.outer(np.append(hidden, 1), at_outputs)
        self.lower += RATE * np.outer(np.append(reading, 1), at_hidden)
