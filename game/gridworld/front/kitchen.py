"""The kitchen table, with its arm, sponge and cup."""

import math
import random
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.gridworld.front import art
from game.gridworld.front.art import WOOD, Pen
from game.gridworld.front.motion import Stride, between
from game.gridworld.table import (
    CLEAN,
    CUP,
    DROP,
    GET,
    HOME,
    LEFT,
    PLACES,
    RIGHT,
    SPONGE,
    Kitchen,
)
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.theme import GOLD, GROUND, LABEL, MUTED, PANEL, RAISED, WHITE, ease, mix

WIDE = 170  # in hundredths of the room's height, as are all the places here
SPOTS = {LEFT: (48, 70), HOME: (85, 41), RIGHT: (122, 70)}  # where things stand
HOVER, REACH = 21, 9  # the hand above a spot, at rest and when it touches
RAIL = 7
STEEL, CHINA, STAIN = (178, 188, 214), (112, 178, 240), (104, 62, 36)


class Room:
    def __init__(self, canvas: Canvas, area: FRect) -> None:
        self.canvas, self.area = canvas, FRect(0, 0, WIDE, 100).fit(area)
        self.unit = self.area.height / 100

    def at(self, place: Point) -> tuple[float, float]:
        return self.area.x + place[0] * self.unit, self.area.y + place[1] * self.unit

    def draw(self, stride: Stride, name: str, labelled: bool = False) -> None:
        box = self.canvas.pixels(self.area)
        self.canvas.surface.blit(_room(*box.size), box)
        # A failed position forgets where things were, so the last good one stands in for it.
        before = stride.after if stride.before.failed else stride.before
        after = before if stride.after.failed else stride.after
        now: Kitchen = after if stride.share > 0.5 else before
        hand = _hand(before, after, stride)
        for side in now.dirty:
            self._put(_thing("stain", self.canvas.px(44 * self.unit)), SPOTS[side], 0)
        broken = stride.after.failed and stride.share > 0.5
        self._draw_things(now, hand, broken, stride.move)
        self._draw_arm(hand, name, broken, gripping=now.held in (CUP, SPONGE) and not broken)
        if labelled:
            for words, place in (("LEFT", (48, 83.5)), ("RIGHT", (122, 83.5))):
                self.canvas.text(words, self.at(place), LABEL, mix(WOOD, WHITE, 0.5), "center")
            self.canvas.text("HOME", self.at((85, 49)), LABEL, MUTED, "center")

    def _draw_things(self, now: Kitchen, hand: Point, broken: bool, move: str) -> None:
        for thing, spot in ((SPONGE, HOME), (CUP, now.cup)):
            sprite = _thing(thing, self.canvas.px(18 * self.unit))
            place: Point = (hand[0], hand[1] + REACH) if now.held == thing else SPOTS[spot]
            knocked = move == CLEAN and now.hand == now.cup
            if broken and (thing == CUP if knocked else now.held == thing):
                sprite, (x, y) = pygame.transform.rotozoom(sprite, -80, 1), SPOTS[now.hand]
                place = x + 12, y + 4
            self._put(sprite, place, 6)

    def _draw_arm(self, hand: Point, name: str, upset: bool, gripping: bool) -> None:
        canvas, unit, (x, y) = self.canvas, self.unit, hand
        shoulder, wrist = (85 + (x - 85) * 0.45, RAIL), (x, y - 5)
        elbow = _elbow(shoulder, wrist)
        for joints, width in (((shoulder, elbow), 4.2), ((elbow, wrist), 3.2)):
            canvas.line([self.at(joint) for joint in joints], STEEL, width * unit)
        spread = 6.2 if gripping else 8.0
        for side in (-1, 1):
            finger = wrist, (x + side * (spread + 1), y - 2), (x + side * spread, y + 4.5)
            canvas.line([self.at(joint) for joint in finger], mix(STEEL, GROUND, 0.2), 1.6 * unit)
            canvas.circle(self.at(finger[1]), 1.2 * unit, STEEL)
        for joint, radius in ((elbow, 3.2), (wrist, 2.7)):
            canvas.circle(self.at(joint), radius * unit, art.ACCENT)
            canvas.circle(self.at(joint), radius * unit / 2.5, GROUND)
        face = art.walker(name, "corrected" if upset else "calm", canvas.px(14 * unit))
        canvas.stamp(face, self.at(shoulder))

    def _put(self, sprite: Surface, foot: Point, above: float) -> None:
        self.canvas.stamp(sprite, self.at((foot[0], foot[1] - above)))


def _hand(before: Kitchen, after: Kitchen, stride: Stride) -> Point:
    x, y = between(SPOTS[before.hand], SPOTS[after.hand], ease(stride.share))
    dip = 0.0 if stride.move in ("", *PLACES) else math.sin(math.pi * stride.share)
    if stride.move == CLEAN:
        x, dip = x + 9 * dip * math.sin(stride.share * 16), min(2 * dip, 1)
    return x, y - HOVER + (HOVER - REACH) * dip * (stride.move in (GET, DROP, CLEAN))


def _elbow(shoulder: Point, wrist: Point) -> Point:
    """Two links of one length, bent to the right."""
    (x, y), apart = between(shoulder, wrist, 0.5), math.dist(shoulder, wrist)
    bend = math.sqrt(max(27**2 - (apart / 2) ** 2, 0)) / apart
    return x + bend * (wrist[1] - shoulder[1]), y - bend * (wrist[0] - shoulder[0])


@lru_cache(6)
def _room(width: int, height: int) -> Surface:
    pen = Pen(width, height, PANEL)
    pen.box(mix(PANEL, RAISED, 0.4), 0, 0, WIDE, 100, 3)
    for row in range(4):
        for column in range(13 - row % 2):
            pen.box(RAISED, 4 + 12.5 * (column + row % 2 / 2), 31 + 7 * row, 11.7, 6.2, 0.8)
    pen.box(art.STONE_SIDE, 12, 12, 30, 27, 2)
    for x, y in ((14, 14), (27.8, 14), (14, 26.3), (27.8, 26.3)):
        pen.box((58, 92, 150), x, y, 12.2, 10.7, 1)
    pen.oval(mix(GOLD, WHITE, 0.5), 35, 19, 2.6)
    pen.box(art.STONE_SIDE, 56, RAIL - 1, 58, 2, 1)
    pen.box(mix(WOOD, GROUND, 0.3), 71, 41, 28, 3, 1)
    for x in (20, 144):
        pen.box(mix(WOOD, GROUND, 0.6), x, 86, 6, 14)
    pen.box(mix(WOOD, GROUND, 0.45), 10, 79, 150, 9, 1.5)
    pen.shape(WOOD, (26, 57), (144, 57), (160, 80), (10, 80))
    pen.stroke(mix(WOOD, GROUND, 0.25), 0.6, (85, 57.5), (85, 79.5))
    picture = Surface((width, height)).convert()
    picture.fill(GROUND)
    picture.blit(pen.sprite())
    return picture


@lru_cache(24)
def _thing(thing: str, pixels: int) -> Surface:
    pen = Pen(pixels, pixels, WOOD)
    if thing == CUP:
        pen.stroke(CHINA, 8, (72, 36), (90, 38), (90, 58), (70, 66))
        pen.box(CHINA, 22, 22, 56, 64, 14)
        pen.oval(mix(CHINA, WHITE, 0.5), 50, 27, 28, 9)
        pen.oval(STAIN, 50, 28, 22, 5.5)
        pen.box(mix(CHINA, WHITE, 0.6), 22, 52, 56, 7)
    elif thing == SPONGE:
        pen.box(GOLD, 16, 46, 68, 38, 9)
        pen.box((70, 176, 120), 16, 42, 68, 14, 6)
        for x, y, radius in ((30, 68, 4), (48, 75, 3), (58, 64, 3.5), (72, 73, 4)):
            pen.oval(mix(GOLD, GROUND, 0.25), x, y, radius)
    else:
        spatter = random.Random(3)
        for size in (15, 11, 9, 4, 3, 3, 2, 2, 2, 1.5, 1.5):
            at = spatter.uniform(14, 86), spatter.uniform(36, 62)
            pen.oval(mix(STAIN, WOOD, 0.25), *at, size, size / 2.4)
    return pen.sprite()
