"""The built-in walkers."""

import numpy as np

from game.definition import Bot
from game.gridworld.habits import RICH_FEATURES
from learners.decision import EXPERT, RICH, Decision
from learners.policy import Policy, Weighted


class Whimsical(Policy):
    """Weighs a few of the clones' features, and plays each move with its softmax chance."""

    def __init__(self, **likes: float) -> None:
        self._weights = np.array([likes.pop(feature.name, 0.0) for feature in RICH_FEATURES])
        assert not likes, f"unknown features: {likes}"

    def scores(self, decision: Decision) -> np.ndarray:
        return decision.features(RICH) @ self._weights

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        scores = self.scores(decision)
        return int((scores + rng.gumbel(size=len(scores))).argmax())


BOTS = {
    "wanderer": Bot(
        "Wanderer",
        "Has no idea where the goal is, but likes new ground.",
        lambda: Whimsical(stays=-8, falls=-8, revisits=-3, returns=-2, repeats=1),
    ),
    "rambler": Bot(
        "Rambler",
        "Knows roughly where it is going, and takes a wrong turn now and then.",
        lambda: Whimsical(stays=-8, falls=-12, returns=-1, shortest=2.5, repeats=1),
    ),
    "solver": Bot(
        "Solver", "Always takes a shortest safe way.", lambda: Weighted(EXPERT, np.ones(1))
    ),
}
