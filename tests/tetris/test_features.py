"""The features against their definitions, worked out cell by cell."""

from itertools import pairwise, takewhile

import numpy as np
import pytest
from hypothesis import given, settings

from game.tetris.board import WIDTH, to_rows
from game.tetris.decision import TetrisDecision
from game.tetris.rules import rule_sets
from game.tetris.situation import Situation
from learners.decision import PAPER, PLAIN
from tests.tetris.boards import boards, pieces

HEIGHT = 20


def after(board, cells):
    """The rows that remain, and the numbers of those that were cleared."""
    grid = [
        [bool(row >> x & 1) or (x, y) in cells for x in range(WIDTH)]
        for y, row in enumerate(to_rows(board, HEIGHT))
    ]
    full = [y for y, row in enumerate(grid) if all(row)]
    return [row for row in grid if not all(row)] + [[False] * WIDTH] * len(full), full


def survey(grid):
    columns = list(zip(*grid, strict=True))
    tops = [max((y + 1 for y in range(HEIGHT) if column[y]), default=0) for column in columns]
    holes = [(x, y) for x in range(WIDTH) for y in range(tops[x]) if not grid[y][x]]
    walled = [[True, *row, True] for row in grid]
    wells = [
        (x, y)
        for y, row in enumerate(walled)
        for x in range(WIDTH)
        if row[x : x + 3] == [True, False, True]
    ]
    return columns, tops, holes, walled, wells


def run(cells, value):
    return len(list(takewhile(lambda cell: cell == value, cells)))


def plain(board, cells):
    grid, full = after(board, cells)
    columns, tops, holes, walled, wells = survey(grid)
    heights = [y for _, y in cells]
    return [
        (min(heights) + max(heights)) / 2,
        len(full) * sum(y in full for y in heights),
        sum(a != b for row in walled for a, b in pairwise(row)),
        sum(a != b for column in columns for a, b in pairwise([True, *column, False])),
        len(holes),
        sum(run(columns[x][y::-1], False) for x, y in wells),
        sum(run(columns[x][y + 1 :], True) for x, y in holes),
        len({y for _, y in holes}),
        len({b - a for a, b in pairwise(tops) if abs(b - a) <= 2}),
    ]


def knox(board, cells):
    _, tops, holes, _, wells = survey(after(board, cells)[0])
    room = [HEIGHT - top for top in tops]
    depths = [max([0, *(y + 1 - top for at, y in wells if at == x)]) for x, top in enumerate(tops)]
    steps = [abs(a - b) for a, b in pairwise(tops)]
    values = np.array([*room, min(room), *steps, len(holes), max(depths), sum(depths)])
    return np.concatenate([values, (values / ([10] * 11 + [1] * 12)) ** 2])


@settings(max_examples=20)
@given(boards(16), pieces, pieces)
def test_features_follow_their_definitions(board, piece, hold):
    decision = TetrisDecision(Situation(rule_sets()["versus"], board, piece, (), hold, True, True))
    before = knox(board, ())
    for n, option in enumerate(decision.options):
        assert decision.features(PLAIN)[n].tolist() == plain(board, option.cells)
        change = [*(knox(board, option.cells) - before), 1]
        assert decision.features(PAPER)[n].tolist() == pytest.approx(change)
