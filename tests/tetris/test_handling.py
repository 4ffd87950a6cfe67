"""How a piece behaves in a person's hands."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.match import Match
from game.tetris.board import EMPTY, fits
from game.tetris.definition import GAME
from game.tetris.front.controls import BINDINGS, TetrisControls
from game.tetris.front.finesse import fewest_presses
from game.tetris.front.handling import LOCK_DELAY, LOCK_RESETS
from game.tetris.pieces import LETTERS, Pose
from game.ui.front import Effects
from game.ui.settings import Settings

FRAME = 1 / 60


class Hands:
    def __init__(self, rules="marathon", level=1, seed=1, **handling):
        self.controls = TetrisControls(Effects(Settings(handling=handling)))
        self.world = GAME.start(GAME.setup({"rules": rules, "level": level}, 1, seed), seed)
        self.match, self.well, self.now = Match(self.world, [self.controls]), self.world.wells[0], 0
        self.match.advance(0)

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.now += FRAME
            self.match.advance(self.now)

    def hold(self, action, down=True):
        self.controls.push(action, down, self.now)

    def tap(self, *actions):
        for action in actions:
            self.hold(action)
            self.hold(action, down=False)
        self.wait(FRAME)

    @property
    def left(self):
        return min(x for x, _ in self.controls.piece.pose.cells)


def test_taps_within_one_frame_all_count_in_order():
    hands = Hands()
    start = hands.left
    hands.tap("left", "left", "hard drop", "right")
    assert hands.well.placed == 1
    assert min(x for x, column in enumerate(hands.well.board) if column) == start - 2
    assert hands.left >= 4


def test_a_held_key_repeats_after_the_delay():
    hands = Hands()
    start = hands.left
    hands.hold("left")
    hands.wait(0.15)
    assert hands.left == start - 1
    hands.wait(2 * FRAME)
    assert hands.left == start - 2


def test_instant_repeat_reaches_the_wall_and_stays_charged_for_the_next_piece():
    hands = Hands(arr=0)
    hands.hold("left")
    hands.wait(0.2)
    assert hands.left == 0
    hands.tap("hard drop")
    assert (hands.well.placed, hands.left) == (1, 0)


def test_a_resting_piece_locks_after_the_lock_delay():
    hands = Hands(level=20)
    hands.wait(LOCK_DELAY - 0.05)
    assert hands.well.placed == 0
    hands.wait(0.15)
    assert hands.well.placed == 1


def test_hold_works_once_a_piece():
    hands = Hands()
    first, second = hands.well.queue[:2]
    hands.tap("hold", "hold")
    assert hands.controls.piece.pose.piece == second
    hands.tap("hard drop")
    assert hands.well.hold == first


def test_a_relaxed_piece_waits():
    hands = Hands("relaxed")
    hands.hold("soft drop")
    hands.wait(30)
    assert hands.well.placed == 0


@given(
    st.integers(0, 50),
    st.lists(st.sampled_from([b.action for b in BINDINGS[:2] + BINDINGS[4:7]]), min_size=1),
)
def test_no_stalling_lasts_for_ever(seed, pattern):
    hands = Hands(level=20, seed=seed)
    for step in range(4 * (LOCK_RESETS + 2)):  # a turn can reach a new lowest row, but not often
        hands.tap(pattern[step % len(pattern)])
        hands.wait(LOCK_DELAY * 0.8)
        if hands.well.placed:
            return
    pytest.fail("the piece never locked")


@pytest.mark.parametrize("piece", range(7))
def test_finesse_needs_at_most_two_moves_and_two_turns_for_any_drop(piece):
    drops = [Pose(piece, turn, x, 5) for turn in range(4) for x in range(-2, 10)]
    needed = [fewest_presses(piece, pose.cells) for pose in drops if fits(EMPTY, *pose)]
    assert min(needed) == 0
    assert max(needed) == {"O": 2, "I": 2, "S": 3, "Z": 3}.get(LETTERS[piece], 4)


def test_a_sprint_counts_the_pieces_that_took_more_presses_than_they_needed():
    hands = Hands("sprint")
    hands.hold("left")
    hands.wait(0.5)
    hands.hold("left", down=False)
    hands.tap("hard drop", "right", "hard drop")
    assert hands.controls.summary() == {"Finesse faults": "0"}
    hands.tap(*["right"] * 4, "hard drop", "left", "right", "hard drop")
    assert hands.controls.summary() == {"Finesse faults": "2"}
    assert Hands("marathon").controls.summary() == {}


def test_a_tuck_is_no_finesse_fault():
    hands = Hands("sprint", sdf=10**5)
    hands.well.board = (1 << 4, *EMPTY[1:])
    hands.hold("soft drop")
    hands.wait(2 * FRAME)
    hands.tap(*["left"] * 5, "hard drop")
    assert (hands.well.board[0] & 0b11 > 0, hands.controls.faults) == (True, 0)
