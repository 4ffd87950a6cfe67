"""Measuring space on bitboards: who reaches a cell first, and how much of a region can be used.

A board is an array with one word for each row; `shape` is (width, height, -1 if it wraps or 0).
"""

from typing import NamedTuple

import numpy as np

from game.tron.arena import Arena
from learners.kernels import jitable, popcount

Shape = tuple[int, int, int]

# A kit's boards: each side's territory, and its two latest fronts.
MINE, THEIRS, MY_FRONT, THEIR_FRONT, MY_NEXT, THEIR_NEXT, UNCLAIMED = range(7)
# The columns of `usable`'s notes on each cell.
ORDER, LOWEST, PARENT, TRIED, CELLS, DARK, BEYOND_LIGHT, BEYOND_DARK = range(8)
FAR = 1 << 12  # more moves than any arena has cells


class Kit(NamedTuple):
    """An arena's geometry, and scratch space for measuring it. One thread uses it at a time."""

    links: np.ndarray
    shape: Shape
    boards: np.ndarray
    notes: np.ndarray
    """Row 0, which is no cell's, counts the cells visited. That dates the notes in other rows."""

    @classmethod
    def of(cls, arena: Arena) -> "Kit":
        boards = np.zeros((UNCLAIMED + 1, arena.height + 2), np.int64)
        notes = np.zeros((len(arena.links), BEYOND_DARK + 1), np.int64)
        return cls(arena.links, (arena.width, arena.height, -arena.wrap), boards, notes)


@jitable
def has(board: np.ndarray, cell: int) -> int:
    return board[cell >> 6] >> (cell & 63) & 1


@jitable
def flip(board: np.ndarray, cell: int) -> None:
    board[cell >> 6] ^= 1 << (cell & 63)


@jitable
def exits(free: np.ndarray, links: np.ndarray, cell: int) -> int:
    count = 0
    for way in range(4):
        count += has(free, links[cell, way])
    return count


@jitable
def size(board: np.ndarray) -> int:
    cells = 0
    for y in range(len(board)):
        cells += popcount(board[y])
    return cells


@jitable
def sideways(row: int, shape: Shape) -> int:
    """The cells to the left and right of a row's. It may set bits beyond the last column."""
    last = shape[0] - 1
    return row << 1 | row >> 1 | (row >> last | row << last) & shape[2]


@jitable
def beside(board: np.ndarray, y: int, shape: Shape) -> tuple[int, int, int, int]:
    """The cells of row `y` that have one of the board's above, below, left and right of them."""
    width, height, wraps = shape
    above = board[y - 1] if y > 1 else board[height] & wraps
    below = board[y + 1] if y < height else board[1] & wraps
    left = board[y] << 1 | board[y] >> (width - 1) & wraps
    right = board[y] >> 1 | board[y] << (width - 1) & wraps
    return above, below, left, right


@jitable
def divide(free: np.ndarray, me: int, rivals: np.ndarray, kit: Kit) -> int:
    """Give each free cell to the side that reaches it first, in the kit's boards MINE and THEIRS.

    Returns the moves until the sides meet, or FAR if they are walled off from each other.
    """
    shape, work = kit.shape, kit.boards
    _, height, wraps = shape
    mine, theirs, unclaimed = work[MINE], work[THEIRS], work[UNCLAIMED]
    my_front, my_next = work[MY_FRONT], work[MY_NEXT]
    their_front, their_next = work[THEIR_FRONT], work[THEIR_NEXT]
    for y in range(height + 2):
        mine[y] = theirs[y] = my_front[y] = their_front[y] = 0
        unclaimed[y] = free[y]
    flip(my_front, me)
    for rival in range(len(rivals)):
        flip(their_front, rivals[rival])
    meeting, moves, growing = FAR, 0, 1
    while growing:
        moves += 1
        growing = met = 0
        my_front[0], my_front[height + 1] = my_front[height] & wraps, my_front[1] & wraps
        their_front[0] = their_front[height] & wraps
        their_front[height + 1] = their_front[1] & wraps
        for y in range(height):
            near_me = my_front[y] | my_front[y + 2] | sideways(my_front[y + 1], shape)
            near_them = their_front[y] | their_front[y + 2] | sideways(their_front[y + 1], shape)
            vacant = unclaimed[y + 1]
            met |= near_me & (near_them & vacant | theirs[y + 1])
            my_next[y + 1], their_next[y + 1] = near_me & vacant, near_them & vacant
            mine[y + 1] |= near_me & vacant & ~near_them
            theirs[y + 1] |= near_them & vacant & ~near_me
            unclaimed[y + 1] = vacant & ~(near_me | near_them)
            growing |= vacant & (near_me | near_them)
        if met and meeting == FAR:
            meeting = moves
        my_front, my_next, their_front, their_next = my_next, my_front, their_next, their_front
    return meeting


@jitable
def usable(region: np.ndarray, head: int, kit: Kit) -> int:
    """An upper bound on the moves that a rider at `head` can make within a region.

    Chokepoints cut the region into a tree of chambers (Hopcroft and Tarjan's biconnected
    components), and a rider can follow only one branch. Within a chamber its path alternates
    between the colours of a chessboard, so cells of the commoner colour are left over.
    """
    links, shape, _, notes = kit
    chequered = not (shape[2] and (shape[0] | shape[1]) & 1)
    first = count = notes[0, ORDER] + 1
    _visit(notes, head, 0, count)
    cell = head
    while True:
        way = notes[cell, TRIED]
        if way < 4:
            notes[cell, TRIED] = way + 1
            near = links[cell, way]
            if notes[near, ORDER] >= first:
                notes[cell, LOWEST] = min(notes[cell, LOWEST], notes[near, ORDER])
            elif has(region, near):
                count += 1
                _visit(notes, near, cell, count)
                cell = near
        elif cell == head:
            notes[0, ORDER] = count
            return max(notes[head, BEYOND_LIGHT], notes[head, BEYOND_DARK], 0)
        else:
            _hand_up(notes, cell, chequered)
            cell = notes[cell, PARENT]


@jitable
def _is_dark(cell: int) -> int:
    return (cell ^ cell >> 6) & 1


@jitable
def _visit(notes: np.ndarray, cell: int, parent: int, order: int) -> None:
    notes[cell, ORDER] = notes[cell, LOWEST] = order
    notes[cell, PARENT], notes[cell, TRIED] = parent, 0
    notes[cell, CELLS], notes[cell, DARK] = 1, _is_dark(cell)
    notes[cell, BEYOND_LIGHT] = notes[cell, BEYOND_DARK] = -FAR
    notes[cell, BEYOND_LIGHT + _is_dark(cell)] = 0


@jitable
def _hand_up(notes: np.ndarray, cell: int, chequered: bool) -> None:
    """Add a finished cell to its parent's chamber, or close the chamber that it began."""
    parent = notes[cell, PARENT]
    if notes[cell, LOWEST] < notes[parent, ORDER]:
        notes[parent, LOWEST] = min(notes[parent, LOWEST], notes[cell, LOWEST])
        notes[parent, CELLS] += notes[cell, CELLS]
        notes[parent, DARK] += notes[cell, DARK]
        for beyond in (BEYOND_LIGHT, BEYOND_DARK):
            notes[parent, beyond] = max(notes[parent, beyond], notes[cell, beyond])
        return
    door, cells = _is_dark(parent), notes[cell, CELLS]
    like = notes[cell, DARK] if door else cells - notes[cell, DARK]
    to_like = 2 * min(like, cells - like) if chequered else cells
    to_unlike = 2 * min(like, cells - like - 1) + 1 if chequered else cells
    longest = max(
        to_like + notes[cell, BEYOND_LIGHT + door], to_unlike + notes[cell, BEYOND_DARK - door]
    )
    notes[parent, BEYOND_LIGHT + door] = max(notes[parent, BEYOND_LIGHT + door], longest)
