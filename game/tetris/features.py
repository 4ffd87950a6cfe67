"""The PLAIN, QUIRKS and PAPER features of placements."""

import numpy as np

from game.tetris.batch import (
    KNOX_ROWS,
    LANES,
    PLAIN_ROWS,
    PLAIN_UNITS,
    SIZE,
    at,
    load_pose,
    lock_all,
    measure_knox,
    measure_plain,
)
from game.tetris.board import WIDTH
from game.tetris.pieces import CELLS
from game.tetris.reach import PIECE, TURN, X
from learners.decision import Feature
from learners.kernels import kernel

PLAIN_FEATURES = (
    Feature("landing height", "building high"),
    Feature("eroded cells", "clearing lines"),
    Feature("row transitions", "ragged rows"),
    Feature("column transitions", "overhangs"),
    Feature("holes", "covering gaps"),
    Feature("wells", "deep wells"),
    Feature("hole depth", "burying gaps deeper"),
    Feature("rows with holes", "spoiling fresh rows"),
    Feature("diversity", "a varied surface"),
)

QUIRK_FEATURES = (
    Feature("rightward", "building further right"),
    Feature("outward", "building toward the walls"),
    Feature("left column", "filling the left column"),
    Feature("right column", "filling the right column"),
)
_FROM_MIDDLE = np.arange(WIDTH) - (WIDTH - 1) / 2
# What one cell of the piece adds to each quirk, by its column.
QUIRKS_BY_COLUMN = np.array([_FROM_MIDDLE / 4, abs(_FROM_MIDDLE) / 4, *np.eye(WIDTH)[[0, -1]]]).T

_KNOX = (
    *(f"room in column {x}" for x in range(WIDTH)),
    "least room",
    *(f"step after column {x}" for x in range(WIDTH - 1)),
    *("holes", "deepest well", "well depths"),
)
PAPER_FEATURES = tuple(map(Feature, (*_KNOX, *(f"{name} squared" for name in _KNOX), "bias")))
SQUARE_UNITS = np.array([0.01] * 11 + [1.0] * 12)


def quirks(options: np.ndarray) -> np.ndarray:
    columns = options[:, X, None] + CELLS[options[:, PIECE], options[:, TURN], :, 0]
    return QUIRKS_BY_COLUMN[columns].sum(axis=1)


@kernel
def measure(board: np.ndarray, options: np.ndarray, height: int) -> tuple[np.ndarray, np.ndarray]:
    """PLAIN and PAPER for each option. PAPER is the change that it makes, and a bias."""
    batch = np.zeros(SIZE, np.int64)
    plain, paper = np.empty((len(options), 9)), np.ones((len(options), 47))
    last = LANES - 1  # never holds a piece, so it measures the board as it stands
    for first in range(0, len(options), last):
        count = min(last, len(options) - first)
        for lane in range(count):
            option = options[first + lane]
            load_pose(batch, lane, option[0], option[1], option[2], option[3])
        lock_all(batch, board, LANES)
        measure_plain(batch, count, height)
        measure_knox(batch, LANES)
        for lane in range(count):
            for n in range(9):
                plain[first + lane, n] = batch[at(PLAIN_ROWS + n, lane)] * PLAIN_UNITS[n]
            for n in range(23):
                row = KNOX_ROWS + n
                after, before = batch[at(row, lane)], batch[at(row, last)]
                paper[first + lane, n] = after - before
                paper[first + lane, 23 + n] = (after * after - before * before) * SQUARE_UNITS[n]
    return plain, paper
