"""How a piece behaves in a person's hands."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.match import Match
from game.tetris.definition import GAME
from game.tetris.front.controls import BINDINGS, TetrisControls
from game.tetris.front.handling import LOCK_DELAY, LOCK_RESETS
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
