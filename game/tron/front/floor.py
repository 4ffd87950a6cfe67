"""An arena on screen: where its cells are, and the picture of its floor, walls and edges."""

from collections.abc import Iterator
from functools import lru_cache

import pygame
from pygame import FRect, Rect

from game.tron.arena import STEPS, Arena, cell_at, point
from game.tron.front.neon import ACCENT, FLOOR, draw_arrow
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import LINE, mix

SEAM, WALL = (17, 23, 42), (29, 37, 66)
WALL_EDGE, OPEN_EDGE = (88, 104, 160), mix(LINE, ACCENT, 0.6)
MARGIN = 12  # for what is drawn around the edge
LARGEST_CELL = 48


class Floor:
    """An arena fitted into an area, with a whole number of pixels to a cell."""

    def __init__(self, canvas: Canvas, area: FRect, arena: Arena) -> None:
        self.canvas, self.arena = canvas, arena
        room = canvas.pixels(area.inflate(-2 * MARGIN, -2 * MARGIN))
        fitting = room.width // arena.width, room.height // arena.height, canvas.px(LARGEST_CELL)
        self.pixels = max(min(fitting), 1)
        self.cell = self.pixels / canvas.scale
        self.box = Rect(0, 0, arena.width * self.pixels, arena.height * self.pixels)
        self.box.center = room.center
        size = arena.width * self.cell, arena.height * self.cell
        self.area = FRect(canvas.point(self.box.topleft), size)

    def picture(self) -> pygame.Surface:
        """Shared, so copy it before drawing on it."""
        return _picture(self.arena.walls, self.arena.wrap, self.pixels)

    def inner(self, cell: int, way: int = 0, along: float = 0.0) -> tuple[int, int]:
        """The pixel of the picture that is so many cells `along` a way from a cell's middle."""
        (x, y), (dx, dy), size = point(cell), STEPS[way], self.pixels
        reach = round(along * size)
        return x * size + size // 2 + dx * reach, y * size + size // 2 + dy * reach

    def at(self, cell: int, way: int = 0, along: float = 0.0) -> tuple[float, float]:
        """The same place in layout units. Past an edge that wraps, it is on the far side."""
        x, y = self.inner(cell, way, along)
        if self.arena.wrap:
            x, y = x % self.box.width, y % self.box.height
        return self.canvas.point((self.box.left + x, self.box.top + y))

    def pieces(
        self, cell: int, way: int, along: float
    ) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
        """The ends of a move's track in the picture: twice over, if it crosses the edge."""
        yield self.inner(cell), self.inner(cell, way, along)
        x, y = self.inner(cell, way, 1)
        if self.arena.wrap and not (0 <= x < self.box.width and 0 <= y < self.box.height):
            target = self.arena.step(cell, way)
            yield self.inner(target, way, -1), self.inner(target, way, along - 1)

    def draw_edge(self) -> None:
        """A frame where the edge is solid, and arrows where it leads to the far side."""
        if not self.arena.wrap:
            self.canvas.outline(self.area.inflate(6, 6), WALL_EDGE, 4, 3)
            return
        for cell, way in _gates(self.arena.walls):
            x, y = self.inner(cell, way, 0.5 + 6 / self.cell)
            at = self.canvas.point((self.box.left + x, self.box.top + y))
            draw_arrow(self.canvas, at, way, 4, OPEN_EDGE)


@lru_cache(maxsize=32)
def _gates(walls: tuple[str, ...]) -> list[tuple[int, int]]:
    """Every other cell from which a rider can leave by the edge, and the way out."""
    right, bottom = len(walls[0]) - 1, len(walls) - 1
    pairs = [((x, 0, 0), (x, bottom, 2)) for x in range(0, right + 1, 2)]
    pairs += [((0, y, 3), (right, y, 1)) for y in range(0, bottom + 1, 2)]
    gates = [pair for pair in pairs if all(walls[y][x] != "#" for x, y, _ in pair)]
    return [(cell_at(x, y), way) for pair in gates for x, y, way in pair]


@lru_cache(maxsize=16)
def _picture(walls: tuple[str, ...], wrap: bool, size: int) -> pygame.Surface:
    width, height = len(walls[0]), len(walls)
    picture = pygame.Surface((width * size, height * size)).convert()
    picture.fill(FLOOR)
    for x in range(1, width):
        picture.fill(SEAM, (x * size, 0, 1, picture.height))
    for y in range(1, height):
        picture.fill(SEAM, (0, y * size, picture.width, 1))
    if wrap:
        pygame.draw.rect(picture, mix(FLOOR, ACCENT, 0.2), picture.get_rect(), 1)
    blocks = [
        Rect(x * size, y * size, size, size)
        for y, row in enumerate(walls)
        for x, mark in enumerate(row)
        if mark == "#"
    ]
    rim = size // 28 + 1
    for block in blocks:
        picture.fill(WALL_EDGE, block.inflate(2 * rim, 2 * rim).clip(picture.get_rect()))
    for block in blocks:
        picture.fill(WALL, block)
    return picture
