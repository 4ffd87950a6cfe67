"""The seven pieces under the Super Rotation System. x grows to the right and y upward."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
import numpy as np

LETTERS = "IOTSZJL"
T = LETTERS.index("T")
NO_PIECE = -1
NO_SPIN, MINI_SPIN, FULL_SPIN = range(3)

Cell = tuple[int, int]

_DRAWINGS = (
    "..../####/..../....",
    "##/##",
    ".#./###/...",
    ".##/##./...",
    "##./.##/...",
    "#../###/...",
    "..#/###/...",
)

# What each clockwise turn tries, from turn 0, 1, 2 and 3. Turning back tries the opposite.
_CLOCKWISE_KICKS = (
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_CLOCKWISE_KICKS_OF_I = (
    ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
)


def _turns(drawing: str) -> list[list[Cell]]:
    box = np.array([[mark == "#" for mark in row] for row in drawing.split("/")])
    turned = (np.flipud(np.rot90(box, -turn)).T for turn in range(4))
    return [[(x, y) for x, y in np.argwhere(cells).tolist()] for cells in turned]


def _kicks(letter: str) -> np.ndarray:
    clockwise = np.array(_CLOCKWISE_KICKS_OF_I if letter == "I" else _CLOCKWISE_KICKS)
    kicks = np.zeros((4, 4, 5, 2), np.int64)  # a half turn has no kicks
    for turn in range(4):
        kicks[turn, (turn + 1) % 4] = clockwise[turn]
        kicks[(turn + 1) % 4, turn] = -clockwise[turn]
    return kicks


SHAPES = [_turns(drawing) for drawing in _DRAWINGS]
CELLS = np.array(SHAPES, np.int64)
"""[piece, turn, cell] -> x, y from the lower left of the piece's box."""
KICKS = np.array([_kicks(letter) for letter in LETTERS])
"""[piece, from turn, to turn, try] -> dx, dy."""
DISTINCT_TURNS = np.array([2, 1, 4, 2, 2, 4, 4], np.int64)
SPAWN_X = np.array([3, 4, 3, 3, 3, 3, 3], np.int64)
SPAWN_Y = -CELLS[:, 0, :, 1].min(axis=1)
"""Added to the board's height, so that a new piece sits just above the top row."""


class Pose(NamedTuple):
    piece: int
    turn: int
    x: int
    y: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple((self.x + x, self.y + y) for x, y in SHAPES[self.piece][self.turn])

    def shifted(self, dx: int, dy: int) -> "Pose":
        return Pose(self.piece, self.turn, self.x + dx, self.y + dy)


class Placement(msgspec.Struct, frozen=True, omit_defaults=True):
    """A move: where a piece locked."""

    piece: str
    cells: tuple[Cell, ...]
    held: bool = False
    spin: int = NO_SPIN
    drop_points: int = 0


def spawn(piece: int, height: int) -> Pose:
    return Pose(piece, 0, int(SPAWN_X[piece]), height + int(SPAWN_Y[piece]))


def pose_of(piece: int, cells: Iterable[Cell]) -> Pose | None:
    """The pose, in the lowest turn, that covers these cells; None if they are another shape."""
    ordered = tuple(sorted(cells))
    for turn, shape in enumerate(SHAPES[piece]):
        pose = Pose(piece, turn, ordered[0][0] - shape[0][0], ordered[0][1] - shape[0][1])
        if pose.cells == ordered:
            return pose
    return None
