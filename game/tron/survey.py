"""What a rider can see from where each of its options leads."""

from typing import NamedTuple

import numpy as np

from game.tron.bitboards import (
    FAR,
    MINE,
    ORDER,
    THEIRS,
    Kit,
    divide,
    exits,
    flip,
    has,
    size,
    usable,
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
AHEAD = 0
SAFE, EXITS, ROOM, RIDE, OURS, LOST, MEETING, RAYS = range(8)  # a table's columns, as in Survey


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
    table = _table(position, seat, ways, Kit.of(position.arena))
    return Survey._make((*table[:-1, :RAYS].T, table[:-1, RAYS:], table[-1, RAYS:]))


def territories(position: Position) -> np.ndarray:
    """By seat, row and column: 1 for each free cell that this rider would reach first."""
    arena, kit = position.arena, Kit.of(position.arena)
    owned = np.zeros((len(position.riders), arena.height, arena.width), np.int64)
    for seat in position.living:
        _table(position, seat, [], kit)
        owned[seat] = kit.boards[MINE, 1:-1, None] >> np.arange(arena.width) & 1
    return owned


def _table(position: Position, seat: int, ways: list[int], kit: Kit) -> np.ndarray:
    me = position.riders[seat]
    rivals = [position.riders[other].cell for other in position.living if other != seat]
    table = np.zeros((len(ways) + 1, RAYS + len(BEARINGS)), np.int64)
    free, headings = np.array(position.free, np.int64), np.array([*ways, me.way], np.int64)
    _survey(free, me.cell, headings, np.array(rivals, np.int64), kit, table)
    return table


@kernel
def _survey(
    free: np.ndarray,
    me: int,
    ways: np.ndarray,
    rivals: np.ndarray,
    kit: Kit,
    table: np.ndarray,
) -> None:
    """Fill a row of `table` for each way. The last way is the rider's heading, for its sensors.

    With no other way, it divides the ground from where the rider stands, in the kit's boards.
    """
    if len(ways) == 1:
        divide(free, me, rivals, kit)
    for option in range(len(ways) - 1):
        row, cell = table[option], kit.links[me, ways[option]]
        row[MEETING] = FAR
        if has(free, cell):
            flip(free, cell)
            visited = kit.notes[0, ORDER]
            row[SAFE], row[EXITS] = 1, exits(free, kit.links, cell)
            row[RIDE] = 1 + usable(free, cell, kit)
            row[ROOM] = kit.notes[0, ORDER] - visited
            row[MEETING] = divide(free, cell, rivals, kit)
            row[OURS], row[LOST] = size(kit.boards[MINE]), size(kit.boards[THEIRS])
            _look(free, kit.links, cell, ways[option], row)
            flip(free, cell)
    _look(free, kit.links, me, ways[-1], table[-1])


@jitable
def _look(free: np.ndarray, links: np.ndarray, origin: int, way: int, row: np.ndarray) -> None:
    """A ray ends even where the arena wraps, because the cell that it starts from is taken."""
    for bearing in range(8):
        cell, length = origin, -1
        while length < 0 or has(free, cell):
            length += 1
            cell = links[cell, (way + bearing // 2) % 4]
            if bearing % 2:
                cell = links[cell, (way + bearing // 2 + 1) % 4]
        row[RAYS + bearing] = length
