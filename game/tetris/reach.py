"""Every place that a piece can get to."""

import numpy as np

from game.tetris.batch import DROP_POSES, LANES, SIZE, TOP, at, load_drops, lock_all
from game.tetris.board import ROWS, WIDTH, Board, spin_of
from game.tetris.pieces import CELLS, DISTINCT_TURNS, KICKS, NO_SPIN, SPAWN_X, SPAWN_Y
from learners.kernels import bit_length, jitable, kernel

PIECE, TURN, X, Y, SPIN = range(5)  # the columns of an array of options
MOST_OPTIONS = 4 * WIDTH * ROWS // 2

PAD = 2  # a piece's box can hang this far past the left wall and the floor
SPAN = WIDTH + PAD
# Maps of [turn, x + PAD], with bit y + PAD for each pose that fits, has been reached, has been
# moved on from, can be entered by a turn, and can be entered by the last kick.
FREE, REACHED, SPREAD, TURNED, FAR_KICKED = range(5)
MAPS = (5, 4, SPAN)

LOWEST = CELLS[:, :, :, 1].min(axis=2)
HIGHEST = CELLS[:, :, :, 1].max(axis=2)


@kernel
def straight_drops(board: np.ndarray, piece: int, height: int) -> np.ndarray:
    """The classic options: each drop that does not stick out of the top."""
    batch, options = np.zeros(SIZE, np.int64), np.zeros((LANES, 5), np.int64)
    return options[: list_drops(board, piece, height, batch, options)]


@kernel
def reachable(board: np.ndarray, piece: int, height: int) -> np.ndarray:
    """The modern options: every resting place that slides, turns and soft drops lead to."""
    maps, options = np.zeros(MAPS, np.int64), np.zeros((MOST_OPTIONS, 5), np.int64)
    return options[: list_reachable(board, piece, height, maps, options)].copy()


def can_drop(board: Board, piece: int, height: int) -> bool:
    """Whether any classic option is left. It needs no compiler, as a person may be playing."""
    if any(max(board[x : x + 2]).bit_length() + 4 <= height for x in range(WIDTH - 1)):
        return True
    batch, options = np.zeros(SIZE, np.int64), np.zeros((LANES, 5), np.int64)
    return list_drops(board, piece, height, batch, options) > 0


@jitable
def list_drops(
    board: Board, piece: int, height: int, batch: np.ndarray, options: np.ndarray
) -> int:
    drops = load_drops(batch, board, piece)
    lock_all(batch, board, drops)
    count = 0
    for lane in range(drops):
        turn, top = DROP_POSES[piece, lane, 0], batch[at(TOP, lane)]
        if top <= height:
            y = top - 1 - HIGHEST[piece, turn]
            _write(options, count, piece, turn, DROP_POSES[piece, lane, 1], y, NO_SPIN)
            count += 1
    return count


@jitable
def list_reachable(
    board: Board, piece: int, height: int, maps: np.ndarray, options: np.ndarray
) -> int:
    """Fill `options` and return their number. Places that cover the same cells count once."""
    _map_free(board, piece, maps)
    start = 1 << (height + SPAWN_Y[piece] + PAD)
    maps[REACHED, 0, SPAWN_X[piece] + PAD] = start & maps[FREE, 0, SPAWN_X[piece] + PAD]
    while _spread(piece, maps):
        pass
    for turn in range(DISTINCT_TURNS[piece], 4):
        _merge_twin(piece, turn, maps)
    count = 0
    for turn in range(DISTINCT_TURNS[piece]):
        for column in range(SPAN):
            resting = maps[REACHED, turn, column] & ~(maps[FREE, turn, column] << 1)
            while resting:
                row = bit_length(resting) - 1
                resting ^= 1 << row
                x, y, spin = column - PAD, row - PAD, NO_SPIN
                if maps[TURNED, turn, column] >> row & 1:
                    kick = 4 if maps[FAR_KICKED, turn, column] >> row & 1 else 0
                    spin = spin_of(board, piece, turn, x, y, kick)
                _write(options, count, piece, turn, x, y, spin)
                count += 1
    return count


@jitable
def _write(options: np.ndarray, n: int, piece: int, turn: int, x: int, y: int, spin: int) -> None:
    options[n, PIECE], options[n, TURN], options[n, SPIN] = piece, turn, spin
    options[n, X], options[n, Y] = x, y


@jitable
def _map_free(board: Board, piece: int, maps: np.ndarray) -> None:
    for turn in range(4):
        for column in range(SPAN):
            free = -1
            for cell in range(4):
                x = column - PAD + CELLS[piece, turn, cell, 0]
                empty = (~board[x] & ((1 << ROWS) - 1)) << PAD if 0 <= x < WIDTH else 0
                free &= empty >> CELLS[piece, turn, cell, 1]
            maps[FREE, turn, column] = free
            for kind in range(REACHED, FAR_KICKED + 1):
                maps[kind, turn, column] = 0


@jitable
def _spread(piece: int, maps: np.ndarray) -> bool:
    """Move on from every newly reached pose. False once there are none."""
    found = False
    for turn in range(4):
        for sweep in range(2 * SPAN):
            column = sweep if sweep < SPAN else 2 * SPAN - 1 - sweep
            fresh = maps[REACHED, turn, column] & ~maps[SPREAD, turn, column]
            if not fresh:
                continue
            found = True
            fresh = _sunk(fresh, maps[FREE, turn, column])
            maps[REACHED, turn, column] |= fresh
            maps[SPREAD, turn, column] |= fresh
            for beside in range(max(column - 1, 0), min(column + 2, SPAN)):
                maps[REACHED, turn, beside] |= fresh & maps[FREE, turn, beside]
            for quarters in range(1, 4):
                _turn(piece, turn, (turn + quarters) % 4, column, fresh, maps)
    return found


@jitable
def _sunk(poses: int, free: int) -> int:
    """These poses and all that they can fall to."""
    for power in range(6):
        poses |= free & poses >> (1 << power)
        free &= free >> (1 << power)
    return poses


@jitable
def _turn(piece: int, turn: int, to: int, column: int, poses: int, maps: np.ndarray) -> None:
    for kick in range(5):
        there, dy = column + KICKS[piece, turn, to, kick, 0], KICKS[piece, turn, to, kick, 1]
        if poses and 0 <= there < SPAN:
            landed = _raised(poses, dy) & maps[FREE, to, there]
            poses &= ~_raised(landed, -dy)
            maps[REACHED, to, there] |= landed
            maps[TURNED, to, there] |= landed
            if kick == 4:
                maps[FAR_KICKED, to, there] |= landed


@jitable
def _raised(poses: int, dy: int) -> int:
    return poses << dy if dy >= 0 else poses >> -dy


@jitable
def _merge_twin(piece: int, turn: int, maps: np.ndarray) -> None:
    """Count the poses of a turn under the earlier turn that has the same shape."""
    twin = turn % DISTINCT_TURNS[piece]
    dx = CELLS[piece, turn, 0, 0] - CELLS[piece, twin, 0, 0]
    dy = CELLS[piece, turn, 0, 1] - CELLS[piece, twin, 0, 1]
    for column in range(max(-dx, 0), min(SPAN - dx, SPAN)):
        maps[REACHED, twin, column + dx] |= _raised(maps[REACHED, turn, column], dy)
