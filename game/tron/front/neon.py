"""How each rider looks: a colour, a shape and a tube of light.

Light is drawn by keeping the brighter of two pixels, so pieces of tube join without a seam.
"""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.sprites import tinted
from game.ui.kit.theme import WHITE, Colour, mix

ACCENT = (84, 214, 255)
COLOURS = (ACCENT, (255, 166, 64), (196, 140, 255), (226, 240, 110))
DISC, DIAMOND, SQUARE, TRIANGLE = range(4)  # by seat
FLOOR = (8, 11, 22)
# Radii, in cells. With patterns on, a trail is a thread with the rider's shape strung on it.
TUBE, THREAD, HALO = 0.17, 0.07, 0.75


def _depth(seat: int, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Below 1 inside the seat's shape."""
    if seat == DISC:
        return np.hypot(x, y)
    if seat == DIAMOND:
        return (abs(x) + abs(y)) / 1.25
    if seat == SQUARE:
        return np.maximum(abs(x), abs(y)) / 0.86
    return np.maximum(y - 0.15, 0.866 * abs(x) - 0.5 * (y - 0.15)) / 0.64


def _offsets(radius: int) -> np.ndarray:
    return np.arange(2 * radius, dtype=np.float32) - radius + 0.5


@lru_cache(maxsize=128)
def emblem(seat: int, radius: int, colour: Colour) -> pygame.Surface:
    offsets = _offsets(radius * 3 // 2 + 1) / radius
    return tinted((1 - _depth(seat, offsets[:, None], offsets)) * radius + 0.5, colour)


def _light(distance: np.ndarray, cell: int, colour: Colour, width: float) -> pygame.Surface:
    """A tube with a white-hot middle and a halo, from each pixel's distance to its axis."""
    tube = (width * cell - distance + 0.5).clip(0, 1)
    halo = 0.5 * (1 - distance / (HALO * cell)).clip(0, 1) ** 1.6
    heat = 0.55 * (1 - distance / (0.8 * width * cell)).clip(0, 1)
    pixels = np.maximum(tube, halo)[..., None] * colour
    pixels += heat[..., None] * (WHITE - pixels)
    return pygame.surfarray.make_surface(pixels.astype(np.uint8)).convert()


class Tube:
    """The pieces of one colour's trail, for cells of one size."""

    def __init__(self, cell: int, colour: Colour, width: float) -> None:
        self._radius = round(HALO * cell) + 1
        offsets = _offsets(self._radius)
        self._joint = _light(np.hypot(offsets[:, None], offsets), cell, colour, width)
        self._across = _light(np.tile(abs(offsets), (cell, 1)), cell, colour, width)
        self._down = pygame.transform.rotate(self._across, 90)

    def draw(self, surface: pygame.Surface, start: tuple[int, int], end: tuple[int, int]) -> None:
        """A level or upright piece of at most one cell, rounded at both ends."""
        radius, brighter = self._radius, pygame.BLEND_RGB_MAX
        (left, top), (right, bottom) = sorted((start, end))
        if right > left:
            piece = 0, 0, right - left, 2 * radius
            surface.blit(self._across, (left, top - radius), piece, brighter)
        elif bottom > top:
            piece = 0, 0, 2 * radius, bottom - top
            surface.blit(self._down, (left - radius, top), piece, brighter)
        for x, y in (start, end):
            surface.blit(self._joint, (x - radius, y - radius), special_flags=brighter)


tube = lru_cache(maxsize=48)(Tube)


def draw_rider(canvas: Canvas, seat: int, at: Point, size: float) -> None:
    """Its shape, so many layout units across."""
    _draw_glow(canvas, at, 3.4 * size, COLOURS[seat], 0.6)
    for share, colour in ((0.62, FLOOR), (0.52, COLOURS[seat]), (0.32, WHITE)):
        canvas.stamp(emblem(seat, canvas.px(share * size), colour), at)


def draw_wreck(canvas: Canvas, seat: int, at: Point, size: float) -> None:
    (x, y), arm = at, 0.28 * size
    canvas.circle(at, 0.6 * size, FLOOR)
    canvas.circle(at, 0.6 * size, COLOURS[seat], ring=max(size / 14, 1))
    for slant in (-arm, arm):
        canvas.line([(x - arm, y - slant), (x + arm, y + slant)], WHITE, max(size / 9, 1))


def draw_flash(canvas: Canvas, seat: int, at: Point, size: float, strength: float) -> None:
    # A glow is cached for each strength, so there are few.
    _draw_glow(canvas, at, 8 * size, mix(COLOURS[seat], WHITE, 0.4), round(4 * strength**2) / 4)


def draw_arrow(canvas: Canvas, at: Point, way: int, radius: float, colour: Colour) -> None:
    canvas.stamp(_arrow(way, canvas.px(radius), colour), at)


@lru_cache(maxsize=128)
def _arrow(way: int, radius: int, colour: Colour) -> pygame.Surface:
    return pygame.transform.rotate(emblem(TRIANGLE, radius, colour), -90 * way)


def _draw_glow(canvas: Canvas, at: Point, size: float, colour: Colour, strength: float) -> None:
    canvas.glow(FRect(at[0] - size / 2, at[1] - size / 2, size, size), colour, strength)
