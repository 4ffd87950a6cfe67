"""The rules of a board, for Python and for kernels.

A board is ten integers, one a column, in which bit y is row y.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from game.tetris.pieces import CELLS, FULL_SPIN, KICKS, MINI_SPIN, NO_SPIN, T
from learners.kernels import bit_length, jitable

WIDTH = 10
ROWS = 40  # with the hidden ones

Board = Any  # a tuple or list in Python, an int64 array in a kernel
EMPTY = (0,) * WIDTH

# By spin, then by lines cleared.
POINTS = np.array([[0, 100, 300, 500, 800], [100, 200, 400, 0, 0], [400, 800, 1200, 1600, 0]])
GARBAGE = np.array([[0, 0, 1, 2, 4], [0, 0, 1, 2, 0], [0, 2, 4, 6, 0]])
COMBO_GARBAGE = np.array([0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5])
ALL_CLEAR_GARBAGE = 10
MOST_LINES = 4  # that count; more can go at once if an imported board came with full rows

_CORNERS = np.array([(0, 2), (2, 2), (2, 0), (0, 0)])  # a T in turn n points between n and n + 1


@jitable
def filled(board: Board, x: int, y: int) -> bool:
    return x < 0 or x >= WIDTH or y < 0 or y >= ROWS or board[x] >> y & 1 == 1


@jitable
def fits(board: Board, piece: int, turn: int, x: int, y: int) -> bool:
    for cell in range(4):
        if filled(board, x + CELLS[piece, turn, cell, 0], y + CELLS[piece, turn, cell, 1]):
            return False
    return True


@jitable
def first_kick(board: Board, piece: int, turn: int, x: int, y: int, to: int) -> int:
    """Which of a turn's kicks is the first that fits; -1 if none does."""
    for kick in range(5):
        dx, dy = KICKS[piece, turn, to, kick, 0], KICKS[piece, turn, to, kick, 1]
        if fits(board, piece, to, x + dx, y + dy):
            return kick
    return -1


@jitable
def spin_of(board: Board, piece: int, turn: int, x: int, y: int, kick: int) -> int:
    """The kind of spin, for a piece whose last move was a turn with this kick."""
    if piece != T:
        return NO_SPIN
    corners = in_front = 0
    for corner in range(4):
        if filled(board, x + _CORNERS[corner, 0], y + _CORNERS[corner, 1]):
            corners += 1
            in_front += (corner - turn) % 4 < 2
    if corners < 3:
        return NO_SPIN
    return FULL_SPIN if in_front == 2 or kick == 4 else MINI_SPIN


@jitable
def without_rows(column: int, rows: int) -> int:
    """A column after the marked rows have gone and the rest has fallen."""
    while rows:
        below = (1 << (bit_length(rows) - 1)) - 1
        column = column & below | column >> 1 & ~below
        rows &= below
    return column


@jitable
def lock(board: Board, piece: int, turn: int, x: int, y: int) -> int:
    """Fix a piece into the board and clear lines. Returns the cleared rows as bits."""
    for cell in range(4):
        board[x + CELLS[piece, turn, cell, 0]] |= 1 << (y + CELLS[piece, turn, cell, 1])
    full = -1
    for column in range(WIDTH):
        full &= board[column]
    if full:
        for column in range(WIDTH):
            board[column] = without_rows(board[column], full)
    return full


@jitable
def is_difficult(lines: int, spin: int) -> bool:
    """Whether a clear starts or continues back-to-back."""
    return lines == 4 or (lines > 0 and spin != NO_SPIN)


@jitable
def attack(lines: int, spin: int, combo: int, back_to_back: bool, all_clear: bool) -> int:
    """Rows of garbage that a clear sends. `combo` counts the clears in a row before this one."""
    if lines == 0:
        return 0
    if all_clear:
        return ALL_CLEAR_GARBAGE
    bonus = 1 if back_to_back and is_difficult(lines, spin) else 0
    run = COMBO_GARBAGE[min(combo, len(COMBO_GARBAGE) - 1)]
    return GARBAGE[spin, min(lines, MOST_LINES)] + bonus + run


def points(lines: int, spin: int, combo: int, back_to_back: bool) -> int:
    """The points for a placement at level 1."""
    base = int(POINTS[spin, min(lines, MOST_LINES)])
    if back_to_back and is_difficult(lines, spin):
        base = base * 3 // 2
    return base + (50 * combo if lines else 0)


def from_rows(rows: Sequence[int]) -> tuple[int, ...]:
    return _transposed(rows, WIDTH)


def to_rows(board: Sequence[int], count: int) -> tuple[int, ...]:
    return _transposed(board, count)


def _transposed(lines: Sequence[int], count: int) -> tuple[int, ...]:
    bits = np.array(lines, np.int64) >> np.arange(count)[:, None] & 1
    return tuple((bits @ (1 << np.arange(len(lines)))).tolist())
