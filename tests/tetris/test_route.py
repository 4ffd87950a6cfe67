from itertools import pairwise

import pytest
from hypothesis import given, settings

from game.tetris.board import EMPTY, fits
from game.tetris.decision import TetrisDecision
from game.tetris.pieces import FULL_SPIN, LETTERS, MINI_SPIN, NO_SPIN, Pose, T, pose_of, spawn
from game.tetris.route import dropped, route, turned
from game.tetris.rules import rule_sets
from game.tetris.situation import Situation
from tests.tetris.boards import boards, drawn, pieces, shown


@pytest.mark.parametrize(
    ("before", "turn", "quarters", "after", "spin"),
    [
        ("....T..... ...TTT....", 0, 1, "...T...... ...TT..... ...T......", NO_SPIN),
        ("I......... " * 4, 1, 1, "IIII...... ..........", NO_SPIN),
        (".T........ TTT....... .#########", 0, 1, "T......... TT........ T#########", MINI_SPIN),
        (
            "...#T..... ###.TT#### ####T#####",
            1,
            1,
            "...#...... ###TTT#### ####T#####",
            FULL_SPIN,
        ),
        (
            "......T### .....TTT## #######.## ######..## #######.##",
            0,
            3,
            "#######T## ######TT## #######T##",
            FULL_SPIN,
        ),
    ],
    ids=["off the floor", "off the wall", "mini", "double", "triple"],
)
def test_known_turns(before, turn, quarters, after, spin):
    piece, cells = LETTERS.index(shown(before).piece), shown(before).cells
    start = pose_of(piece, cells)
    assert start.turn == turn
    pose, made = turned(drawn(before), start, quarters)
    assert (pose.cells, made) == (shown(after).cells, spin)


def test_a_piece_in_a_tight_shaft_cannot_turn():
    assert turned(drawn("####.##### " * 8), Pose(LETTERS.index("I"), 1, 2, 0), 1) is None


@given(pieces)
def test_four_turns_in_the_open_come_back(piece):
    pose = start = spawn(piece, 10)
    for _ in range(4):
        pose, _ = turned(EMPTY, pose, 1)
    assert pose == start


def spin_of_step(board, before, after):
    """Fails unless one key press, or a fall, leads from one pose to the other."""
    if after.turn != before.turn:
        pose, spin = turned(board, before, after.turn - before.turn)
        assert pose == after
        return spin
    steps = [before.shifted(-1, 0), before.shifted(1, 0), before.shifted(0, -1)]
    assert fits(board, *after) and after in [*steps, dropped(board, before)]
    return NO_SPIN


@pytest.mark.parametrize("rules", ["versus", "classic-small"])
@settings(max_examples=12)
@given(boards(10), pieces)
def test_every_option_has_a_legal_route_with_its_spin(rules, board, piece):
    rules = rule_sets()[rules]
    for option in TetrisDecision(Situation(rules, board, piece, hold=T, may_hold=True)).options:
        poses = route(board, option, rules.height)
        spins = [NO_SPIN] + [spin_of_step(board, *step) for step in pairwise(poses)]
        assert poses[0] == spawn(LETTERS.index(option.piece), rules.height)
        assert poses[-1].cells == option.cells
        assert spins[-1] == option.spin or not rules.modern


def test_a_sealed_cave_has_no_route():
    picture = "#########. OO#######. OO#######."
    assert route(drawn(picture), shown(picture), 20) == []
