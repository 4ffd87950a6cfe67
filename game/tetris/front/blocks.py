"""How a block looks, and where a well's cells are on screen."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
from pygame import FRect

from game.tetris.board import WIDTH
from game.tetris.pieces import LETTERS, SHAPES, Cell
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.theme import GROUND, PANEL, WHITE, Colour, mix

COLOURS: dict[str, Colour] = {
    "I": (255, 122, 107),
    "O": (120, 208, 255),
    "T": (255, 205, 96),
    "S": (184, 146, 255),
    "Z": (79, 221, 176),
    "J": (255, 140, 203),
    "L": (116, 140, 255),
    "#": (96, 104, 134),
}
FLOOR = mix(GROUND, PANEL, 0.3)
SKY = 2  # rows shown above the well, where pieces appear

_PATTERNS = {  # strokes on a block of side 10
    "I": [((5, 3), (5, 7))],
    "O": [((3, 3), (7, 3)), ((7, 3), (7, 7)), ((7, 7), (3, 7)), ((3, 7), (3, 3))],
    "T": [((3, 5), (7, 5)), ((5, 3), (5, 7))],
    "S": [((3, 7), (7, 3))],
    "Z": [((3, 3), (7, 7)), ((3, 7), (7, 3))],
    "J": [((3, 5), (7, 5))],
    "L": [((3, 7), (5, 3)), ((5, 3), (7, 7))],
}


@lru_cache(maxsize=512)
def block(mark: str, size: int, patterned: bool, opacity: int = 255) -> pygame.Surface:
    colour, big = COLOURS[mark], size * 3
    sprite = pygame.Surface((big, big), pygame.SRCALPHA)
    sprite.fill((*colour, 0))
    body, corner = sprite.get_rect().inflate(-big // 14, -big // 14), big // 5
    pygame.draw.rect(sprite, (*mix(colour, GROUND, 0.3), opacity), body, border_radius=corner)
    body.height -= big // 10
    pygame.draw.rect(sprite, (*colour, opacity), body, border_radius=corner)
    if patterned:
        for stroke in _PATTERNS.get(mark, ()):
            start, end = ((x * big / 10, (y - 0.4) * big / 10) for x, y in stroke)
            pygame.draw.line(
                sprite, (*mix(colour, GROUND, 0.75), opacity), start, end, big // 9 + 1
            )
    else:
        shine = big * 0.2, big * 0.17, big * 0.3, big * 0.1
        pygame.draw.rect(sprite, (*mix(colour, WHITE, 0.5), opacity), shine, border_radius=corner)
    return pygame.transform.smoothscale(sprite, (size, size))


@lru_cache(maxsize=6)
def _empty_well(size: int, height: int) -> pygame.Surface:
    well = pygame.Surface((WIDTH * size, height * size)).convert()
    well.fill(FLOOR)
    for x in range(1, WIDTH):
        well.fill(mix(FLOOR, WHITE, 0.035), (x * size, 0, 1, height * size))
    for y in range(1, height):
        well.fill(mix(FLOOR, WHITE, 0.035), (0, y * size, WIDTH * size, 1))
    return well


class Grid:
    """A well's place on the canvas, in whole pixels so that blocks stay crisp."""

    def __init__(self, canvas: Canvas, foot: Point, cell: float, height: int, patterned: bool):
        self.canvas, self.height, self.patterned = canvas, height, patterned
        self.size = max(int(cell * canvas.scale), 2)
        self.cell = self.size / canvas.scale
        x, self._bottom = canvas.pixel(foot)
        self._left = x - WIDTH * self.size // 2
        top_left = canvas.point((self._left, self._bottom - height * self.size))
        self.area = FRect(top_left, (WIDTH * self.cell, height * self.cell))

    def centre(self, x: float, y: float) -> Point:
        return self.area.left + (x + 0.5) * self.cell, self.area.bottom - (y + 0.5) * self.cell

    def row(self, y: int) -> FRect:
        return FRect(self.area.x, self.area.bottom - (y + 1) * self.cell, self.area.w, self.cell)

    def draw_well(self, paint: Sequence[str], lifts: Sequence[float] = ()) -> None:
        """`lifts` raises rows that are still falling after a clear."""
        corner = self._left, self._bottom - self.height * self.size
        self.canvas.surface.blit(_empty_well(self.size, self.height), corner)
        sprites = {mark: block(mark, self.size, self.patterned) for mark in COLOURS}
        tops = (
            self._top(y + (lifts[y] if y < len(lifts) else 0)) for y in range(self.height + SKY)
        )
        self.canvas.surface.fblits(
            (sprites[mark], (self._left + x * self.size, top))
            for row, top in zip(paint, tops, strict=False)
            for x, mark in enumerate(row)
            if mark != "."
        )

    def draw_cells(self, mark: str, cells: Iterable[Point], opacity: int = 255) -> None:
        sprite = block(mark, self.size, self.patterned, opacity)
        for x, y in cells:
            self.canvas.surface.blit(sprite, (self._left + x * self.size, self._top(y)))

    def light(self, x: int, y: int, colour: Colour) -> None:
        cell = self._left + x * self.size, self._top(y), self.size, self.size
        self.canvas.surface.fill(colour, cell, pygame.BLEND_RGB_ADD)

    def outline(self, cells: Sequence[Cell], colour: Colour, width: float = 2) -> None:
        """A line around the shape that some cells make."""
        size, thick, fill = self.size, self.canvas.px(width), self.canvas.surface.fill
        for x, y in cells:
            left, top = self._left + x * size, self._top(y)
            edges = {
                (x - 1, y): (left, top, thick, size),
                (x + 1, y): (left + size - thick, top, thick, size),
                (x, y + 1): (left, top, size, thick),
                (x, y - 1): (left, top + size - thick, size, thick),
            }
            for neighbour, edge in edges.items():
                if neighbour not in cells and top >= 0:
                    fill(colour, edge)

    def draw_preview(self, piece: int, centre: Point, share: float, opacity: int = 255) -> None:
        cells, size = SHAPES[piece][0], max(int(self.size * share), 2)
        sprite = block(LETTERS[piece], size, self.patterned, opacity)
        xs, ys = zip(*cells, strict=True)
        middle_x, middle_y = (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) - 1) / 2
        left, top = self.canvas.pixel(centre)
        for x, y in cells:
            at = left + round((x - middle_x) * size), top + round((middle_y - y) * size)
            self.canvas.surface.blit(sprite, at)

    def _top(self, y: float) -> int:
        return self._bottom - round((y + 1) * self.size)
