"""What a clone sees of a placement: the RICH features.

An option is described by what it leaves: the board, the held piece and the pieces to come. So its
row is the same whether or not the other piece is on offer, except for "holds". Incoming garbage is
left out, since shared logs do not have it.
"""

from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from game.tetris.batch import PLAIN_ROWS, SIZE, at, lock_all, measure_plain
from game.tetris.board import WIDTH, Board, filled, is_difficult, lock
from game.tetris.features import PLAIN_FEATURES
from game.tetris.foresight import FORESIGHT_NAMES, foresee
from game.tetris.pieces import CELLS, DISTINCT_TURNS, FULL_SPIN, LETTERS, MINI_SPIN, NO_PIECE, T
from game.tetris.reach import PIECE, SPIN, TURN, X, Y
from game.tetris.surface import (
    LEDGE,
    OPEN,
    READY,
    SLOT,
    SLOT_FILLED,
    SURFACE_NAMES,
    TOP_HOLE,
    cells_in_row,
    clipped,
    count_fits,
    survey,
)
from learners.decision import PLAIN, Feature
from learners.kernels import jitable, kernel, popcount

if TYPE_CHECKING:
    from game.tetris.decision import TetrisDecision

OPENING_PIECES, OPENING_ROWS = 14, 4  # openers are learned by heart, so those cells are seen
QUEUE = ("held", "next", "second", "third", "fourth", "fifth")
FIRST_SHAPE = np.cumsum(DISTINCT_TURNS) - DISTINCT_TURNS
LONG = LETTERS.index("I")

_WORDS = {
    "holds": "using hold",
    "single": "clearing single lines",
    "double": "clearing doubles",
    "quad": "clearing quads",
    "T-spin lines": "T-spins",
    "combo": "keeping a combo going",
    "tuck": "sliding pieces under overhangs",
    "in the well": "filling the well",
    "T slot": "building T slots",
    "over the top hole": "piling onto the top gap",
    "bumps": "a bumpy stack",
    "held I": "keeping an I in hold",
    "held T": "keeping a T in hold",
    "height of column 0": "stacking up the left wall",
    "height of column 9": "stacking up the right wall",
    "well off centre": "a well near the wall",
} | {feature.name: feature.words for feature in PLAIN_FEATURES}
_MADE = ("holes made", "holes made past four", "overhangs made")
_GROUPS = (
    [feature.name for feature in PLAIN_FEATURES],
    SURFACE_NAMES,
    ("level", "holes before", "danger", "depth above holes", "slot before", "rows ready before"),
    [f"{letter} turned {n}" for p, letter in enumerate(LETTERS) for n in range(DISTINCT_TURNS[p])],
    [f"cells in column {x}" for x in range(WIDTH)],
    ("left touches", "right touches", "floor touches", "row fullness", "over the lowest column"),
    [f"{side} neighbour {n}" for side in ("left", "right") for n in (*range(-3, 4), "wall")],
    ("single", "double", "triple", "quad", "mini spin", "T-spin lines", "digs", "all clear"),
    ("combo", "keeps back-to-back", "breaks back-to-back"),
    ("holds", "tuck", "in the well", "from the well", "moves the well", "well off centre"),
    [*(f"height of column {x}" for x in range(WIDTH)), "peak", "parity"],
    [f"{place} {letter}" for place in QUEUE[:2] for letter in LETTERS],
    [*(f"{place} known" for place in QUEUE[:3]), "T soon", "I soon", "slot and T", "ledge and T"],
    [f"fits for {letter}" for letter in LETTERS],
    [f"{what} for {place}" for place in QUEUE[:4] for what in ("fits", "no fit")],
    _MADE,
    ["opening", *(f"opening cell {x}, {y}" for x in range(WIDTH) for y in range(OPENING_ROWS))],
    FORESIGHT_NAMES,
)
_DEEDS = (
    *(feature.name for feature in PLAIN_FEATURES),
    *_MADE,
    *("T slot", "T slot for a double", "rows ready", "quad ready"),
    *("single", "double", "quad", "T-spin lines", "combo", "keeps back-to-back"),
    *("holds", "held I", "held T", "tuck"),
)
RICH_FEATURES = tuple(
    Feature(name, _WORDS.get(name, ""), name in _DEEDS, wild=name == "holes made past four")
    for names in _GROUPS
    for name in names
)
(
    SURFACE, BEFORE, SHAPE, COLUMNS, CONTACT, NEIGHBOURS, CLEAR, CHAIN, HANDLING, HEIGHTS, LETTER,
    COMING, FITS, QUEUE_FITS, MADE, OPENING, FORESIGHT, FEATURES,
) = accumulate(map(len, _GROUPS))  # fmt: skip


def rich(decision: "TetrisDecision") -> np.ndarray:
    now, queues = decision.situation, np.full((2, len(QUEUE)), NO_PIECE)
    for queue, piece in zip(queues, (now.piece, now.alternative), strict=True):
        held, previews = now.after_placing(piece)
        queue[: 1 + len(previews)] = (held, *previews)[: len(QUEUE)]
    options, plain = decision.rows, decision.features(PLAIN)
    rules, chains = (now.rules.height, now.rules.modern), (now.combo, now.back_to_back)
    rows = describe(decision.board, options, plain, now.piece, queues, *rules, *chains)
    rows[:, FORESIGHT:] = foresee(now, options, queues)
    return rows


@kernel
def describe(
    board: np.ndarray,
    options: np.ndarray,
    plain: np.ndarray,
    falling: int,
    queues: np.ndarray,
    height: int,
    spins: bool,
    combo: int,
    back_to_back: bool,
) -> np.ndarray:
    """PLAIN and the surface's measures are given as the change that a placement makes."""
    rows, before = np.zeros((len(options), FEATURES), np.float32), np.zeros(FEATURES, np.float32)
    batch, after = np.zeros(SIZE, np.int64), np.zeros(WIDTH, np.int64)
    scratch = np.zeros((4, WIDTH), np.int64)
    old_heights, heights, steps, fits = scratch[0], scratch[1], scratch[2], scratch[3]
    old_well = survey(board, old_heights, spins, before[SURFACE:BEFORE])
    _describe_before(board, old_heights, height, batch, before)
    opening = _is_opening(board)
    for n in range(len(options)):
        row, option = rows[n], options[n]
        for x in range(WIDTH):
            after[x] = board[x]
        cleared = lock(after, option[PIECE], option[TURN], option[X], option[Y])
        well = survey(after, heights, spins, row[SURFACE:BEFORE])
        count_fits(heights, 1 << well if row[SURFACE + READY] else 0, steps, fits)
        row[HANDLING] = holds = option[PIECE] != falling
        _describe_queue(queues[int(holds)], fits, row)
        _describe_placing(board, old_heights, old_well, option, heights, row)
        _describe_stack(heights, well, old_well, row)
        _describe_clear(cleared, option[SPIN], after, before, row)
        if cleared:
            row[CHAIN] = min(combo, 3)
            row[CHAIN + 2 - is_difficult(popcount(cleared), option[SPIN])] = back_to_back
        _describe_change(plain[n], before, row)
        if opening:
            _describe_opening(after, row)
    return rows


@jitable
def _describe_before(
    board: Board, heights: np.ndarray, height: int, batch: np.ndarray, before: np.ndarray
) -> None:
    """The board as it stands. Its level stands for a landing height."""
    lock_all(batch, board, 1)
    measure_plain(batch, 1, height)
    level, peak = 0.0, 0
    for n in range(2, SURFACE):
        before[n] = batch[at(PLAIN_ROWS + n, 0)]
    for x in range(WIDTH):
        level, peak = level + heights[x] / WIDTH, max(peak, heights[x])
    before[0], before[BEFORE], before[BEFORE + 1] = level, level / 5, min(before[4], 12) / 5
    before[BEFORE + 2] = max(peak + 8 - height, 0) / 3
    before[BEFORE + 3] = (level - 4 * before[SURFACE + TOP_HOLE]) / 3
    before[BEFORE + 4] = before[SURFACE + SLOT_FILLED]
    before[BEFORE + 5] = before[SURFACE + READY]


@jitable
def _describe_change(plain: np.ndarray, before: np.ndarray, row: np.ndarray) -> None:
    for n in range(SURFACE):
        row[n] = min(max(plain[n] - before[n], -16), 16)
    for n in range(SURFACE, BEFORE):
        row[n] -= before[n]
    for n in range(BEFORE, SHAPE):
        row[n] = before[n]
    row[MADE], row[MADE + 1] = min(max(row[4], 0), 4), max(row[4] - 4, 0) / 3
    row[MADE + 2] = min(max(row[SURFACE + OPEN], 0), 4)


@jitable
def _describe_queue(queue: np.ndarray, fits: np.ndarray, row: np.ndarray) -> None:
    for piece in range(len(LETTERS)):
        row[FITS + piece] = min(fits[piece], 3) / 2
    for place in range(len(queue) - 1, -1, -1):
        piece = queue[place]
        if piece == NO_PIECE:
            continue
        if place < 2:
            row[LETTER + place * len(LETTERS) + piece] = 1
        if place < 3:
            row[COMING + place] = 1
        if place < 4:
            row[QUEUE_FITS + 2 * place] = min(fits[piece], 4) / 2
            row[QUEUE_FITS + 2 * place + 1] = fits[piece] == 0
        if piece in (T, LONG):
            row[COMING + (3 if piece == T else 4)] = 1 - max(place - 1, 0) / 6
    row[COMING + 5] = row[COMING + 3] * row[SURFACE + SLOT]
    row[COMING + 6] = row[COMING + 3] * row[SURFACE + LEDGE]


@jitable
def _describe_placing(
    board: Board,
    old_heights: np.ndarray,
    well: int,
    option: np.ndarray,
    heights: np.ndarray,
    row: np.ndarray,
) -> None:
    """Where the piece goes, and what it touches."""
    piece, turn = option[PIECE], option[TURN]
    row[SHAPE + FIRST_SHAPE[piece] + turn] = 1
    row[CONTACT + 4] = 3
    for cell in range(4):
        x, y = option[X] + CELLS[piece, turn, cell, 0], option[Y] + CELLS[piece, turn, cell, 1]
        row[COLUMNS + x] += 0.5
        row[CONTACT] += filled(board, x - 1, y) / 2
        row[CONTACT + 1] += filled(board, x + 1, y) / 2
        row[CONTACT + 2] += filled(board, x, y - 1) / 2
        row[CONTACT + 3] += (cells_in_row(board, y) - 5) / 8
        row[CONTACT + 4] = min(row[CONTACT + 4], (y - old_heights[well]) / 3)
        row[HANDLING + 1] = max(row[HANDLING + 1], y < old_heights[x])
    left, right = option[X] + CELLS[piece, turn, 0, 0], option[X] + CELLS[piece, turn, 3, 0]
    row[HANDLING + 2] = left <= well <= right
    row[HANDLING + 3] = min(abs(left + right - 2 * well), 10) / 4
    step = 3 + clipped(heights[left - 1] - heights[left], 3) if left else 7
    row[NEIGHBOURS + step] = 1
    step = 3 + clipped(heights[right + 1] - heights[right], 3) if right < WIDTH - 1 else 7
    row[NEIGHBOURS + 8 + step] = 1


@jitable
def _describe_stack(heights: np.ndarray, well: int, old_well: int, row: np.ndarray) -> None:
    total = peak = parity = 0
    for x in range(WIDTH):
        total, peak = total + heights[x], max(peak, heights[x])
        parity += (heights[x] & 1) * (1 - 2 * (x & 1))
    for x in range(WIDTH):
        row[HEIGHTS + x] = clipped(WIDTH * heights[x] - total, 5 * WIDTH) / (2 * WIDTH)
    row[HEIGHTS + WIDTH], row[HEIGHTS + WIDTH + 1] = (peak - total / WIDTH) / 3, abs(parity) / 2
    row[HANDLING + 4], row[HANDLING + 5] = well != old_well, abs(2 * well + 1 - WIDTH) / 4


@jitable
def _describe_clear(
    cleared: int, spin: int, after: Board, before: np.ndarray, row: np.ndarray
) -> None:
    lines = min(popcount(cleared), 4)
    if lines:
        row[CLEAR + lines - 1] = 1
        row[CLEAR + 4], row[CLEAR + 5] = spin == MINI_SPIN, lines if spin == FULL_SPIN else 0
        row[CLEAR + 6] = cleared & ((1 << int(4 * before[SURFACE + TOP_HOLE])) - 1) != 0
        row[CLEAR + 7] = cells_in_row(after, 0) == 0


@jitable
def _is_opening(board: Board) -> bool:
    """Whether it could be a game's first pieces and nothing else."""
    cells = rows = 0
    for x in range(WIDTH):
        cells, rows = cells + popcount(board[x]), rows | board[x]
    return cells <= 4 * OPENING_PIECES and cells % 4 == 0 and rows < 1 << 2 * OPENING_ROWS


@jitable
def _describe_opening(after: Board, row: np.ndarray) -> None:
    row[OPENING] = 1
    for x in range(WIDTH):
        for y in range(OPENING_ROWS):
            row[OPENING + 1 + x * OPENING_ROWS + y] = after[x] >> y & 1
