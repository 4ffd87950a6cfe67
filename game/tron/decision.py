"""A rider's choice of left, straight on or right."""

from functools import cached_property

import numpy as np

from game.tron import features
from game.tron.arena import WAYS
from game.tron.rules import Position, Rider
from game.tron.survey import Survey, survey
from learners.decision import Decision

BENDS = (-1, 0, 1, 2)  # quarter turns to the right; turning back is for the first move only


class Turn(Decision):
    """The options are letters of WAYS, always in the order left, straight on, right."""

    def __init__(self, position: Position, seat: int) -> None:
        super().__init__()
        self.position, self.seat, self.rider = position, seat, position.riders[seat]
        self.bends = BENDS[: 3 if self.rider.moves else 4]
        self.ways = [(self.rider.way + bend) % 4 for bend in self.bends]

    @property
    def options(self) -> list[str]:
        return [WAYS[way] for way in self.ways]

    @property
    def key(self) -> str:
        """The rider's own view, so equal keys have the same turns, whichever way it is heading."""
        return features.local_view(self)

    def measure(self, name: str) -> np.ndarray:
        return features.MEASURES[name](self)

    @cached_property
    def seen(self) -> Survey:
        return survey(self.position, self.seat, self.ways)

    @cached_property
    def targets(self) -> list[int]:
        """The cell that each option leads to."""
        return [self.position.arena.step(self.rider.cell, way) for way in self.ways]

    @cached_property
    def rivals(self) -> list[int]:
        """The cells of the other living riders, nearest first."""
        return [rider.cell for rider in self._others if not rider.crashed] or [self.rival.cell]

    @property
    def rival(self) -> Rider:
        """The nearest one."""
        return self._others[0]

    @cached_property
    def _others(self) -> list[Rider]:
        arena, riders = self.position.arena, self.position.riders
        others = riders[: self.seat] + riders[self.seat + 1 :]
        return sorted(others, key=lambda r: (r.crashed, arena.distance(self.rider.cell, r.cell)))

    def gaps(self, lag: int = 0) -> np.ndarray:
        """How far each option ends from the nearest rival, as it stood `lag` moves ago."""
        rival = self.rival.earlier(lag).cell
        return np.array([self.position.arena.distance(cell, rival) for cell in self.targets])
