"""What the expert thinks of a placement and of the board that it leaves.

Worth is in whole numbers, so that a search comes out the same on every processor.
"""

import numpy as np

from game.tetris.batch import (
    AFTER,
    COLUMN_CHANGES,
    DIVERSITY,
    ERODED,
    HOLE_DEPTH,
    HOLE_ROWS,
    HOLES,
    LANDING,
    LANES,
    ROW_CHANGES,
    SIZE,
    WELLS,
    at,
    measure_plain,
    padded,
)
from game.tetris.board import WIDTH, without_rows
from game.tetris.pieces import LETTERS, T
from learners.kernels import bit_length, jitable, popcount

# The expert's batches have these rows as well. A style has a weight for each row.
(
    BUMPS,  # steps between columns, leaving out the lowest column
    CLIFFS,  # the same steps, squared
    SHAFT,  # the lowest column's share of WELLS
    SIDE_SHAFT,  # whether the lowest column is at a wall
    QUAD_ROWS,  # up to four rows that lack only the lowest column
    NOTCH,  # whether a T-slot lacks only its roof
    SLOT,  # whether there is a T-slot
    SLOT_ROWS,  # rows that a spin into it would clear
    SLOT_READY,  # whether that is both
    TALLEST,
    SPAWN_HEIGHT,  # of the columns where pieces appear
    SPUN_ROWS,  # the rows of a ready slot, as bits
    BOARD_WORTH,
    # These only have weights.
    ATTACK,
    BURN,  # a clear that cannot be back-to-back
    BURNT_LINES,
    WASTED_T,
    BACK_TO_BACK,
    SPARE_T,
    SPARE_I,
    DANGER,  # rows above two fifths of the height, counting garbage on its way, squared
    TERMS,
) = range(SIZE // LANES, SIZE // LANES + 22)

LONG_PIECE = LETTERS.index("I")


def _style(weights: dict[int, int]) -> np.ndarray:
    return np.array([weights.get(term, 0) for term in range(TERMS)], np.int64)


SURVIVING = _style(
    {
        LANDING: -109,
        ERODED: 242,
        ROW_CHANGES: -217,
        COLUMN_CHANGES: -331,
        HOLES: 95,
        WELLS: -222,
        HOLE_DEPTH: -81,
        HOLE_ROWS: -965,
        DIVERSITY: 127,
    }
)
"""The DT-10 controller of Scherrer and others (2015), for play without previews."""

ATTACKING = _style(
    {
        LANDING: 31,
        ERODED: -48,
        ROW_CHANGES: -241,
        COLUMN_CHANGES: -388,
        HOLES: 221,
        WELLS: -201,
        HOLE_DEPTH: -144,
        HOLE_ROWS: -900,
        DIVERSITY: 16,
        BUMPS: -72,
        CLIFFS: -23,
        SHAFT: 113,
        SIDE_SHAFT: -139,
        QUAD_ROWS: 135,
        NOTCH: 468,
        SLOT: 1629,
        SLOT_ROWS: 474,
        SLOT_READY: -740,
        ATTACK: 961,
        BURN: 221,
        BURNT_LINES: -94,
        WASTED_T: -584,
        BACK_TO_BACK: 585,
        SPARE_T: 18,
        SPARE_I: 454,
        DANGER: -48,
    }
)
"""Tuned by an evolution strategy, for much attack and few top-outs under simulated garbage."""


@jitable
def appraise_boards(batch: np.ndarray, count: int, height: int, style: np.ndarray) -> None:
    """Fill in BOARD_WORTH. A board with a ready T-slot is judged as it will be after the spin."""
    _measure_slots(batch, count)
    for lane in range(count if style[SLOT_READY] else 0):
        rows = batch[at(SPUN_ROWS, lane)]
        if rows:
            for x in range(WIDTH):
                batch[at(AFTER + x, lane)] = without_rows(batch[at(AFTER + x, lane)], rows)
    measure_plain(batch, count, height)
    _measure_surface(batch, count)
    for lane in range(padded(count)):
        worth = 0
        for term in range(ROW_CHANGES, DIVERSITY + 1):
            worth += style[term] * batch[at(term, lane)]
        for term in range(BUMPS, TALLEST):
            worth += style[term] * batch[at(term, lane)]
        batch[at(BOARD_WORTH, lane)] = worth


@jitable
def deed_worth(piece: int, lines: int, difficult: bool, sent: int, style: np.ndarray) -> int:
    burnt = 0 if difficult else lines
    worth = style[ATTACK] * sent + style[BURN] * (burnt > 0) + style[BURNT_LINES] * burnt
    return worth + style[WASTED_T] * (piece == T and not (difficult and sent > 1))


@jitable
def prospects(spare: int, back_to_back: int, reach: int, height: int, style: np.ndarray) -> int:
    """The worth of all but the board's shape. `reach` is its height once garbage has come in."""
    worth = style[SPARE_T] * (spare == T) + style[SPARE_I] * (spare == LONG_PIECE)
    danger = max(reach - height * 2 // 5, 0)
    return worth + style[BACK_TO_BACK] * back_to_back + style[DANGER] * danger * danger


@jitable
def _sky(column: int) -> int:
    """The cells above a column's top."""
    return -1 << bit_length(column)


@jitable
def _measure_slots(batch: np.ndarray, count: int) -> None:
    """Find places for a T that points down. Each is marked at the row of its bar."""
    for lane in range(padded(count)):
        one = two = three = four = 0  # rows with at least so many empty cells
        everything = middle = notches = slots = 0
        for x in range(WIDTH):
            column = batch[at(AFTER + x, lane)]
            four |= three & ~column
            three |= two & ~column
            two |= one & ~column
            one |= ~column
            everything |= column
            middle |= column if 3 <= x <= 6 else 0
        for x in range(1, WIDTH - 1):
            left, right = batch[at(AFTER + x - 1, lane)], batch[at(AFTER + x + 1, lane)]
            bars = (left & right & _sky(batch[at(AFTER + x, lane)])) << 1 & ~left & ~right
            notches |= bars & _sky(left) & _sky(right)
            slots |= bars & (left ^ right) >> 1 & (_sky(left) | _sky(right))
        upper, lower = slots & ~four, slots & ~two << 1
        ready = upper & lower
        batch[at(NOTCH, lane)] = notches & ~two << 1 != 0
        batch[at(SLOT, lane)] = slots != 0
        batch[at(SLOT_ROWS, lane)] = (upper != 0) + (lower != 0)
        batch[at(SLOT_READY, lane)] = ready != 0
        batch[at(SPUN_ROWS, lane)] = ready | ready >> 1
        batch[at(TALLEST, lane)] = bit_length(everything)
        batch[at(SPAWN_HEIGHT, lane)] = bit_length(middle)


@jitable
def _measure_surface(batch: np.ndarray, count: int) -> None:
    for lane in range(padded(count)):
        lowest = 1 << 20
        for x in range(WIDTH):
            lowest = min(lowest, bit_length(batch[at(AFTER + x, lane)]) << 4 | x)
        shaft, floor = lowest & 15, lowest >> 4
        bumps = cliffs = 0
        previous = others = walls = -1
        for x in range(WIDTH):
            column = batch[at(AFTER + x, lane)]
            top = bit_length(column)
            step = abs(top - previous) if previous >= 0 and x != shaft else 0
            bumps, cliffs = bumps + step, cliffs + step * step
            previous = previous if x == shaft else top
            others &= -1 if x == shaft else column
            walls &= column if abs(x - shaft) == 1 else -1
        depth = popcount(walls >> floor)
        batch[at(BUMPS, lane)] = bumps
        batch[at(CLIFFS, lane)] = cliffs
        batch[at(SHAFT, lane)] = depth * (depth + 1) >> 1
        batch[at(SIDE_SHAFT, lane)] = shaft == 0 or shaft == WIDTH - 1
        batch[at(QUAD_ROWS, lane)] = min(popcount(others >> floor), 4)
