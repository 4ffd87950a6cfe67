"""What a practised player notices about a stack: its well, its T slots and what is buried."""

import numpy as np

from game.tetris.board import ROWS, WIDTH, Board
from game.tetris.pieces import DISTINCT_TURNS, LETTERS, SHAPES
from learners.kernels import bit_length, jitable, popcount

SLOT_NAMES = (
    *("T slot", "T slot filled round", "T slot for a single", "T slot for a double"),
    *("notch with a ledge", "notch", "open side slot", "covered side slot"),
)
BURIAL_NAMES = ("open overhangs", "over the top hole", "over lower holes", "top hole")
WELL_NAMES = ("rows ready", "quad ready", "bumps", "cliffs", "dips of two", "second wells")
STEP_NAMES = tuple(f"steps of {step}" for step in range(-4, 5))
SURFACE_NAMES = (*SLOT_NAMES, *BURIAL_NAMES, *WELL_NAMES, *STEP_NAMES)
SLOT, SLOT_FILLED, SLOT_SINGLE, SLOT_DOUBLE, LEDGE, NOTCH, SIDE_SLOT = range(7)
OPEN, OVER_TOP_HOLE, OVER_LOWER_HOLES, TOP_HOLE = range(8, 12)
READY, QUAD_READY, BUMPS, CLIFFS, DIPS, SECOND_WELLS, STEPS = range(12, 19)


def _undersides() -> np.ndarray:
    """For each shape: its piece, how many steps its underside has, and those steps."""
    table = []
    for piece in range(len(LETTERS)):
        for cells in SHAPES[piece][: DISTINCT_TURNS[piece]]:
            steps = np.diff(list(dict(reversed(cells)).values())[::-1]).tolist()
            table.append([piece, len(steps), *steps, 0, 0, 0][:5])
    return np.array(table)


UNDERSIDES = _undersides()


@jitable
def survey(board: Board, heights: np.ndarray, spins: bool, out: np.ndarray) -> int:
    """Fill in the columns' `heights` and the measures of SURFACE_NAMES. Returns the well."""
    well = 0
    for x in range(WIDTH):
        heights[x] = bit_length(board[x])
        well = x if heights[x] <= heights[well] else well
    for n in range(len(out)):
        out[n] = 0
    for x in range(WIDTH - 1):
        out[STEPS + 4 + clipped(heights[x + 1] - heights[x], 4)] += 1
    if spins:
        _find_slots(board, heights, out)
        _find_side_slots(board, heights, out)
    _measure_burial(board, heights, out)
    out[OPEN] *= spins  # with straight drops alone, an overhang is as bad as any hole
    _measure_round_well(board, heights, well, out)
    return well


@jitable
def count_fits(heights: np.ndarray, keep_clear: int, steps: np.ndarray, fits: np.ndarray) -> None:
    """For each piece, its placements that leave no gap and avoid the columns in `keep_clear`."""
    for n in range(len(LETTERS)):
        fits[n] = steps[n] = 0
    for x in range(WIDTH - 1):
        steps[3 + clipped(heights[x + 1] - heights[x], 3)] |= 1 << x
    free = ~keep_clear & ((1 << WIDTH) - 1)
    for shape in range(len(UNDERSIDES)):
        places = free
        for n in range(UNDERSIDES[shape, 1]):
            places &= steps[3 + UNDERSIDES[shape, 2 + n]] >> n & free >> (n + 1)
        fits[UNDERSIDES[shape, 0]] += popcount(places)


@jitable
def clipped(value: int, most: int) -> int:
    return min(max(value, -most), most)


@jitable
def cells_in_row(board: Board, y: int) -> int:
    count = 0
    for x in range(WIDTH):
        count += board[x] >> y & 1
    return count


@jitable
def _find_slots(board: Board, heights: np.ndarray, out: np.ndarray) -> None:
    """Places for a T that points down: a slot has a roof on one side, and a notch has none yet."""
    for x in range(1, WIDTH - 1):
        for side in range(-1, 2, 2):
            y, beyond = heights[x - side], x + 2 * side
            if y <= heights[x] or board[x + side] >> (y - 1) & 3 != 1:
                continue
            lower, upper = 9 - cells_in_row(board, y - 1), 7 - cells_in_row(board, y)
            filled = 4 / (4 + lower + upper)
            if board[x + side] >> (y + 1) & 1 and filled > out[SLOT_FILLED]:
                out[SLOT], out[SLOT_FILLED] = 1, filled
                out[SLOT_SINGLE] = (lower == 0) != (upper == 0)
                out[SLOT_DOUBLE] = lower + upper == 0
            elif heights[x + side] == y:
                kind = LEDGE if 0 <= beyond < WIDTH and y < heights[beyond] <= y + 2 else NOTCH
                out[kind] = max(out[kind], filled)


@jitable
def _find_side_slots(board: Board, heights: np.ndarray, out: np.ndarray) -> None:
    """Places for an upright T, whose nub goes into a neighbouring column."""
    for x in range(WIDTH):
        shaft = ~(board[x] | board[x] >> 1 | board[x] << 1)
        for nub in range(abs(x - 1), min(x + 2, WIDTH), 2):
            rows = shaft & ~board[nub] & board[nub] >> 1 & board[nub] << 1
            if 0 <= 2 * x - nub < WIDTH:
                rows &= board[2 * x - nub] >> 1 & board[2 * x - nub] << 1
            if rows and heights[nub] == bit_length(rows) + 1:
                out[SIDE_SLOT + (heights[x] >= bit_length(rows))] = 1


@jitable
def _measure_burial(board: Board, heights: np.ndarray, out: np.ndarray) -> None:
    top = 0
    for x in range(WIDTH):
        top = max(top, bit_length(~board[x] & ((1 << heights[x]) - 1)))
    out[TOP_HOLE] = top / 4
    for x in range(WIDTH):
        holes = ~board[x] & ((1 << heights[x]) - 1)
        if not holes:
            continue
        from_left = max(heights[x - 1], heights[x - 2] - 1) if x > 1 else ROWS
        from_right = max(heights[x + 1], heights[x + 2] - 1) if x < WIDTH - 2 else ROWS
        out[OPEN] += popcount(holes >> min(from_left, from_right))
        cover, deeper = heights[x] - bit_length(holes), top - bit_length(holes)
        if deeper:
            out[OVER_LOWER_HOLES] += min(cover, 8) * 1.5 / (3 + deeper)
        else:
            out[OVER_TOP_HOLE] += cover / 2


@jitable
def _measure_round_well(board: Board, heights: np.ndarray, well: int, out: np.ndarray) -> None:
    """The rows that wait for the well, and how rough the stack is apart from it."""
    full, last = -1, heights[1 if well == 0 else 0]
    bumps = cliffs = dips = wells = 0
    for x in range(WIDTH):
        if x != well:
            full &= board[x]
            step, last = abs(heights[x] - last), heights[x]
            bumps, cliffs = bumps + step, cliffs + min(step, 5) ** 2
            rim = min(heights[x - 1] if x else ROWS, heights[x + 1] if x < WIDTH - 1 else ROWS)
            dips, wells = dips + (rim - last == 2), wells + (rim - last > 2)
    ready = popcount(full >> heights[well])
    out[READY], out[QUAD_READY] = min(ready, 4) / 2, ready >= 4
    out[BUMPS], out[CLIFFS], out[DIPS], out[SECOND_WELLS] = bumps / 3, cliffs / 10, dips, wells
