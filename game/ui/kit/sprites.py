"""Smooth shapes, made once for each size and colour."""

from functools import lru_cache

import numpy as np
import pygame

from game.ui.kit.theme import GROUND, Colour


def tinted(coverage: np.ndarray, colour: Colour) -> pygame.Surface:
    """A sprite of one colour whose opacity, from 0 to 1, is `coverage[x, y]`."""
    sprite = pygame.Surface(coverage.shape, pygame.SRCALPHA)
    sprite.fill(colour)
    pygame.surfarray.pixels_alpha(sprite)[:] = coverage.clip(0, 1) * 255
    return sprite


@lru_cache(maxsize=64)
def _distances(radius: int) -> np.ndarray:
    offsets = np.arange(2 * radius, dtype=np.float32) - radius + 0.5
    return np.hypot(offsets[:, None], offsets)


@lru_cache(maxsize=1024)
def disc(radius: int, colour: Colour, ring: int = 0) -> pygame.Surface:
    """Filled, or with `ring` only so many pixels of rim."""
    depth = radius - _distances(radius) + 0.5
    return tinted(np.minimum(depth, ring + 1 - depth) if ring else depth, colour)


@lru_cache(maxsize=256)
def glow(width: int, height: int, colour: Colour) -> pygame.Surface:
    """Light to add to a picture: `colour` in the middle, black at the edge."""
    light = (1 - _distances(24) / 24).clip(0, 1) ** 2
    small = pygame.surfarray.make_surface((light[:, :, None] * colour).astype(np.uint8))
    return pygame.transform.smoothscale(small.convert(), (width, height))


@lru_cache(maxsize=5)
def backdrop(size: tuple[int, int], accent: Colour) -> pygame.Surface:
    """The dark ground, lit faintly from above in the accent colour."""
    x, y = np.linspace(-1, 1, 64)[:, None], np.linspace(0, 1, 36)
    light = 0.11 * np.exp(-(x**2) * 1.4 - (y + 0.1) ** 2 * 3.5)
    small = pygame.surfarray.make_surface((GROUND + light[:, :, None] * accent).astype(np.uint8))
    return pygame.transform.smoothscale(small.convert(), size)
