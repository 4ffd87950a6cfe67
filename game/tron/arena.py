"""An arena's floor plan, and the geometry of its cells.

A cell is `STRIDE * (y + 1) + x`, and a set of cells is one integer for each row, with an empty row
above and below. Cell 0 lies in that margin and stands for everything beyond a solid edge.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from game.refusal import Refusal

WAYS = "URDL"  # clockwise, so that adding one turns right
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
RIDERS = "1234"
STRIDE = 64
LONGEST_SIDE = 60  # a row fits in one machine word
SIZES = ("small", "medium", "large")
STROLL = 24  # steps

Point = tuple[int, int]


def cell_at(x: int, y: int) -> int:
    return STRIDE * (y + 1) + x


def point(cell: int) -> Point:
    return cell % STRIDE, cell // STRIDE - 1


def one_line(words: str, longest: int = 60) -> str:
    """Text from a file, made fit for a menu."""
    return " ".join(re.sub(r"[\0-\x1f\x7f\ud800-\udfff]", " ", words).split())[:longest]


class BadRow(Refusal):
    """A fault in one row of a grid, counted from 0."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row = row


@dataclass(frozen=True)
class Arena:
    walls: tuple[str, ...]
    """Rows of "#" and ".", top first."""
    starts: tuple[Point, ...]
    wrap: bool = False
    name: str = "Imported arena"
    about: str = ""

    @classmethod
    def from_grid(cls, grid: Sequence[str], wrap: bool, riders: int) -> "Arena":
        """In a grid "#" is a wall, the riders' digits are starts, and all else is floor."""
        _check_shape(grid)
        starts = tuple(_find_start(grid, digit) for digit in RIDERS[:riders])
        walls = tuple("".join("#" if mark == "#" else "." for mark in row) for row in grid)
        return cls(walls, starts, wrap)

    @property
    def width(self) -> int:
        return len(self.walls[0])

    @property
    def height(self) -> int:
        return len(self.walls)

    def grid(self) -> list[str]:
        rows = [list(row) for row in self.walls]
        for digit, (x, y) in zip(RIDERS, self.starts, strict=False):
            rows[y][x] = digit
        return ["".join(row) for row in rows]

    @cached_property
    def floor(self) -> tuple[int, ...]:
        rows = (int(row[::-1].replace(".", "1").replace("#", "0"), 2) for row in self.walls)
        return (0, *rows, 0)

    @cached_property
    def links(self) -> np.ndarray:
        """For each cell, the cell that each of WAYS leads to."""
        return _links(self.width, self.height, self.wrap)

    def step(self, cell: int, way: int) -> int:
        return self.links.item(cell, way)

    def offset(self, origin: int, target: int) -> Point:
        """The shortest way from one cell to another, ignoring walls."""
        dx, dy = target % STRIDE - origin % STRIDE, target // STRIDE - origin // STRIDE
        if self.wrap:
            dx -= self.width * round(dx / self.width)
            dy -= self.height * round(dy / self.height)
        return dx, dy

    def distance(self, origin: int, target: int) -> int:
        dx, dy = self.offset(origin, target)
        return abs(dx) + abs(dy)

    def sized(self, size: str) -> "Arena":
        """Stretched to one of SIZES, or as near as fits. Small is as it was drawn."""
        level = SIZES.index(size)
        columns, rows = _stretch(self.width, level), _stretch(self.height, level)
        if max(len(columns), len(rows)) > LONGEST_SIDE:
            return self.sized(SIZES[level - 1])
        # A new cell is a wall only between walls, so thin walls stay thin and doors stay open.
        walls = tuple(
            "".join(
                "#" if all(self.walls[y][x] == "#" for y in ys for x in xs) else "."
                for xs in columns
            )
            for ys in rows
        )
        starts = tuple((columns.index((x,)), rows.index((y,))) for x, y in self.starts)
        return replace(self, walls=walls, starts=starts)

    def seating(self, riders: int) -> "Arena":
        """With one start for each rider. Any that are missing go in the open, far from others."""
        cells = [cell_at(*start) for start in self.starts[:riders]]
        while len(cells) < riders:
            spots = sorted(self._reachable(cells) - set(cells))
            if not spots:
                raise Refusal(f"{self.name} has no room for {riders} riders")
            merits = [
                (len(self._floor_beside(spot)), min(self.distance(spot, cell) for cell in cells))
                for spot in spots
            ]
            cells.append(spots[merits.index(max(merits))])
        return replace(self, starts=tuple(map(point, cells)))

    def shuffled(self, rng: np.random.Generator) -> "Arena":
        """With the starts dealt out afresh, each after a short random stroll through open floor."""
        cells = [cell_at(*self.starts[seat]) for seat in rng.permutation(len(self.starts))]
        for seat in range(len(cells)):
            for way in rng.integers(len(WAYS), size=STROLL).tolist():
                ahead, others = self.step(cells[seat], way), cells[:seat] + cells[seat + 1 :]
                roomy = self.is_floor(ahead) and len(self._floor_beside(ahead)) == len(WAYS)
                if roomy and min(self.distance(ahead, other) for other in others) > 4:
                    cells[seat] = ahead
        return replace(self, starts=tuple(map(point, cells)))

    def is_floor(self, cell: int) -> bool:
        return bool(self.floor[cell // STRIDE] >> cell % STRIDE & 1)

    def _floor_beside(self, cell: int) -> list[int]:
        return [near for near in self.links[cell].tolist() if self.is_floor(near)]

    def _reachable(self, cells: list[int]) -> set[int]:
        found, edge = set(cells), set(cells)
        while edge := {near for cell in edge for near in self._floor_beside(cell)} - found:
            found |= edge
        return found


def _check_shape(grid: Sequence[str]) -> None:
    if not grid or not grid[0]:
        raise BadRow(0, "the grid is empty")
    if max(len(grid), len(grid[0])) > LONGEST_SIDE:
        size, most = f"{len(grid[0])} by {len(grid)}", f"{LONGEST_SIDE} by {LONGEST_SIDE}"
        raise BadRow(0, f"the grid is {size} cells, and the limit is {most}")
    for y, row in enumerate(grid):
        if len(row) != len(grid[0]):
            raise BadRow(y, f"grid row {y + 1} has {len(row)} cells, but row 1 has {len(grid[0])}")


def _find_start(grid: Sequence[str], digit: str) -> Point:
    found = [(x, y) for y, row in enumerate(grid) for x, mark in enumerate(row) if mark == digit]
    if not found:
        raise BadRow(0, f"the grid has no start marked {digit}")
    if len(found) > 1:
        raise BadRow(found[1][1], f"the grid has a second start marked {digit}")
    return found[0]


def _stretch(length: int, level: int) -> list[tuple[int, ...]]:
    """The old lines behind each new one. Level 1 widens every other gap, and level 2 all."""
    lines: list[tuple[int, ...]] = [(0,)]
    for before, after in pairwise(range(length)):
        from_edge = min(before, length - 1 - after)
        if level == 2 or (level == 1 and from_edge % 2):
            lines.append((before, after))
        lines.append((after,))
    return lines


@lru_cache(maxsize=32)
def _links(width: int, height: int, wrap: bool) -> np.ndarray:
    links = np.zeros((STRIDE * (height + 2), len(WAYS)), np.int64)
    ys, xs = np.mgrid[:height, :width]
    for way, (dx, dy) in enumerate(STEPS):
        x, y = (xs + dx) % width, (ys + dy) % height
        reachable = wrap | ((x == xs + dx) & (y == ys + dy))
        links[STRIDE * (ys + 1) + xs, way] = np.where(reachable, STRIDE * (y + 1) + x, 0)
    return links
