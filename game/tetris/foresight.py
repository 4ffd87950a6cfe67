"""A person's glance at the previews: how well the next few pieces would go on a board."""

import numpy as np

from game.tetris.batch import (
    AFTER,
    FULL,
    LANDING,
    PLAIN_ROWS,
    at,
    load_drops,
    lock_all,
    measure_plain,
)
from game.tetris.board import WIDTH, Board
from game.tetris.pieces import NO_PIECE
from learners.kernels import jitable, popcount

PLIES = 3
FORESIGHT_NAMES = tuple(
    f"worth after {ply + 1} more, {how}"
    for ply in range(PLIES)
    for how in ("in order", "from hold", "either way")
)
# A rough taste, like a person's in that it tolerates a well and saves up for quads.
BOARD_TASTE = np.array([0, 0, -0.35, -0.7, -1.0, -0.02, -0.1, -1.2, 0.1])  # by PLAIN feature
CLEAR_TASTE = np.array([0, -0.7, -0.7, -0.7, 3.0])  # by lines
LANDING_TASTE = -0.35
WORST = -25.0


@jitable
def foresee(
    boards: np.ndarray,
    queue: np.ndarray,
    level: float,
    worth_now: float,
    height: int,
    batch: np.ndarray,
    out: np.ndarray,
) -> None:
    """Play greedily from `boards[0]`; the other two are scratch. `queue` starts with the hold."""
    spare, earned = queue[0], 0.0
    for ply in range(PLIES):
        if queue[1 + ply] == NO_PIECE:
            return
        best, best_deed, swapped = -np.inf, 0.0, 0
        for swap in range(1 if spare == NO_PIECE else 2):
            piece = spare if swap else queue[1 + ply]
            worth, deed = _best_drop(boards[0], piece, level, height, batch, boards[1 + swap])
            out[3 * ply + swap] = max(earned + worth - worth_now, WORST) / 4
            if worth > best:
                best, best_deed, swapped = worth, deed, swap
        out[3 * ply + 2] = out[3 * ply + swapped]
        spare, earned = queue[1 + ply] if swapped else spare, earned + best_deed
        for x in range(WIDTH):
            boards[0, x] = boards[1 + swapped, x]


@jitable
def _best_drop(
    board: Board, piece: int, level: float, height: int, batch: np.ndarray, after: Board
) -> tuple[float, float]:
    """Its worth, and the part of that which is for the move and not for the board it leaves."""
    count = load_drops(batch, board, piece)
    lock_all(batch, board, count)
    measure_plain(batch, count, height)
    best, best_deed, best_lane = -np.inf, 0.0, 0
    for lane in range(count):
        deed = LANDING_TASTE * (batch[at(LANDING, lane)] / 2 - level)
        worth = deed = deed + CLEAR_TASTE[min(popcount(batch[at(FULL, lane)]), 4)]
        for n in range(2, len(BOARD_TASTE)):
            worth += BOARD_TASTE[n] * batch[at(PLAIN_ROWS + n, lane)]
        if worth > best:
            best, best_deed, best_lane = worth, deed, lane
    for x in range(WIDTH):
        after[x] = batch[at(AFTER + x, best_lane)]
    return best, best_deed
