"""A person's style: how their moves differ from the expert's in the same positions.

Going by the expert cancels much of what comes from the positions, and not from the person.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from learners.decision import EXPERT, RICH, Feature
from learners.learner import Example, Opinion
from learners.policy import best_options

SURE = 3.0  # standard errors; many features are compared at once
NOTICED = 2.0


@dataclass(frozen=True)
class Style:
    """One number for each RICH feature that can be said in words."""

    words: Sequence[str]
    leanings: np.ndarray
    errors: np.ndarray
    """The standard error of each leaning."""
    units: np.ndarray
    """How much each feature varies from one move to the next."""

    @classmethod
    def of(cls, examples: Sequence[Example], features: Sequence[Feature]) -> "Style":
        worded = [n for n, feature in enumerate(features) if feature.words]
        gaps = np.array([_gap(e)[worded] for e in examples if e.option is not None])
        units = np.sqrt((gaps**2).mean(axis=0)) + 1e-9
        words = [features[n].words for n in worded]
        return cls(words, gaps.mean(axis=0), units / len(gaps) ** 0.5, units)

    @classmethod
    def pooled(cls, styles: Sequence["Style"]) -> "Style":
        """Their average, in which each counts equally."""
        leanings, units = np.mean([(style.leanings, style.units) for style in styles], axis=0)
        errors = np.linalg.norm([style.errors for style in styles], axis=0) / len(styles)
        return cls(styles[0].words, leanings, errors, units)

    def against(self, others: Sequence["Style"]) -> "Style":
        """How it differs from the average of other styles."""
        theirs = Style.pooled(others)
        errors, units = np.hypot(self.errors, theirs.errors), (self.units + theirs.units) / 2
        return Style(self.words, self.leanings - theirs.leanings, errors, units)

    def opinions(self) -> list[Opinion]:
        """The leanings that are more than chance, strongest first."""
        sizes, evidence = self.leanings / self.units, abs(self.leanings) / self.errors
        return [
            Opinion(self.words[n], float(sizes[n] / abs(sizes).max()), bool(evidence[n] > SURE))
            for n in np.argsort(-abs(sizes), kind="stable")
            if evidence[n] > NOTICED
        ]


def _gap(example: Example) -> np.ndarray:
    rows = example.decision.features(RICH)
    best = best_options(example.decision.features(EXPERT)[:, 0])
    return rows[example.option] - rows[best].sum(axis=0) / len(best)
