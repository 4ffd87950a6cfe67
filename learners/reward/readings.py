"""Several readings of which move a press was for, one for each habit of timing."""

import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from learners.events import Chose, Rewarded
from learners.reward.credit import REMEMBERED

# A reading says that a press is for whatever was on show between so many seconds earlier.
DELAYS = np.array([(0.0, 0.4), (0.2, 0.8), (0.5, 1.1), (0.8, 1.6), (1.2, 2.4), (2.0, 3.6)])
LAST_LANDED = len(DELAYS)  # one more says that it is for the move that landed last
REFLEX = LAST_LANDED + 1  # and one that it answers the appearing of a move
READINGS = REFLEX + 1
REACTION, REACTION_SPREAD = 0.5, 0.35  # a log-normal reaction time: its median, and sigma
WATCHED = 10  # silence says something only this many moves before a press


def expected_readings(delay: tuple[float, float] | None) -> np.ndarray:
    """How likely each reading is before any press, in a game whose presses come this late."""
    odds = np.ones(READINGS)
    if delay is None:
        odds[LAST_LANDED] = READINGS
    else:
        odds[:LAST_LANDED] = np.where(DELAYS[:, 0] <= delay[0], READINGS, 1)
        odds[REFLEX] = 2 * READINGS
    return odds / odds.sum()


@dataclass(slots=True)
class Shown:
    """A move, on show from `chose.time` until the next one is."""

    chose: Chose
    rows: np.ndarray
    """What the learner measured of it."""
    habitual: bool = False
    """Whether the agent's taste of late would have chosen it. A log's moves are another's."""
    until: float = math.inf
    landed: bool = False
    watched: bool = False
    """Whether the trainer was there, so that even no press says something."""
    pressed: np.ndarray = field(default_factory=lambda: np.zeros((2, READINGS)))
    """Its share of the presses under each reading: with their signs, and without."""

    def press(self, value: float, shares: np.ndarray) -> None:
        self.pressed += np.sign(value) * shares, shares
        self.watched = True


def verdicts(pressed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From -1 to 1, and how fully it was given. A burst of presses is one judgement."""
    signed, total = pressed[..., 0, :], pressed[..., 1, :]
    return signed / np.maximum(total, 1), np.minimum(total, 1)


class Recent:
    """The moves that a press can still be for."""

    def __init__(self) -> None:
        self.moves: deque[Shown] = deque()

    def show(self, shown: Shown) -> Shown | None:
        """Add a move, and give back the one that is now too old for any press."""
        if self.moves:
            last = self.moves[-1]
            last.until = shown.chose.time
            if not (last.landed or last.watched):
                self.moves.pop()
        self.moves.append(shown)
        return self.moves.popleft() if len(self.moves) > REMEMBERED + 1 else None

    def press(self, press: Rewarded) -> None:
        credited = self.shares(press)
        for shown, shares in credited:
            shown.press(press.value, shares)
        if credited and not press.back:
            self.watch()

    def watch(self) -> None:
        """Take it that the trainer saw the last few moves, if they have pressed at all lately."""
        own = [shown for shown in self.moves if not shown.chose.by_person]
        if any(shown.pressed.any() for shown in reversed(own)):
            for shown in own[-WATCHED:]:
                shown.watched |= shown.landed

    def shares(self, press: Rewarded) -> list[tuple[Shown, np.ndarray]]:
        """The agent's moves that a press may be for, each with its share by reading."""
        shares = np.zeros((len(self.moves), READINGS))
        landed = [n for n, shown in enumerate(self.moves) if shown.landed]
        if press.back:
            shares[landed[::-1][press.back - 1 : press.back]] = 1.0
        elif self.moves:
            ago = press.time - np.array([(shown.chose.time, shown.until) for shown in self.moves])
            soonest, latest = DELAYS.T
            overlaps = np.minimum(ago[:, :1], latest) - np.maximum(ago[:, 1:], soonest)
            shares[:, :LAST_LANDED] = overlaps.clip(0) / (latest - soonest)
            shares[landed[-1:], LAST_LANDED] = 1.0
            shares[:, REFLEX] = _reflex(ago[:, 0])
        touched = [(self.moves[n], shares[n]) for n in np.flatnonzero(shares.any(axis=1))]
        return [(shown, share) for shown, share in touched if not shown.chose.by_person]


def _reflex(ago: np.ndarray) -> np.ndarray:
    """For moves that appeared so long ago, the chance that a press is the reaction to each."""
    surprise = (np.log(np.maximum(ago, 1e-3) / REACTION) / REACTION_SPREAD) ** 2 / 2
    odds = np.exp(surprise.min() - surprise)
    odds[odds < 0.01] = 0.0
    return odds / odds.sum()
