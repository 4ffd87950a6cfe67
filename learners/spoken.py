"""The features that can be said in words, side by side: PLAIN, then any QUIRKS."""

import numpy as np

from learners.decision import PLAIN, QUIRKS, Decision, Traits
from learners.learner import Opinion

WORTH_SAYING = 0.15  # the weakest liking that is mentioned


class Spoken:
    def __init__(self, traits: Traits) -> None:
        self.sets = [name for name in (PLAIN, QUIRKS) if name in traits.features]
        self.words = [feature.words for name in self.sets for feature in traits.features[name]]
        self.plain = len(traits.features[PLAIN])

    def features(self, decision: Decision) -> np.ndarray:
        return np.concatenate([decision.features(name) for name in self.sets], axis=1)

    def by_set(self, weights: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(self.sets, np.split(weights, [self.plain]), strict=False))

    def opinions(self, likings: np.ndarray, sure: np.ndarray) -> list[Opinion]:
        """The sure ones first, and then the strongest."""
        opinions = map(Opinion, self.words, likings.tolist(), sure.tolist())
        said = (opinion for opinion in opinions if abs(opinion.liking) >= WORTH_SAYING)
        return sorted(said, key=lambda opinion: (not opinion.sure, -abs(opinion.liking)))
