"""Many placements on one board, measured together.

A batch is one flat array of rows, with a lane in each row for each placement. Every loop runs over
the lanes at a constant stride, which lets the compiler turn it into vector instructions.
"""

import numpy as np

from game.tetris.board import WIDTH, Board, without_rows
from game.tetris.pieces import CELLS, DISTINCT_TURNS, SHAPES
from learners.kernels import bit_length, jitable, popcount, short_bit_length, vector_lanes

HALF = WIDTH // 2
_COLUMN = (1 << 30) - 1  # the rows that fit in half a word; a game ends long before they fill
_FLOORS = 1 | 1 << 32
LANES = 40

# The number of each row, or of the first in a run of rows.
PIECE = 0  # the piece's cells, by column
AFTER = PIECE + WIDTH  # the board after locking and clearing, by column
PAIR = AFTER + WIDTH  # that board again, two columns to a word
WELL = PAIR + HALF  # its well cells, likewise
FULL = WELL + HALF  # the cleared rows, as bits
TOP = FULL + 1  # the height that the piece reached, before clearing
PLAIN_ROWS = TOP + 1
KNOX_ROWS = PLAIN_ROWS + 9
LANDING, ERODED, ROW_CHANGES, COLUMN_CHANGES, HOLES, WELLS, HOLE_DEPTH, HOLE_ROWS, DIVERSITY = (
    range(PLAIN_ROWS, KNOX_ROWS)
)
SIZE = (KNOX_ROWS + 23) * LANES

PLAIN_UNITS = np.array([0.5, 1, 1, 1, 1, 1, 1, 1, 1])  # landing height is kept doubled, as integers


def _straight_drops() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    counts, poses = np.zeros(7, np.int64), np.zeros((7, LANES, 2), np.int64)
    bits = np.zeros((7, WIDTH, LANES), np.int64)
    undersides = np.full((7, WIDTH, LANES), 64, np.int64)
    for piece, turns in enumerate(SHAPES):
        for turn, shape in enumerate(turns[: DISTINCT_TURNS[piece]]):
            bottom = min(y for _, y in shape)
            for left in range(-shape[0][0], WIDTH - shape[-1][0]):
                lane = counts[piece]
                counts[piece] += 1
                poses[piece, lane] = turn, left
                for x, y in reversed(shape):
                    bits[piece, left + x, lane] |= 1 << (y - bottom)
                    undersides[piece, left + x, lane] = y - bottom
    return counts, poses, bits.ravel(), undersides.ravel()


DROP_COUNTS, DROP_POSES, _DROP_BITS, _DROP_UNDERSIDES = _straight_drops()


@jitable
def at(row: int, lane: int) -> np.uint64:
    """Unsigned, because the check for a negative index would stop the vector instructions."""
    return np.uint64(row * LANES + lane)


@jitable
def padded(count: int) -> int:
    """Lanes are measured in whole vectors, and the spare ones are ignored."""
    vector = vector_lanes()
    return min((count + vector - 1) // vector * vector, LANES)


@jitable
def load_drops(batch: np.ndarray, board: Board, piece: int) -> int:
    """Fill the lanes with every straight drop of a piece. Returns how many there are."""
    table = piece * WIDTH
    for lane in range(padded(DROP_COUNTS[piece])):
        y = 0
        for x in range(WIDTH):
            y = max(y, bit_length(board[x]) - _DROP_UNDERSIDES[at(table + x, lane)])
        for x in range(WIDTH):
            batch[at(PIECE + x, lane)] = _DROP_BITS[at(table + x, lane)] << y
    return DROP_COUNTS[piece]


@jitable
def load_pose(batch: np.ndarray, lane: int, piece: int, turn: int, x: int, y: int) -> None:
    for column in range(WIDTH):
        batch[at(PIECE + column, lane)] = 0
    for cell in range(4):
        column, row = x + CELLS[piece, turn, cell, 0], y + CELLS[piece, turn, cell, 1]
        batch[at(PIECE + column, lane)] |= 1 << row


@jitable
def lock_all(batch: np.ndarray, board: Board, count: int) -> None:
    """Lock each lane's piece into its own copy of the board, and clear lines."""
    for lane in range(padded(count)):
        full, rows = -1, 0
        for x in range(WIDTH):
            cells = batch[at(PIECE + x, lane)]
            batch[at(AFTER + x, lane)] = board[x] | cells
            full &= board[x] | cells
            rows |= cells
        top = short_bit_length(rows)
        batch[at(FULL, lane)] = full
        batch[at(TOP, lane)] = top
        batch[at(LANDING, lane)] = 2 * top - popcount(rows) - 1
        batch[at(ERODED, lane)] = 0
    for lane in range(count):
        full = batch[at(FULL, lane)]
        if full:
            for x in range(WIDTH):
                cleared = popcount(batch[at(PIECE + x, lane)] & full)
                batch[at(ERODED, lane)] += cleared * popcount(full)
                batch[at(AFTER + x, lane)] = without_rows(batch[at(AFTER + x, lane)], full)


@jitable
def measure_plain(batch: np.ndarray, count: int, height: int) -> None:
    """The features of Dellacherie, Thiery and Scherrer, from the AFTER rows.

    Columns x and x + 5 share a word, which halves the work.
    """
    _measure_rows(batch, count, height)
    _measure_tops(batch, count)
    _measure_columns(batch, count)
    depth = 0
    while _sound_wells(batch, count, depth):
        depth += 2


@jitable
def _paired(low: int, high: int) -> int:
    return low & _COLUMN | (high & _COLUMN) << 32


@jitable
def _measure_rows(batch: np.ndarray, count: int, height: int) -> None:
    """A row changes twice for each gap. Neighbours never both start one: a count serves two."""
    wall = (1 << height) - 1
    for lane in range(padded(count)):
        gaps = starts = 0
        left = _paired(wall, batch[at(AFTER + HALF - 1, lane)])
        for x in range(HALF):
            pair = _paired(batch[at(AFTER + x, lane)], batch[at(AFTER + HALF + x, lane)])
            beyond = batch[at(AFTER + HALF + x + 1, lane)] if x < HALF - 1 else wall
            well = left & ~pair & _paired(batch[at(AFTER + x + 1, lane)], beyond)
            batch[at(PAIR + x, lane)], batch[at(WELL + x, lane)] = pair, well
            starts |= left & ~pair
            if x % 2:
                gaps, starts = gaps + popcount(starts), 0
            left = pair
        gaps += popcount(starts | left & ~_paired(_COLUMN, wall))
        batch[at(ROW_CHANGES, lane)] = 2 * gaps
        batch[at(WELLS, lane)] = 0


@jitable
def _measure_tops(batch: np.ndarray, count: int) -> None:
    for lane in range(padded(count)):
        holes = hole_rows = steps = 0
        low_top, high_top = 63, short_bit_length(batch[at(PAIR + HALF - 1, lane)] & _COLUMN)
        for x in range(HALF):
            pair = batch[at(PAIR + x, lane)]
            low, high = short_bit_length(pair & _COLUMN), short_bit_length(pair >> 32 & _COLUMN)
            covered = ~pair & ((1 << low | 1 << 32 << high) - _FLOORS)
            holes += popcount(covered)
            hole_rows |= covered
            steps |= 4 << low >> low_top | 4 << high >> high_top
            low_top, high_top = low, high
        batch[at(HOLES, lane)] = holes
        batch[at(HOLE_ROWS, lane)] = popcount((hole_rows | hole_rows >> 32) & _COLUMN)
        batch[at(DIVERSITY, lane)] = popcount(steps & 31)


@jitable
def _measure_columns(batch: np.ndarray, count: int) -> None:
    for lane in range(padded(count)):
        changes = hole_depth = 0
        for x in range(HALF):
            pair = batch[at(PAIR + x, lane)]
            changes += popcount(pair ^ (pair << 1 | _FLOORS))
            hole_depth += popcount(pair & (pair + _FLOORS))
        batch[at(COLUMN_CHANGES, lane)] = changes
        batch[at(HOLE_DEPTH, lane)] = hole_depth


@jitable
def _sound_wells(batch: np.ndarray, count: int, depth: int) -> int:
    """Count two more rows of the empty run down from each well cell. 0 when all have ended.

    WELL keeps the cells whose run is longer than `depth`. Here too, neighbours share a count.
    """
    deeper = 0
    for lane in range(padded(count)):
        cells = uppers = lowers = 0
        for x in range(HALF):
            solid = (batch[at(PAIR + x, lane)] << 1 | _FLOORS) << depth
            upper = batch[at(WELL + x, lane)]
            lower = upper & ~solid
            batch[at(WELL + x, lane)] = onward = lower & ~(solid << 1)
            uppers, lowers, deeper = uppers | upper, lowers | lower, deeper | onward
            if x % 2 == 0:
                cells += popcount(uppers) + popcount(lowers)
                uppers = lowers = 0
        batch[at(WELLS, lane)] += cells
    return deeper


@jitable
def measure_knox(batch: np.ndarray, count: int) -> None:
    """The 23 board features of TAMER's Tetris, from the AFTER rows."""
    for lane in range(padded(count)):
        tallest = holes = deepest = depths = 0
        left = wall = (1 << 50) - 1
        for x in range(WIDTH):
            column = batch[at(AFTER + x, lane)]
            right = batch[at(AFTER + x + 1, lane)] if x < WIDTH - 1 else wall
            top = short_bit_length(column)
            batch[at(KNOX_ROWS + x, lane)] = 20 - top
            if x:
                batch[at(KNOX_ROWS + 10 + x, lane)] = abs(top - short_bit_length(left))
            depth = max(short_bit_length(left & right) - top, 0)
            tallest, deepest = max(tallest, top), max(deepest, depth)
            holes += top - popcount(column)
            depths += depth
            left = column
        batch[at(KNOX_ROWS + 10, lane)] = 20 - tallest
        batch[at(KNOX_ROWS + 20, lane)] = holes
        batch[at(KNOX_ROWS + 21, lane)] = deepest
        batch[at(KNOX_ROWS + 22, lane)] = depths
