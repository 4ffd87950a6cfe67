"""A person's glance at the previews: how the next few pieces would go after a placement.

It plays them greedily, in the expert's taste and with tucks and spins. So it can tell an overhang
that is about to be cashed in from a slip.
"""

import numpy as np

from game.tetris.appraisal import ATTACKING, BOARD_WORTH, TALLEST, TERMS, appraise_boards, prospects
from game.tetris.batch import FULL, HOLES, LANES, at, load_pose, lock_all
from game.tetris.board import ROWS, Board, attack
from game.tetris.expert import (
    CHAINED,
    COMBO,
    FIELDS,
    NOTHING,
    SPARE,
    UNIT,
    WORTH,
    draw_board,
    follow,
    has_overhang,
    root,
    try_out,
)
from game.tetris.pieces import CELLS, FULL_SPIN, NO_PIECE
from game.tetris.reach import (
    MAPS,
    MOST_OPTIONS,
    PIECE,
    SPIN,
    TURN,
    X,
    Y,
    list_drops,
    list_reachable,
)
from game.tetris.situation import Situation
from learners.kernels import jitable, kernel, popcount

PLIES = 3
SHORTLIST = 6  # of each piece's placements are worth a look at the previews
_SEEN = ("in order", "from hold", "worth", "hold", "holes", "attack", "spun lines", "burns")
IN_ORDER, FROM_HOLD, EITHER_WAY, SWAPS, HOLES_LEFT, SENT, SPUN, BURNS, EACH_PLY = range(9)
FORESIGHT_NAMES = (
    *("worth now", "shortlisted"),
    *(f"{what} after {ply + 1} more" for ply in range(PLIES) for what in _SEEN),
)
WORST = -6.0


def foresee(now: Situation, options: np.ndarray, queues: np.ndarray) -> np.ndarray:
    """FORESIGHT_NAMES for each option.

    A queue is the hold and the previews that are left: first without a hold, then after one.
    """
    node = root(now._replace(incoming=0), NO_PIECE)
    glances, seen = play_on(node, options, now.piece, queues, now.rules.height, now.rules.modern)
    return np.hstack([glances, seen.reshape(len(options), PLIES * EACH_PLY)])


@kernel
def play_on(
    now: np.ndarray,
    options: np.ndarray,
    falling: int,
    queues: np.ndarray,
    height: int,
    modern: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """From a node of the expert's search: each option at a glance, and ply by ply."""
    batch, maps = np.zeros(TERMS * LANES, np.int64), np.zeros(MAPS, np.int64)
    listed, replies = np.empty((LANES + MOST_OPTIONS, 5), np.int64), np.zeros((3, FIELDS), np.int64)
    nodes, tallies = np.zeros((len(options), FIELDS), np.int64), np.zeros((2, EACH_PLY), np.float32)
    glances = np.zeros((len(options), 2), np.float32)
    seen = np.zeros((len(options), PLIES, EACH_PLY), np.float32)
    lock_all(batch, now, 1)
    appraise_boards(batch, 1, height, ATTACKING)
    holes, worth = batch[at(HOLES, 0)], batch[at(BOARD_WORTH, 0)]
    worth += prospects(NO_PIECE, now[CHAINED], batch[at(TALLEST, 0)], height, ATTACKING)
    for n, option in enumerate(options):
        if n % LANES == 0:
            try_out(batch, now, options[n : n + LANES], height, ATTACKING)
        now[SPARE] = queues[int(option[PIECE] != falling), 0]
        follow(nodes[n], now, option[PIECE], option, batch, n % LANES, height, ATTACKING)
        glances[n, 0] = _gain(nodes[n], worth)
    for n, option in enumerate(options):
        if _rank(n, options, nodes) >= SHORTLIST:
            continue
        glances[n, 1], node = 1, replies[2]
        _copy(nodes[n], node)
        draw_board(node, now, option)
        for ply, piece in enumerate(queues[int(option[PIECE] != falling), 1 : 1 + PLIES]):
            if piece == NO_PIECE:
                break
            for swap in range(1 if node[SPARE] == NO_PIECE else 2):
                placed = node[SPARE] if swap else piece
                count = _try_all(node, placed, height, modern, batch, maps, listed)
                _take_best(replies[swap], node, piece, listed[:count], batch, height, tallies[swap])
                seen[n, ply, swap] = _gain(replies[swap], worth)
            swaps = int(node[SPARE] != NO_PIECE and replies[1, WORTH] > replies[0, WORTH])
            _note(seen[n], ply, swaps, tallies[swaps], holes)
            _copy(replies[swaps], node)
    return glances, seen


@jitable
def _note(seen: np.ndarray, ply: int, swaps: int, tally: np.ndarray, holes: int) -> None:
    """What the better reply did. Attack and clears add up over the plies."""
    seen[ply, EITHER_WAY], seen[ply, SWAPS] = seen[ply, swaps], swaps
    seen[ply, HOLES_LEFT] = min(max(tally[HOLES_LEFT] - holes, -4), 4) / 2
    for what in range(SENT, EACH_PLY):
        seen[ply, what] = tally[what] + (seen[ply - 1, what] if ply else 0)


@jitable
def _try_all(
    board: Board,
    piece: int,
    height: int,
    modern: bool,
    batch: np.ndarray,
    maps: np.ndarray,
    options: np.ndarray,
) -> int:
    """Every drop, and as many tucks as there are lanes left. Drops are much the quicker to load."""
    count = drops = list_drops(board, piece, 2 * ROWS, batch, options)
    if modern and has_overhang(board):
        for n in range(drops, drops + list_reachable(board, piece, height, maps, options[drops:])):
            if count < LANES and _is_tucked(board, options[n]):
                load_pose(batch, count, piece, options[n, TURN], options[n, X], options[n, Y])
                _copy(options[n], options[count])
                count += 1
    if count > drops:
        lock_all(batch, board, count)
    appraise_boards(batch, count, height, ATTACKING)
    return count


@jitable
def _take_best(
    child: np.ndarray,
    parent: np.ndarray,
    piece: int,
    options: np.ndarray,
    batch: np.ndarray,
    height: int,
    tally: np.ndarray,
) -> None:
    """Make `child` the best of the options in the batch, and note what it did."""
    best, most = 0, NOTHING
    for lane in range(len(options)):
        follow(child, parent, piece, options[lane], batch, lane, height, ATTACKING)
        if child[WORTH] > most:
            best, most = lane, child[WORTH]
    follow(child, parent, piece, options[best], batch, best, height, ATTACKING)
    draw_board(child, parent, options[best])
    lines, spin = popcount(batch[at(FULL, best)]), options[best, SPIN]
    emptied = batch[at(TALLEST, best)] == 0
    tally[SENT] = attack(lines, spin, parent[COMBO], parent[CHAINED] == 1, emptied) / 3
    tally[SPUN] = lines / 2 if spin == FULL_SPIN else 0
    tally[HOLES_LEFT], tally[BURNS] = batch[at(HOLES, best)], lines > 0 and not child[CHAINED]


@jitable
def _gain(node: np.ndarray, worth: int) -> float:
    return max((node[WORTH] - worth) / (4 * UNIT), WORST)


@jitable
def _is_tucked(board: Board, option: np.ndarray) -> bool:
    cells, over = CELLS[option[PIECE], option[TURN]], 0
    for cell in range(4):
        over |= board[option[X] + cells[cell, 0]] >> (option[Y] + cells[cell, 1])
    return over != 0


@jitable
def _rank(n: int, options: np.ndarray, nodes: np.ndarray) -> int:
    """How many placements of the same piece look better at a glance."""
    better = 0
    for other in range(len(options)):
        same = options[other, PIECE] == options[n, PIECE]
        better += same & (nodes[other, WORTH] > nodes[n, WORTH])
    return better


@jitable
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for n in range(len(source)):
        target[n] = source[n]
