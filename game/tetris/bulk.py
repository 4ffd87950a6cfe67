"""Whole classic games inside one kernel, for policies that are a weighted sum of features."""

from collections.abc import Mapping
from itertools import count

import numpy as np

from game.tetris.batch import (
    AFTER,
    FULL,
    KNOX_ROWS,
    LANES,
    PIECE,
    PLAIN_ROWS,
    PLAIN_UNITS,
    SIZE,
    TOP,
    at,
    load_drops,
    lock_all,
    measure_knox,
    measure_plain,
    padded,
)
from game.tetris.board import WIDTH
from game.tetris.features import QUIRKS_BY_COLUMN, SQUARE_UNITS
from game.tetris.rules import Rules, deal
from learners.decision import PAPER, PLAIN, QUIRKS
from learners.kernels import jitable, kernel, popcount
from learners.policy import TIE

FEATURE_SETS = {PLAIN, QUIRKS, PAPER}


def play_classic(
    weights: Mapping[str, np.ndarray], rules: Rules, seed: int, clears: np.ndarray | None = None
) -> tuple[int, int]:
    """Lines and placements of one game. `clears` counts placements by the lines they clear."""
    clears = np.zeros(5, np.int64) if clears is None else clears
    plain = weights.get(PLAIN, np.zeros(9)) * PLAIN_UNITS
    paper = weights.get(PAPER, np.zeros(47))[:46] * np.concatenate([np.ones(23), SQUARE_UNITS])
    columns = QUIRKS_BY_COLUMN @ weights.get(QUIRKS, np.zeros(4))
    board, goal = np.zeros(WIDTH, np.int64), rules.goal or 2**62
    lines = placed = 0
    for number in count():
        pieces = deal(seed, False, number)
        cleared, played = play_pieces(
            board, pieces, plain, paper, columns, rules.height, goal - lines, clears
        )
        lines, placed = lines + cleared, placed + played
        if played < len(pieces):
            break
    return lines, placed


@kernel
def play_pieces(
    board: np.ndarray,
    pieces: np.ndarray,
    plain: np.ndarray,
    paper: np.ndarray,
    columns: np.ndarray,
    height: int,
    goal: int,
    clears: np.ndarray,
) -> tuple[int, int]:
    """Play on `board` until the pieces run out, none fits or `goal` lines are cleared."""
    batch, scores = np.zeros(SIZE, np.int64), np.zeros(LANES)
    uses_plain, uses_paper, uses_columns = plain.any(), paper.any(), columns.any()
    lines = played = 0
    while played < len(pieces) and lines < goal:
        drops = load_drops(batch, board, pieces[played])
        lock_all(batch, board, drops)
        for lane in range(LANES):
            scores[lane] = 0.0
        if uses_plain:
            measure_plain(batch, drops, height)
            _weigh_plain(scores, batch, drops, plain)
        if uses_paper:
            measure_knox(batch, drops)
            _weigh_paper(scores, batch, drops, paper)
        if uses_columns:
            _weigh_columns(scores, batch, drops, columns)
        best = _best_lane(scores, batch, drops, height)
        if best < 0:
            break
        for x in range(WIDTH):
            board[x] = batch[at(AFTER + x, best)]
        cleared = popcount(batch[at(FULL, best)])
        clears[cleared] += 1
        lines += cleared
        played += 1
    return lines, played


@jitable
def _weigh_plain(scores: np.ndarray, batch: np.ndarray, drops: int, weights: np.ndarray) -> None:
    for lane in range(padded(drops)):
        total = 0.0
        for n in range(9):
            total += weights[n] * np.int32(batch[at(PLAIN_ROWS + n, lane)])
        scores[lane] += total


@jitable
def _weigh_paper(scores: np.ndarray, batch: np.ndarray, drops: int, weights: np.ndarray) -> None:
    """The board before is the same for every option, so leaving it out changes no choice."""
    for n in range(23):
        linear, square = weights[n], weights[23 + n]
        for lane in range(padded(drops)):
            value = float(np.int32(batch[at(KNOX_ROWS + n, lane)]))
            scores[lane] += value * (linear + square * value)


@jitable
def _weigh_columns(scores: np.ndarray, batch: np.ndarray, drops: int, weights: np.ndarray) -> None:
    for lane in range(padded(drops)):
        total = 0.0
        for x in range(WIDTH):
            total += weights[x] * popcount(batch[at(PIECE + x, lane)])
        scores[lane] += total


@jitable
def _best_lane(scores: np.ndarray, batch: np.ndarray, drops: int, height: int) -> int:
    """The first of the best lanes that stay inside the board; -1 if none does."""
    best = -1e300
    for lane in range(drops):
        best = max(best, scores[lane] if batch[at(TOP, lane)] <= height else -1e300)
    for lane in range(drops):
        if scores[lane] >= best - TIE * abs(best) and batch[at(TOP, lane)] <= height:
            return lane
    return -1
