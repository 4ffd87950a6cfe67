"""A small face for every name. A clone has its owner's, behind a mask."""

import colorsys
import math
import random
import re
from functools import lru_cache
from typing import Literal

import pygame

from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.theme import GROUND, WHITE, Colour, mix

Mood = Literal["calm", "unsure", "pleased", "corrected"]

CLONE = re.compile(r"(.+)’s (?:.+ )?clone\b.*")


def colour_of(name: str) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(random.Random(name).random(), 0.5, 255)
    return round(red), round(green), round(blue)


def draw_face(canvas: Canvas, name: str, centre: Point, size: float, mood: Mood = "calm") -> None:
    canvas.stamp(_scaled(name, mood, canvas.px(size)), centre)


@lru_cache(maxsize=128)
def _scaled(name: str, mood: Mood, pixels: int) -> pygame.Surface:
    return pygame.transform.smoothscale(portrait(name, mood, 3 * pixels), (pixels, pixels))


def portrait(name: str, mood: Mood, pixels: int) -> pygame.Surface:
    clone = CLONE.fullmatch(name)
    name = clone[1] if clone else name
    looks, skin, unit = random.Random(f"looks of {name}"), colour_of(name), pixels / 100
    face = pygame.Surface((pixels, pixels), pygame.SRCALPHA)
    face.fill((*skin, 0))

    def dot(colour: Colour, x: float, y: float, radius: float) -> None:
        pygame.draw.circle(face, colour, (x * unit, y * unit), radius * unit)

    def stroke(
        colour: Colour, x: float, y: float, half: float, bow: float, tilt: float = 0
    ) -> None:
        for step in range(-10, 11):
            share = step / 10
            dot(colour, x + half * share, y + bow * math.cos(share * 1.57) + tilt * share, 2.6)

    shade = mix(skin, GROUND, 0.3)
    for x in looks.choice([(50,), (28, 72), (36, 50, 64), (68,)]):
        pygame.draw.line(face, shade, (x * unit, 8 * unit), (x * unit, 30 * unit), round(5 * unit))
        dot(skin, x, 8, 6)
    if looks.random() < 0.5:
        dot(shade, 9, 58, 9)
        dot(shade, 91, 58, 9)
    head = [unit * n for n in (9, 19, 82, 78)]
    pygame.draw.rect(face, skin, head, border_radius=round(looks.choice((18, 28, 38)) * unit))
    apart, radius = looks.choice((15, 18)), looks.choice((9.5, 11.5))
    if clone:
        mask = [unit * n for n in (5, 36, 90, 30)]
        pygame.draw.rect(face, mix(skin, GROUND, 0.78), mask, border_radius=round(12 * unit))
    for side in (-1, 1):
        x = 50 + side * apart
        if mood == "pleased":
            stroke(WHITE if clone else GROUND, x, 54, 8, -7)
            continue
        dot(WHITE, x, 51, radius)
        gaze = {"unsure": (3, -3), "corrected": (0, 3)}.get(mood, (0, 0))
        dot(GROUND, x + gaze[0], 51 + gaze[1], radius * 0.55)
        if mood == "corrected" or (mood == "unsure" and side > 0):
            stroke(GROUND, x, 34, 8, 0, side * 3)
    bow, tilt = {"pleased": (9, 0), "corrected": (-5, 0), "unsure": (0, -2.5)}.get(mood, (4, 0))
    stroke(GROUND, 50, 77 - bow / 2, 13 if mood == "pleased" else 9, bow, tilt)
    return face
