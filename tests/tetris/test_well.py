import pytest
from hypothesis import given
from msgspec.structs import replace

from game.tetris.board import EMPTY, to_rows
from game.tetris.decision import TetrisDecision
from game.tetris.pieces import FULL_SPIN, LETTERS, MINI_SPIN, NO_PIECE
from game.tetris.rules import rule_sets, seconds_per_row
from game.tetris.well import Well
from tests.tetris.boards import drawn, seeds, shown

NOTHING = "IIII......"
SINGLE = "#......... ######IIII"
DOUBLE = "#......... ########OO ########OO"
TRIPLE = "#........I " + "#########I " * 3
QUAD = "#......... " + "#########I " * 4
SPIN_NOTHING = "...#...... .##TTT#### .###T#####"
SPIN_SINGLE = "...#...... .##TTT#### ####T#####"
SPIN_DOUBLE = "...#...... ###TTT#### ####T#####"
SPIN_TRIPLE = ".......### ........## #######T## ######TT## #######T##"
MINI_SINGLE = "T......... TT........ T#########"


def fresh(rules="versus", seed=0):
    well = Well(rule_sets()[rules], seed)
    well.fill_queue()
    return well


def place(well, picture, spin=0, time=0.0):
    """Play a picture's piece on its board. Returns the points and the attack that it made."""
    before, well.board = well.points, drawn(picture)
    well.paint = [row.replace(shown(picture).piece, ".") for row in reversed(picture.split())]
    well.place(shown(picture, spin), time)
    return well.points - before, well.last.attack


@pytest.mark.parametrize(
    ("picture", "spin", "worth"),
    [
        (NOTHING, 0, (0, 0)),
        (SINGLE, 0, (100, 0)),
        (DOUBLE, 0, (300, 1)),
        (TRIPLE, 0, (500, 2)),
        (QUAD, 0, (800, 4)),
        (SPIN_NOTHING, FULL_SPIN, (400, 0)),
        (SPIN_SINGLE, FULL_SPIN, (800, 2)),
        (SPIN_DOUBLE, FULL_SPIN, (1200, 4)),
        (SPIN_TRIPLE, FULL_SPIN, (1600, 6)),
        (MINI_SINGLE, MINI_SPIN, (200, 0)),
        ("######IIII", 0, (100, 10)),
    ],
)
def test_points_and_attack(picture, spin, worth):
    assert place(fresh(), picture, spin) == worth


def test_back_to_back_outlasts_quiet_moves_but_not_a_plain_clear():
    well = fresh()
    place(well, QUAD)
    place(well, NOTHING)
    assert place(well, SPIN_DOUBLE, FULL_SPIN) == (1800, 5)
    place(well, SINGLE)
    place(well, NOTHING)
    assert place(well, QUAD) == (800, 4)


def test_a_combo_grows_until_a_move_clears_nothing():
    well = fresh()
    points, attacks = zip(*(place(well, SINGLE) for _ in range(14)), strict=True)
    assert points == tuple(range(100, 800, 50))
    assert attacks == (0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5)
    place(well, NOTHING)
    assert place(well, SINGLE) == (100, 0)


def test_a_clear_scores_at_the_level_that_it_was_made_on():
    well = fresh("marathon")
    well.lines = 19
    assert (place(well, SINGLE)[0], well.level) == (200, 3)
    assert seconds_per_row(1) == 1 and seconds_per_row(99) == seconds_per_row(20) > 0


def test_garbage_waits_half_a_second_and_for_a_move_that_clears_nothing():
    well = fresh()
    well.receive(3, 1.0)
    for picture, time, rows in (NOTHING, 1.4, 0), (SINGLE, 1.6, 0), (NOTHING, 1.7, 3):
        place(well, picture, time=time)
        assert well.last.garbage == rows
    first, second, third, piece = to_rows(well.board, 4)
    assert first == second == third and first.bit_count() == 9 and piece == 0b1111


@pytest.mark.parametrize(
    ("batches", "sent", "left"), [([], 4, 0), ([1, 2], 1, 0), ([4], 0, 0), ([3, 3], 0, 2)]
)
def test_an_attack_cancels_garbage_first(batches, sent, left):
    well = fresh()
    for rows in batches:
        well.receive(rows, 0.0)
    place(well, QUAD)
    assert (well.last.sent, well.situation().incoming) == (sent, left)


def test_at_most_eight_rows_come_in_at_once():
    well = fresh()
    well.receive(6, 0.0)
    well.receive(5, 0.0)
    place(well, NOTHING, time=1.0)
    assert (well.last.garbage, well.situation().incoming) == (8, 3)


@given(seeds)
def test_each_bag_holds_all_seven_pieces(seed):
    well, dealt = fresh(seed=seed), []
    for _ in range(10):
        dealt, well.queue = well.queue, []
        well.fill_queue()
        assert sorted(dealt) == list(range(7))


def test_the_first_hold_takes_the_next_piece_and_later_ones_swap():
    well = fresh()
    queue = list(well.queue)
    for played, held, falling in (1, 0, 2), (0, 2, 3):
        move = next(o for o in TetrisDecision(well.situation()).options if o.held)
        well.play(move, 0.0)
        assert move.piece == LETTERS[queue[played]]
        assert (well.hold, well.queue[0]) == (queue[held], queue[falling])


def test_classic_rules_have_no_hold_and_no_preview():
    now = fresh("classic").situation()
    assert (now.previews, now.alternative) == ((), NO_PIECE)


@pytest.mark.parametrize(
    ("top", "ends"),
    [
        ("OO........ OO........", False),
        ("OO........ OO........ #.........", True),
        ("....OO.... ....OO....", True),
    ],
    ids=["partly above", "wholly above", "in the way of the next piece"],
)
def test_topping_out(top, ends):
    picture, well = top + " #...#....." * 19, fresh()
    well.board, well.queue[0] = drawn(picture), LETTERS.index("O")
    well.play(shown(picture), 0.0)
    assert well.topped_out == ends


def test_a_move_that_does_not_fit_is_an_error():
    well = fresh()
    with pytest.raises(ValueError, match="does not fit"):
        well.place(replace(shown(NOTHING), piece="T"), 0.0)
    assert well.board == EMPTY
