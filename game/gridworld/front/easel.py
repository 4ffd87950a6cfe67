"""Painting on a draft, with a pointer or with a cursor."""

import math
from typing import NamedTuple

from game.gridworld.front.board import Board
from game.gridworld.front.draft import Draft
from game.gridworld.front.motion import between
from game.gridworld.rules import (
    CRATE,
    DOOR,
    FLOOR,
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
    beside,
    edge,
)
from game.ui.kit.canvas import Point

THIN = "|"


class Brush(NamedTuple):
    label: str
    hint: str


BRUSHES = {
    WALL: Brush("Wall", "Painting a tile over itself rubs it out."),
    THIN: Brush(
        "Thin wall", "Click between two cells. A key goes round: right, below, both, none."
    ),
    FLOOR: Brush("Floor", "Rubs out any tile."),
    PIT: Brush("Pit", "Ends a run, unless a crate has filled it."),
    SLIPPERY: Brush("Puddle", "Stepping off it, a walker skids sideways one time in three."),
    ICE: Brush("Ice", "Walkers and crates slide until something stops them."),
    KEY: Brush("Key", "Opens any one door."),
    DOOR: Brush("Door", "Uses up a key."),
    CRATE: Brush("Crate", "Can be pushed, never pulled."),
    START: Brush("Start", "Moves the start."),
    GOAL: Brush("Star", "Moves the goal."),
}


class Easel:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.brush = draft, WALL
        self.cursor: Cell = draft.level.size[0] // 2, draft.level.size[1] // 2
        self.painting = False
        self._rubbing = False
        self._walls: tuple[bool, bool] = (False, False)  # to the right, and below
        self._pointer: Point = (0, 0)
        self._upright = False

    def turn_brush(self, steps: int) -> None:
        brushes = list(BRUSHES)
        self.brush = brushes[(brushes.index(self.brush) + steps) % len(brushes)]

    def keep_inside(self) -> None:
        width, height = self.draft.level.size
        self.cursor = min(self.cursor[0], width - 1), min(self.cursor[1], height - 1)

    def press(self) -> None:
        """Begin a stroke at the cursor. It goes on as the cursor moves, while `painting`."""
        level, self.painting = self.draft.level, True
        self.draft.begin_stroke()
        self._rubbing = level.tiles[self.cursor] == self.brush
        right, below = (wall in level.thin_walls for wall in self._own_edges())
        self._walls = not right, below != right
        if self.cursor[0] == level.size[0] - 1:
            self._walls = False, not below
        self._dab()

    def move(self, way: str) -> None:
        if (near := beside(self.cursor, way)) in self.draft.level.tiles:
            self.cursor = near
            if self.painting:
                self._dab()

    def click(self, board: Board, point: Point) -> None:
        """Begin a stroke with the pointer."""
        self.draft.begin_stroke()
        level, self._pointer = self.draft.level, point
        if cell := board.cell_at(point):
            wall = nearest_edge(board, cell, point)
            self._upright = wall[0][1] == wall[1][1]
            thin = self.brush == THIN
            self._rubbing = wall in level.thin_walls if thin else level.tiles[cell] == self.brush
        self.drag(board, point)

    def drag(self, board: Board, point: Point) -> None:
        """Paint all the way from the last point, so that a quick hand leaves no gaps."""
        dabs = 1 + int(2 * math.dist(self._pointer, point) / board.cell)
        for dab in range(1, dabs + 1):
            at = between(self._pointer, point, dab / dabs)
            if not (cell := board.cell_at(at)):
                continue
            if self.brush == THIN:
                wall = nearest_edge(board, cell, at, "LR" if self._upright else "UD")
                self.draft.set_thin_wall(wall, not self._rubbing)
            else:
                self.draft.paint(cell, self._tile)
        self._pointer = point

    @property
    def _tile(self) -> str:
        return FLOOR if self._rubbing and self.brush not in (START, GOAL) else self.brush

    def _own_edges(self) -> list[Edge]:
        return [edge(self.cursor, beside(self.cursor, way)) for way in "RD"]

    def _dab(self) -> None:
        if self.brush != THIN:
            self.draft.paint(self.cursor, self._tile)
            return
        for wall, standing in zip(self._own_edges(), self._walls, strict=True):
            self.draft.set_thin_wall(wall, standing)


def nearest_edge(board: Board, cell: Cell, point: Point, ways: str = "".join(STEPS)) -> Edge:
    near = min((beside(cell, way) for way in ways), key=lambda c: math.dist(board.centre(c), point))
    return edge(cell, near)
