"""The riders and their trails. Old trail is painted once, so a long round draws as fast."""

import math
from collections.abc import Iterator

import pygame

from game.tron.front.floor import Floor
from game.tron.front.motion import RERUN_MOVES
from game.tron.front.neon import COLOURS, THREAD, TUBE, emblem, tube
from game.tron.rules import Position, Rider
from game.ui.kit.canvas import Point

FRESH = RERUN_MOVES + 1  # moves that are not yet painted, so that a rerun can take them back


class Trails:
    def __init__(self) -> None:
        self._picture = pygame.Surface((0, 0))
        self._painted, self._patterns = 0, False

    def draw(self, floor: Floor, position: Position, moment: float, patterns: bool) -> None:
        stale = self._picture.size != floor.box.size or self._patterns != patterns
        if stale or moment < self._painted:
            self._picture, self._painted, self._patterns = floor.picture().copy(), 0, patterns
        if (settled := int(moment) - FRESH) > self._painted:
            self._paint(self._picture, floor, position, settled)
            self._painted = settled
        surface = floor.canvas.surface
        surface.blit(self._picture, floor.box)
        self._paint(surface.subsurface(floor.box.clip(surface.get_rect())), floor, position, moment)

    def _paint(self, on: pygame.Surface, floor: Floor, position: Position, moment: float) -> None:
        for seat, rider in enumerate(position.riders):
            light = tube(floor.pixels, COLOURS[seat], THREAD if self._patterns else TUBE)
            bead = emblem(seat, max(floor.pixels * 3 // 10, 2), COLOURS[seat])
            for before, step in _steps(rider, self._painted, moment):
                along = min(moment - before.moves, reach(position, step))
                for start, end in floor.pieces(before.cell, step.way, along):
                    light.draw(on, start, end)
                if self._patterns:
                    on.blit(bead, bead.get_rect(center=floor.inner(before.cell)))


def _steps(rider: Rider, first: int, moment: float) -> Iterator[tuple[Rider, Rider]]:
    """Itself before and after each move that was begun between two moments, newest first."""
    while rider.before and rider.moves > first:
        if rider.before.moves < moment:
            yield rider.before, rider
        rider = rider.before


def reach(position: Position, step: Rider) -> float:
    """How much of a move gets made. Riders that crash head-on meet in the middle of the cell."""
    if not step.crashed:
        return 1.0
    wrecks = [r for r in position.riders if r.crashed and r.moves == step.moves]
    targets = [position.arena.step(wreck.cell, wreck.way) for wreck in wrecks]
    target = position.arena.step(step.cell, step.way)
    return 1.0 if position.arena.is_floor(target) and targets.count(target) > 1 else 0.5


def impact(position: Position, rider: Rider) -> float:
    """The moment at which a rider crashes, if it has."""
    return rider.moves - 1 + reach(position, rider) - 1e-3 if rider.crashed else math.inf


def place(floor: Floor, position: Position, rider: Rider, moment: float) -> tuple[Point, int]:
    """Where a rider is at a moment, and which way it is heading."""
    for before, step in _steps(rider, 0, moment):
        along = min(moment - before.moves, reach(position, step))
        return floor.at(before.cell, step.way, along), step.way
    start = rider.history()[0]
    return floor.at(start.cell), start.way
