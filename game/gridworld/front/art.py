"""The pictures of tiles and things, drawn once for each size."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface

from game.gridworld.rules import CRATE, DOOR, FLOOR, GOAL, ICE, KEY, PIT, SLIPPERY, START, STEPS
from game.ui.kit.canvas import Point
from game.ui.kit.faces import Mood, portrait
from game.ui.kit.theme import GOLD, GROUND, WHITE, Colour, mix

ACCENT = (176, 228, 108)
FLOORS = (29, 36, 58), (33, 41, 65)
STONE, STONE_SIDE = (88, 100, 146), (56, 64, 102)
FENCE = (176, 186, 222)
FROST, WATER = (138, 194, 226), (52, 112, 204)
WOOD, BRASS = (204, 148, 88), (246, 132, 190)
BRINK, ABYSS = (148, 62, 78), (4, 5, 10)
FILLED = "="  # a pit with a crate in it


class Pen:
    """Draws in hundredths of a sprite's height, oversized so that edges come out smooth."""

    def __init__(self, width: int, height: int, ground: Colour = GROUND) -> None:
        self._size, over = (width, height), 4 if height < 64 else 2
        self._unit = height * over / 100
        self._sheet = Surface((width * over, height * over), pygame.SRCALPHA)
        self._sheet.fill((*ground, 0))

    def box(self, colour: Colour, x: float, y: float, w: float, h: float, bend: float = 0) -> None:
        radius = round(bend * self._unit)
        pygame.draw.rect(self._sheet, colour, self._scaled(x, y, w, h), border_radius=radius)

    def oval(self, colour: Colour, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        box = self._scaled(x - across, y - down, 2 * across, 2 * down)
        pygame.draw.ellipse(self._sheet, colour, box)

    def shape(self, colour: Colour, *points: Point) -> None:
        pygame.draw.polygon(self._sheet, colour, [self._scaled(*point) for point in points])

    def stroke(self, colour: Colour, width: float, *points: Point) -> None:
        for (x, y), (to_x, to_y) in pairwise(points):
            reach = width / 2 / math.hypot(to_x - x, to_y - y)
            dx, dy = (to_y - y) * reach, (x - to_x) * reach
            ends = (to_x - dx, to_y - dy), (to_x + dx, to_y + dy)
            self.shape(colour, (x + dx, y + dy), (x - dx, y - dy), *ends)
        for x, y in points:
            self.oval(colour, x, y, width / 2)

    def sprite(self) -> Surface:
        return pygame.transform.smoothscale(self._sheet, self._size)

    def _scaled(self, *lengths: float) -> Sequence[float]:
        return [length * self._unit for length in lengths]


def _start(pen: Pen) -> None:
    pen.oval(mix(FLOORS[1], ACCENT, 0.4), 50, 50, 30)
    pen.oval(FLOORS[1], 50, 50, 24)
    pen.oval(mix(FLOORS[1], ACCENT, 0.4), 50, 50, 8)


def _goal(pen: Pen) -> None:
    for colour, y, radius in ((mix(GOLD, GROUND, 0.4), 57, 35), (GOLD, 52, 35)):
        spokes = [(n * math.pi / 5, radius * (0.5 if n % 2 else 1)) for n in range(11)]
        points = [(50 + math.sin(angle) * r, y - math.cos(angle) * r) for angle, r in spokes]
        pen.shape(colour, *points)
        pen.stroke(colour, 7, *points)
    pen.oval(mix(GOLD, WHITE, 0.6), 44, 44, 5)


def _pit(pen: Pen) -> None:
    pen.box(BRINK, 6, 6, 88, 88, 18)
    pen.box(mix(BRINK, ABYSS, 0.65), 10, 10, 80, 80, 14)
    pen.box(ABYSS, 10, 26, 80, 64, 14)
    for x in (29, 50, 71):
        pen.shape(mix(BRINK, ABYSS, 0.3), (x - 9, 90), (x, 62), (x + 9, 90))


def _filled(pen: Pen) -> None:
    pen.box(ABYSS, 6, 6, 88, 88, 14)
    for y in (11, 38, 65):
        pen.box(mix(WOOD, GROUND, 0.58), 11, y, 78, 24, 5)


def _puddle(pen: Pen) -> None:
    for blob in ((48, 50, 40, 31), (36, 36, 24, 22), (64, 66, 26, 22), (85, 20, 6, 6)):
        pen.oval(WATER, *blob)
    for left, y in ((24, 42), (38, 62)):
        wave = [(left + 3 * n, y + 3.5 * math.sin(n)) for n in range(13)]
        pen.stroke(mix(WATER, WHITE, 0.6), 4, *wave)


def _ice(pen: Pen) -> None:
    pen.box(mix(FROST, GROUND, 0.42), 0, 0, 100, 100)
    pen.box(mix(FROST, GROUND, 0.32), 2, 2, 96, 96, 8)
    for ends in (((18, 42), (42, 18)), ((20, 58), (34, 44)), ((66, 82), (82, 66))):
        pen.stroke(mix(FROST, WHITE, 0.2), 3.5, *ends)


def _key(pen: Pen) -> None:
    for colour, drop in ((mix(BRASS, GROUND, 0.6), 5), (BRASS, 0)):
        pen.oval(colour, 31, 48 + drop, 18)
        pen.stroke(colour, 10, (40, 48 + drop), (80, 48 + drop), (80, 62 + drop))
        pen.stroke(colour, 9, (65, 48 + drop), (65, 60 + drop))
    pen.oval(FLOORS[0], 30, 48, 7)


def _door(pen: Pen) -> None:
    pen.box(mix(BRASS, GROUND, 0.6), 3, 10, 94, 87, 12)
    pen.box(mix(BRASS, GROUND, 0.12), 3, 3, 94, 82, 12)
    pen.box(mix(BRASS, GROUND, 0.28), 13, 12, 74, 64, 7)
    pen.oval(GROUND, 50, 36, 11)
    pen.shape(GROUND, (47, 38), (53, 38), (59, 66), (41, 66))


def _crate(pen: Pen) -> None:
    pen.box(mix(WOOD, GROUND, 0.55), 9, 16, 82, 78, 9)
    pen.box(WOOD, 9, 7, 82, 76, 9)
    pen.box(mix(WOOD, GROUND, 0.3), 20, 18, 60, 54, 3)
    pen.stroke(WOOD, 10, (20, 18), (80, 72))
    pen.stroke(mix(WOOD, WHITE, 0.15), 10, (20, 72), (80, 18))


_DRAWINGS: dict[str, Callable[[Pen], None]] = {
    FLOOR: lambda pen: pen.box(FLOORS[1], 0, 0, 100, 100),
    START: _start,
    GOAL: _goal,
    PIT: _pit,
    FILLED: _filled,
    SLIPPERY: _puddle,
    ICE: _ice,
    KEY: _key,
    DOOR: _door,
    CRATE: _crate,
}


@lru_cache(256)
def tile(kind: str, pixels: int) -> Surface:
    pen = Pen(pixels, pixels, FLOORS[0])
    _DRAWINGS[kind](pen)
    return pen.sprite()


@lru_cache(256)
def wall(joins: str, pixels: int) -> Surface:
    """A block that merges with its neighbours in the directions of `joins`."""
    pen = Pen(pixels, pixels, STONE_SIDE)
    left, top, right, bottom = (40 if way in joins else 0 for way in "LURD")
    pen.box(STONE_SIDE, -left, -top, 100 + left + right, 100 + top + bottom, 14)
    pen.box(STONE, -left, -top, 100 + left + right, 84 + top + bottom, 14)
    return pen.sprite()


@lru_cache(256)
def arrows(moves: str, colour: Colour, size: float, pixels: int) -> Surface:
    """One chevron in the middle of a cell, or one toward each side where moves tie."""
    pen, (out, half) = Pen(pixels, pixels, colour), (8, 17) if len(moves) == 1 else (30, 10)
    for dx, dy in (STEPS[move] for move in moves):
        x, y, arm = 50 + dx * out, 50 + dy * out, half * size
        wings = [(x - arm * (dx + side * dy), y - arm * (dy + side * dx)) for side in (-1, 1)]
        pen.stroke(colour, max(7 * size, 150 / pixels), wings[0], (x, y), wings[1])
    return pen.sprite()


@lru_cache(16)
def shadow(pixels: int) -> Surface:
    pen = Pen(pixels, pixels, ABYSS)
    pen.oval(ABYSS, 50, 84, 32, 9)
    sprite = pen.sprite()
    sprite.set_alpha(110)
    return sprite


@lru_cache(64)
def walker(name: str, mood: Mood, pixels: int) -> Surface:
    return pygame.transform.smoothscale(portrait(name, mood, 2 * pixels + 40), (pixels, pixels))


@lru_cache(64)
def light(colour: Colour, pixels: int) -> Surface:
    """A pool of light, to be added to a cell."""
    pen, sprite = Pen(pixels, pixels, colour), Surface((pixels, pixels)).convert()
    pen.box(colour, 7, 7, 86, 86, 16)
    sprite.blit(pen.sprite())
    return sprite
