import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.tetris.board import WIDTH, fits
from game.tetris.decision import TetrisDecision
from game.tetris.pieces import LETTERS, NO_SPIN, Pose, T, spawn
from game.tetris.reach import can_drop, reachable, straight_drops
from game.tetris.route import dropped, turned
from game.tetris.rules import rule_sets
from game.tetris.situation import Situation
from tests.tetris.boards import boards, pieces


def plain_search(board, piece, height):
    """The best spin for each resting place, found one key press at a time."""
    start = spawn(piece, height)
    waiting, seen, places = [(start, NO_SPIN)] if fits(board, *start) else [], set(), {}
    while waiting:
        pose, spin = waiting.pop()
        if not fits(board, *pose.shifted(0, -1)):
            places[pose.cells] = max(spin, places.get(pose.cells, NO_SPIN))
        if pose not in seen:
            seen.add(pose)
            slides = (pose.shifted(-1, 0), pose.shifted(1, 0), pose.shifted(0, -1))
            waiting += [(slide, NO_SPIN) for slide in slides if fits(board, *slide)]
            waiting += filter(None, (turned(board, pose, quarters) for quarters in (1, 2, 3)))
    return places


@given(boards(12), pieces | st.just(T), st.integers(10, 13))
def test_reachable_places_are_those_of_a_plain_search(board, piece, height):
    rows = reachable(np.array(board), piece, height).tolist()
    found = sorted((Pose(*row[:4]).cells, row[4]) for row in rows)
    assert found == sorted(plain_search(board, piece, height).items())


@given(boards(10), pieces)
def test_straight_drops_are_the_falls_that_stay_inside(board, piece):
    above = (Pose(piece, turn, x, 15) for turn in range(4) for x in range(-2, WIDTH))
    falls = {dropped(board, pose).cells for pose in above if fits(board, *pose)}
    inside = sorted(cells for cells in falls if all(y < 10 for _, y in cells))
    rows = straight_drops(np.array(board), piece, 10).tolist()
    assert sorted(Pose(*row[:4]).cells for row in rows) == inside
    assert can_drop(board, piece, 10) == bool(inside)


@given(boards(), pieces, pieces)
def test_options_cover_the_hold_and_know_their_own_numbers(board, piece, hold):
    now = Situation(rule_sets()["versus"], board, piece, (), hold, True, True)
    decision = TetrisDecision(now)
    options = list(decision.options)
    offered = {(option.piece, option.held) for option in options}
    assert offered <= {(LETTERS[piece], False), (LETTERS[hold], hold != piece)}
    assert len(offered) == len({piece, hold}) or max(board) >> 17
    assert [decision.index(option) for option in options] == list(range(len(options)))
