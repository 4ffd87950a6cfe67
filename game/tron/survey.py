"""What a rider can see from where each of its options leads."""

from typing import NamedTuple

import numpy as np

from game.tron.bitboards import (
    FAR,
    MINE,
    THEIRS,
    Shape,
    cell_notes,
    divide,
    exits,
    flip,
    has,
    shape_of,
    size,
    usable,
    workspace,
)
from game.tron.rules import Position
from learners.kernels import jitable, kernel

BEARINGS = (
    "ahead",
    "ahead right",
    "right",
    "back right",
    "back",
    "back left",
    "left",
    "ahead left",
)
AHEAD, RIGHT, LEFT = 0, 2, 6


class Survey(NamedTuple):
    """An entry for each option. For one that crashes, all are 0 but `meeting`."""

    safe: np.ndarray
    exits: np.ndarray
    room: np.ndarray
    """Cells that it could still reach."""
    ride: np.ndarray
    """The most moves that it could make there."""
    mine: np.ndarray
    """Cells that it would reach before any rival."""
    theirs: np.ndarray
    meeting: np.ndarray
    """Moves until it could meet a rival, or FAR."""
    rays: np.ndarray
    """Free cells along each of BEARINGS."""
    sensors: np.ndarray
    """The same from where the rider stands now: one row in all."""


def survey(position: Position, seat: int, ways: list[int]) -> Survey:
    arena, me = position.arena, position.riders[seat]
    rivals = [position.riders[other].cell for other in position.living if other != seat]
    table = np.zeros((len(ways) + 1, 7 + len(BEARINGS)), np.int64)
    _survey(
        np.array(position.free, np.int64),
        me.cell,
        np.array([*ways, me.way], np.int64),
        np.array(rivals, np.int64),
        arena.links,
        shape_of(arena),
        workspace(arena),
        cell_notes(arena),
        table,
    )
    return Survey._make((*table[:-1, :7].T, table[:-1, 7:], table[-1, 7:]))


@kernel
def _survey(
    free: np.ndarray,
    me: int,
    ways: np.ndarray,
    rivals: np.ndarray,
    links: np.ndarray,
    shape: Shape,
    work: np.ndarray,
    notes: np.ndarray,
    table: np.ndarray,
) -> None:
    """Fill a row of `table` for each way. The last way is the rider's heading, for its sensors."""
    for option in range(len(ways)):
        row, cell = table[option], me
        moving = option < len(ways) - 1
        if moving:
            cell, row[6] = links[me, ways[option]], FAR
            if not has(free, cell):
                continue
            flip(free, cell)
            row[0], row[1] = 1, exits(free, links, cell)
            before = notes[0, 0]
            row[3] = 1 + usable(free, cell, links, shape, notes)
            row[2] = notes[0, 0] - before  # it has just counted the cells that it visited
            row[6] = divide(free, cell, rivals, shape, work)
            row[4], row[5] = size(work[MINE]), size(work[THEIRS])
        for bearing in range(8):
            row[7 + bearing] = _ray(free, links, cell, ways[option], bearing)
        if moving:
            flip(free, cell)


@jitable
def _ray(free: np.ndarray, links: np.ndarray, cell: int, way: int, bearing: int) -> int:
    """It ends even where the arena wraps, because the cell that it starts from is taken."""
    length = -1
    while length < 0 or has(free, cell):
        length += 1
        cell = links[cell, (way + bearing // 2) % 4]
        if bearing % 2:
            cell = links[cell, (way + bearing // 2 + 1) % 4]
    return length
