"""How each rider looks: a colour, a shape and a tube of light.

Light is drawn by keeping the brighter of two pixels, so pieces of tube join without a seam.
"""

from functools import lru_cache

import numpy as np
import pygame

from game.ui.kit.sprites import tinted
from game.ui.kit.theme import WHITE, Colour

ACCENT = (84, 214, 255)
COLOURS = (ACCENT, (255, 166, 64), (196, 140, 255), (226, 240, 110))
TUBE, HALO = 0.17, 0.75  # radii, in cells


def _depth(seat: int, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Below 1 inside the seat's shape: a disc, a diamond, a square or a triangle."""
    if seat == 0:
        return np.hypot(x, y)
    if seat == 1:
        return (abs(x) + abs(y)) / 1.25
    if seat == 2:
        return np.maximum(abs(x), abs(y)) / 0.86
    return np.maximum(y - 0.15, 0.866 * abs(x) - 0.5 * (y - 0.15)) / 0.64


def _offsets(radius: int) -> np.ndarray:
    return np.arange(2 * radius, dtype=np.float32) - radius + 0.5


@lru_cache(maxsize=128)
def emblem(seat: int, radius: int, colour: Colour) -> pygame.Surface:
    offsets = _offsets(radius * 3 // 2 + 1) / radius
    return tinted((1 - _depth(seat, offsets[:, None], offsets)) * radius + 0.5, colour)


def _light(distance: np.ndarray, cell: int, colour: Colour) -> pygame.Surface:
    """A tube with a white-hot middle and a halo, from each pixel's distance to its axis."""
    tube = (TUBE * cell - distance + 0.5).clip(0, 1)
    halo = 0.5 * (1 - distance / (HALO * cell)).clip(0, 1) ** 1.6
    heat = 0.6 * (1 - distance / (TUBE * cell)).clip(0, 1)
    pixels = np.maximum(tube, halo)[..., None] * colour
    pixels += heat[..., None] * (WHITE - pixels)
    return pygame.surfarray.make_surface(pixels.astype(np.uint8)).convert()


class Tube:
    """The pieces of one colour's trail, for cells of one size."""

    def __init__(self, cell: int, colour: Colour) -> None:
        self._radius = round(HALO * cell) + 1
        offsets = _offsets(self._radius)
        self._joint = _light(np.hypot(offsets[:, None], offsets), cell, colour)
        self._across = _light(np.tile(abs(offsets), (cell, 1)), cell, colour)
        self._down = pygame.transform.rotate(self._across, 90)

    def draw(self, surface: pygame.Surface, start: tuple[int, int], end: tuple[int, int]) -> None:
        """A level or upright piece of at most one cell, rounded at both ends."""
        radius, brighter = self._radius, pygame.BLEND_RGB_MAX
        (left, top), (right, bottom) = sorted((start, end))
        if right > left:
            surface.blit(
                self._across, (left, top - radius), (0, 0, right - left, 2 * radius), brighter
            )
        elif bottom > top:
            surface.blit(
                self._down, (left - radius, top), (0, 0, 2 * radius, bottom - top), brighter
            )
        for x, y in (start, end):
            surface.blit(self._joint, (x - radius, y - radius), special_flags=brighter)


tube = lru_cache(maxsize=48)(Tube)
