"""A simulated trainer: it hears a match's events, and presses the reward keys a little later."""

import heapq
import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from learners.decision import Decision
from learners.events import Chose, Ended, Event, Rewarded

Judge = Callable[[Decision], np.ndarray]  # what a trainer thinks each option is worth

BURST_GAP = 0.18  # seconds between the presses of a burst, as in real logs


@dataclass(frozen=True)
class Manner:
    """How a trainer turns an opinion into presses."""

    bands: tuple[float, ...]
    """Limits on how far a move falls short of the best, rising."""
    praise: tuple[float, ...]
    """The chance that a reaction is positive, within each band and past the last."""
    reacts: float = 1.0
    """The share of moves that get a reaction."""
    delay: tuple[float, float] = (0.2, 0.8)
    """Seconds until the reaction, at least and at most. Below 0, it foresees a landing."""
    from_landing: bool = False
    """Whether the delay runs from when a move lands, not from when it is shown."""
    burst: float = 1.0
    """Presses in a reaction, on average."""
    rest: float = 0.0
    """The least seconds from one reaction to the next."""
    hammers: int = 0
    """Extra negative presses when a game is lost."""
    keys: tuple[int, ...] = (1, -1)
    """The keys that it uses. It stays silent in place of the other."""


class Trainer:
    """A `Listener` for one seat. Whoever runs the clock takes its presses with `due`."""

    def __init__(self, judge: Judge, manner: Manner, rng: np.random.Generator, pace: float) -> None:
        self.judge, self.manner, self.rng, self.pace = judge, manner, rng, pace
        self._coming: list[tuple[float, int, int]] = []
        self._rested = -math.inf

    def __call__(self, event: Event) -> None:
        match event:
            case Chose(option=int(option), by_person=False):
                self._react(event, option)
            case Ended(won=False):
                self._press(event.seat, event.time + BURST_GAP, -1, self.manner.hammers)

    def due(self, now: float) -> Iterator[Rewarded]:
        """The presses before `now` that have not been taken yet, in order."""
        while self._coming and self._coming[0][0] < now:
            time, seat, value = heapq.heappop(self._coming)
            yield Rewarded(seat, time, value)

    def _react(self, chose: Chose, option: int) -> None:
        manner, rng = self.manner, self.rng
        time = chose.time + self.pace * manner.from_landing + rng.uniform(*manner.delay)
        if time < self._rested or rng.random() >= manner.reacts:
            return
        worth = self.judge(chose.decision)
        band = bisect_left(manner.bands, worth.max() - worth[option] - 1e-9)
        value = 1 if rng.random() < manner.praise[band] else -1
        if value in manner.keys:
            self._press(chose.seat, time, value, rng.geometric(1 / manner.burst))
            self._rested = time + manner.rest

    def _press(self, seat: int, time: float, value: int, count: int) -> None:
        for number in range(count):
            heapq.heappush(self._coming, (time + number * BURST_GAP, seat, value))
