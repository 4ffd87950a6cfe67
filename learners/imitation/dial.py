"""The skill dial: one path from a clone's own lapses to the expert's judgement.

A point on the path is a tilt. Up to 0 it sharpens the clone's chances, so that it makes fewer of
the mistakes that its owner makes. Above 0 it also marks options down by the expert's regret.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from learners.decision import EXPERT, Decision
from learners.imitation.choices import Choices
from learners.policy import OWN_LEVEL

SKILLS = 0, 25, OWN_LEVEL, 75, 100
# The regret that each step aims for, set by the matches of benchmarks/clone_dial.py.
TOWARD_RANDOM = 0.6, 0.18  # of the way from the owner's level to random play, at 0 and 25
REGRET_LEFT = 0.65, 0.02  # of the owner's, at 75 and 100
# A person's odd move is often part of a plan, and a clone's random one never is. So that a clone
# holds up by itself, at 50 it has a little less regret than its owner in the same positions.
OWN_REGRET = 0.97
SHARPEST = 1.5  # times the fitted scores; any more, and it would always play its likeliest move
LEAST_STEP = 0.15  # of tilt, for an owner with next to no regret
PACE_STEP = 0.8  # the time that a move takes, against the step below
TILTS = np.concatenate([np.linspace(-2.8, 1, 20), np.linspace(1.5, 6, 10)])


def regrets(decision: Decision) -> np.ndarray:
    """On a log scale, so that one fatal option does not outweigh a whole game of small choices."""
    values = decision.features(EXPERT)[:, 0]
    return np.log1p(values.max() - values)


def tilted(likeness: np.ndarray, regret: np.ndarray, tilt: float, skill: float) -> np.ndarray:
    sharpness = SHARPEST * np.exp(min(tilt, 0)) * max(skill / OWN_LEVEL, 1)
    return sharpness * likeness - np.expm1(max(tilt, 0)) * regret


def slowness(skill: float) -> float:
    return PACE_STEP ** ((skill - OWN_LEVEL) / 25)


@dataclass(frozen=True)
class Dial:
    tilts: Sequence[float] = (-1.4, -0.9, -0.3, 1.0, 4.0)
    """At each of SKILLS."""

    def tilt(self, skill: float) -> float:
        return float(np.interp(skill, SKILLS, self.tilts))

    def anchored(self, played: Choices) -> "Dial":
        """With 50 where the expert would regret the clone's moves as much as its owner's.

        A row of `played` is an option's likeness and its regret.
        """
        own = _tilt_for(OWN_REGRET * played.rows[played.chosen, 1].mean(), played, OWN_LEVEL)
        return Dial([own] * len(SKILLS)).spaced(played)

    def spaced(self, met: Choices) -> "Dial":
        """With the other steps spread round 50, going by the positions in `met`."""
        own = self.tilt(OWN_LEVEL)
        level, random = _regret(met, own, OWN_LEVEL), _regret(met, -np.inf, OWN_LEVEL)
        aims = [level + share * (random - level) for share in TOWARD_RANDOM]
        aims += [level, *(level * share for share in REGRET_LEFT)]
        tilts = [_tilt_for(aim, met, skill) for aim, skill in zip(aims, SKILLS, strict=True)]
        tilts[2] = own
        for step in (1, 0):
            tilts[step] = min(tilts[step], tilts[step + 1] - LEAST_STEP)
        for step in (3, 4):
            tilts[step] = max(tilts[step], tilts[step - 1] + LEAST_STEP)
        return Dial([round(tilt, 4) for tilt in tilts])

    @classmethod
    def load(cls, tilts: Sequence[float]) -> "Dial":
        if len(tilts) != len(SKILLS) or not all(abs(tilt) < 10 for tilt in tilts):
            raise ValueError("the dial's settings are out of range")
        return cls([float(tilt) for tilt in tilts])


def _regret(choices: Choices, tilt: float, skill: float) -> float:
    likeness, regret = choices.rows.T
    return float(choices.chances(tilted(likeness, regret, tilt, skill)) @ regret) / len(choices)


def _tilt_for(regret: float, choices: Choices, skill: float) -> float:
    falling = np.minimum.accumulate([_regret(choices, tilt, skill) for tilt in TILTS])
    return float(np.interp(-regret, -falling, TILTS))
