"""The skill dial: one path from a clone's own lapses to the expert's judgement.

A point on the path is a tilt. Up to 0 it sharpens the clone's chances, so that it makes fewer of
the mistakes that its owner makes. Above 0 it also marks options down by the expert's regret.

It goes by a table with a row for each option: its likeness, its regret, and then its deeds.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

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
# Where deeds hold it to its owner's ways, it is as sharp as can be. People also plan further than
# the network sees, so for an owner who is like them a little of the expert stands in for that.
PLANNING_TILT = 0.35
DEED_PULL = 10.0
WARINESS = 0.4  # taken off the nudge of a wild deed
SHARPEST = 1.5  # times the fitted scores; any more, and it would always play its likeliest move
LEAST_STEP = 0.15  # of tilt, for an owner with next to no regret
# The time that a move takes. Below 50 it hardly slows: of two that top out, the slower lasts.
SLOWNESS = 1.2, 1.1, 1.0, 0.8, 0.64
TILTS = np.concatenate([np.linspace(-2.8, 1, 20), np.linspace(1.5, 6, 10)])


def regrets(decision: Decision) -> np.ndarray:
    """On a log scale, so that one fatal option does not outweigh a whole game of small choices."""
    values = decision.features(EXPERT)[:, 0]
    return np.log1p(values.max() - values)


def _forces(tilt: float, skill: float) -> tuple[float, float]:
    """The weights of likeness and of regret."""
    return SHARPEST * math.exp(min(tilt, 0)) * max(skill / OWN_LEVEL, 1), math.expm1(max(tilt, 0))


def slowness(skill: float) -> float:
    return float(np.interp(skill, SKILLS, SLOWNESS))


@dataclass(frozen=True)
class Dial:
    tilts: Sequence[float] = (-1.4, -0.9, -0.3, 1.0, 4.0)
    """At each of SKILLS."""
    nudges: Sequence[float] = ()
    """Added to the likeness for each deed. Sharpening alone would drop the rarer ones."""

    def tilt(self, skill: float) -> float:
        return float(np.interp(skill, SKILLS, self.tilts))

    def played(self, table: np.ndarray, skill: float) -> np.ndarray:
        """The scores that a move is drawn by."""
        sharpness, caution = _forces(self.tilt(skill), skill)
        return sharpness * self._nudged(table, skill) - caution * table[:, 1]

    def expected(self, table: np.ndarray, skill: float) -> np.ndarray:
        """The scores that a move is predicted by. Up to 50 they are the fitted ones, untouched."""
        sharpness, caution = _forces(self.tilt(skill), skill)
        beyond = max(caution - _forces(self.tilt(OWN_LEVEL), OWN_LEVEL)[1], 0)
        return table[:, 0] - beyond / sharpness * table[:, 1]

    @classmethod
    def anchored(cls, owners: Choices, wild: Sequence[bool], kinship: float) -> "Dial":
        """With 50 where, in its owner's positions, it has their regret or else their deeds.

        `wild` is for each deed. `kinship` is how like people in general the owner is, from 0 to 1.
        """
        regret, deeds = owners.rows[:, 1], owners.rows[:, 2:]
        plain = cls(nudges=[0.0] * deeds.shape[1])
        own = plain._tilt_for(OWN_REGRET * regret[owners.chosen].mean(), owners, OWN_LEVEL)
        own = max(own, PLANNING_TILT * kinship) if deeds.size else own
        sharpness, caution = _forces(own, OWN_LEVEL)
        scores = sharpness * owners.rows[:, 0] - caution * regret
        nudges = owners.regressed(deeds, scores, DEED_PULL) / sharpness - WARINESS * np.array(wild)
        return cls([own] * len(SKILLS), nudges.round(4).tolist()).spaced(owners)

    def spaced(self, met: Choices) -> "Dial":
        """With the other steps spread round 50, going by the positions in `met`."""
        own = self.tilt(OWN_LEVEL)
        level, random = self._regrets(met, (own, -np.inf), OWN_LEVEL)
        aims = [level + share * (random - level) for share in TOWARD_RANDOM]
        aims += [level, *(level * share for share in REGRET_LEFT)]
        tilts = [self._tilt_for(aim, met, skill) for aim, skill in zip(aims, SKILLS, strict=True)]
        tilts[2] = own
        for step in (1, 0):
            tilts[step] = min(tilts[step], tilts[step + 1] - LEAST_STEP)
        for step in (3, 4):
            tilts[step] = max(tilts[step], tilts[step - 1] + LEAST_STEP)
        return replace(self, tilts=[round(tilt, 4) for tilt in tilts])

    def dump(self) -> dict[str, Any]:
        return {"tilts": list(self.tilts), "nudges": list(self.nudges)}

    @classmethod
    def load(cls, state: Mapping[str, Any], deeds: int) -> "Dial":
        tilts, nudges = ([float(each) for each in state[name]] for name in ("tilts", "nudges"))
        sane = all(abs(tilt) < 10 for tilt in tilts) and all(abs(each) < 1e4 for each in nudges)
        if (len(tilts), len(nudges)) != (len(SKILLS), deeds) or not sane:
            raise ValueError("the dial's settings are out of range")
        return cls(tilts, nudges)

    def _nudged(self, table: np.ndarray, skill: float) -> np.ndarray:
        """Flatter chances need less nudging: they make the rarer deeds common by themselves."""
        share = min(skill / OWN_LEVEL, 1)
        return table[:, 0] + table[:, 2:] @ np.array(self.nudges, table.dtype) * share

    def _regrets(self, choices: Choices, tilts: Iterable[float], skill: float) -> list[float]:
        """The mean regret of its moves at each tilt."""
        likeness, regret = self._nudged(choices.rows, skill), choices.rows[:, 1].copy()
        return [
            float(choices.chances(sharpness * likeness - caution * regret) @ regret) / len(choices)
            for sharpness, caution in (_forces(tilt, skill) for tilt in tilts)
        ]

    def _tilt_for(self, regret: float, choices: Choices, skill: float) -> float:
        falling = np.minimum.accumulate(self._regrets(choices, TILTS, skill))
        return float(np.interp(-regret, -falling, TILTS))
