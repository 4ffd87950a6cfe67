"""A level laid out on the screen, for play, for the editor and for thumbnails."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import FRect, Rect, Surface

from game.gridworld.front import art
from game.gridworld.rules import (
    CRATE,
    DOOR,
    GOAL,
    ICE,
    KEY,
    PIT,
    SLIPPERY,
    START,
    STEPS,
    WALL,
    Cell,
    Edge,
    Level,
    Position,
    beside,
)
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.theme import GROUND, LINE, Colour

LARGEST_CELL = 104


class Board:
    """Cells are a whole number of pixels, so that tiles meet without seams."""

    def __init__(self, canvas: Canvas, area: FRect, level: Level) -> None:
        self.canvas, self.level = canvas, level
        (width, height), room = level.size, canvas.pixels(area)
        self.pixels = max(min(room.w // width, room.h // height, canvas.px(LARGEST_CELL)), 1)
        self.box = Rect(0, 0, width * self.pixels, height * self.pixels)
        self.box.center = room.center
        self.cell = self.pixels / canvas.scale
        self.area = FRect(canvas.point(self.box.topleft), (width * self.cell, height * self.cell))

    def centre(self, cell: Point) -> tuple[float, float]:
        """In the layout. A cell's coordinates may be fractions."""
        return self.area.x + (cell[0] + 0.5) * self.cell, self.area.y + (cell[1] + 0.5) * self.cell

    def square(self, cell: Point) -> FRect:
        return FRect(0, 0, self.cell, self.cell).move_to(center=self.centre(cell))

    def cell_at(self, point: Point) -> Cell | None:
        x, y = (point[0] - self.area.x) // self.cell, (point[1] - self.area.y) // self.cell
        return (int(x), int(y)) if (x, y) in self.level.tiles else None

    def put(self, sprite: Surface, cell: Point, size: float = 1.0) -> None:
        if size != 1:
            sprite = pygame.transform.smoothscale_by(sprite, max(size, 0))
        self.canvas.stamp(sprite, self.centre(cell))

    def put_tile(self, kind: str, cell: Point, size: float = 1.0) -> None:
        self.put(art.tile(kind, self.pixels), cell, size)

    def frame(self, cell: Cell, colour: Colour, width: float = 3) -> None:
        self.canvas.outline(self.square(cell).inflate(2, 2), colour, self.cell / 7, width)

    def draw_floor(self, picture: Surface | None = None) -> None:
        rim = min(self.cell / 5, 6)
        self.canvas.outline(self.area.inflate(2 * rim, 2 * rim), LINE, 1.6 * rim, rim + 1)
        self.canvas.surface.blit(picture or floor(self.level, self.pixels), self.box)

    def draw_things(self, position: Position, crates: Iterable[Point] | None = None) -> None:
        """Whatever a walker can change. Crates can be given other places, while they move."""
        for cell, tile in _movables(self.level):
            if (cell in position.gone) == (tile == PIT):
                self.put_tile(art.FILLED if tile == PIT else tile, cell)
        for crate in position.crates if crates is None else crates:
            self.put_tile(CRATE, crate)

    def draw_still(self, name: str) -> None:
        """The level as it starts, with the face for this name on it."""
        self.draw_floor()
        self.put_tile(GOAL, self.level.goal)
        self.draw_things(self.level.start)
        self.put(art.walker(name, "calm", self.pixels * 7 // 8 + 1), self.level.start.cell)


@lru_cache(64)
def _movables(level: Level) -> list[tuple[Cell, str]]:
    kinds = KEY + DOOR + PIT * bool(level.start.crates)
    return [(cell, level.tiles[cell]) for cell in level.cells(kinds)]


@lru_cache(24)
def floor(level: Level, pixels: int) -> Surface:
    """All that never moves."""
    picture = Surface((level.size[0] * pixels, level.size[1] * pixels)).convert()
    for (x, y), tile in level.tiles.items():
        place = picture.fill(art.FLOORS[(x + y) % 2], (x * pixels, y * pixels, pixels, pixels))
        if tile == WALL:
            joins = (way for way in STEPS if level.tiles.get(beside((x, y), way)) == WALL)
            picture.blit(art.wall("".join(joins), pixels), place)
        elif tile in (START, PIT, SLIPPERY, ICE):
            picture.blit(art.tile(tile, pixels), place)
    thick = max(round(pixels / 9), 2)
    for colour, drop in ((GROUND, thick // 2), (art.FENCE, 0)):
        for wall in level.thin_walls:
            bar = _bar(wall, pixels).inflate(thick, thick).move(0, drop)
            pygame.draw.rect(picture, colour, bar, border_radius=thick // 2)
    return picture


def _bar(wall: Edge, pixels: int) -> Rect:
    (x, y), (next_x, next_y) = wall
    return Rect(next_x * pixels, next_y * pixels, (next_y - y) * pixels, (next_x - x) * pixels)
