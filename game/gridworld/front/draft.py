"""A level being edited. It always has one start and one goal, so it is always a level."""

from dataclasses import replace
from typing import Any

from game.gridworld.rules import (
    CRATE,
    FLOOR,
    GOAL,
    MOST_CRATES,
    MOST_SIDE,
    START,
    Cell,
    Edge,
    Level,
)
from game.gridworld.text import MOST_HEADING, digest

LEAST_SIDE = 2
BLANK = Level(("S........", *["........."] * 5, "........G"), title="My level")


class Draft:
    def __init__(self, level: Level = BLANK) -> None:
        # A family that only names the old map must not outlive it.
        self.level = replace(level, family="") if level.family == digest(level) else level
        self._earlier: list[Level] = []
        self._later: list[Level] = []
        self._stroke_from: Level | None = None

    def begin_stroke(self) -> None:
        """The changes from here to the next stroke are undone together."""
        self._stroke_from = self.level

    def undo(self) -> None:
        self._travel(self._earlier, self._later)

    def redo(self) -> None:
        self._travel(self._later, self._earlier)

    def head(self, heading: str, words: str) -> None:
        """Set the title or the idea."""
        changes: dict[str, Any] = {heading: " ".join(words.split())[:MOST_HEADING]}
        self.begin_stroke()
        self._become(replace(self.level, **changes))

    def paint(self, cell: Cell, tile: str) -> None:
        if tile == CRATE and len(self.level.start.crates) >= MOST_CRATES:
            return
        if self.level.tiles.get(cell) not in (None, START, GOAL):
            self._become(self.level.painted(cell, tile))

    def set_thin_wall(self, wall: Edge, standing: bool) -> None:
        if all(cell in self.level.tiles for cell in wall):
            walls = self.level.thin_walls - {wall}
            self._become(replace(self.level, thin_walls=walls | {wall} if standing else walls))

    def resize(self, width: int, height: int) -> None:
        """Grow or cut at the right and the bottom. A start or a goal that is cut off moves in."""
        width, height = (min(max(side, LEAST_SIDE), MOST_SIDE) for side in (width, height))
        old = self.level
        rows = tuple(
            row[:width].ljust(width, FLOOR) for row in (old.rows + ("",) * height)[:height]
        )
        walls = frozenset(w for w in old.thin_walls if w[1][0] < width and w[1][1] < height)
        level = replace(old, rows=rows, thin_walls=walls)
        for tile, (x, y) in ((START, old.start.cell), (GOAL, old.goal)):
            if (x, y) not in level.tiles:
                free = (cell for cell, there in level.tiles.items() if there not in (START, GOAL))
                level = level.painted(min(free, key=lambda c: abs(c[0] - x) + abs(c[1] - y)), tile)
        self._become(level)

    def _become(self, level: Level) -> None:
        if level != self.level:
            if self._stroke_from is not None:
                self._earlier.append(self._stroke_from)
            self.level, self._stroke_from = level, None
            self._later.clear()

    def _travel(self, source: list[Level], trail: list[Level]) -> None:
        if source:
            trail.append(self.level)
            self.level = source.pop()
            self.begin_stroke()
