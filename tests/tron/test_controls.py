import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.match import Match
from game.tron.front.controls import ACTIONS, BINDINGS, TronControls
from game.ui.front import Effects
from game.ui.settings import Settings
from game.ui.stage import keys
from tests.tron.rounds import drawn

OPEN = " ".join(["." * 15] * 5 + ["....1.........."] + ["." * 15] * 5 + ["2" + "." * 14])


class Ride:
    """Two people, who have both moved right once unless they are `fresh`."""

    def __init__(self, fresh=False):
        self.world = drawn(OPEN, *([] if fresh else "RR"), wrap=True)
        self.people = [TronControls(Effects(Settings())) for _ in range(2)]
        self.match, self.now = Match(self.world, self.people), 0.0

    def tap(self, *actions):
        for action in actions:
            for down in (True, False):
                self.people[0].push(action, down, self.now)

    def wait(self, steps):
        self.now += steps * self.world.pace + 1e-6
        self.match.advance(self.now)
        return self.world.moves()[0]


@pytest.mark.parametrize(
    ("taps", "moves"),
    [
        ([], "RRRR"),
        (["up"], "RUUU"),
        (["up", "left"], "RULL"),
        (["left"], "RRRR"),
        (["left", "up"], "RUUU"),
        (["right", "down"], "RDDD"),
        (["up", "down"], "RUUU"),
        (["up"] * 6 + ["right"], "RURR"),
        (["up", "right", "up"], "RURU"),
    ],
)
def test_taps_within_one_step_happen_in_order_and_a_reverse_is_ignored(taps, moves):
    ride = Ride()
    ride.tap(*taps)
    assert ride.wait(3) == moves
    assert ride.world.moves()[1] == "RRRR"


def test_a_key_at_the_last_moment_counts_for_this_step():
    ride = Ride()
    assert ride.wait(0.99) == "R"
    ride.tap("down")
    assert ride.wait(0.01) == "RD"


@pytest.mark.parametrize("action", ACTIONS)
def test_the_first_move_may_go_any_way(action):
    ride = Ride(fresh=True)
    ride.tap(action)
    assert ride.wait(1) == action[0].upper()


def test_a_pause_forgets_queued_turns():
    ride = Ride()
    ride.tap("up")
    ride.people[0].let_go()
    assert ride.wait(1) == "RR"


@given(st.lists(st.sampled_from([*ACTIONS, None]), max_size=30))
def test_no_keys_turn_a_rider_back_on_itself(script):
    ride = Ride()
    for action in script:
        ride.tap(action) if action else ride.wait(1)
    moves = ride.wait(1)
    assert not any(pair in moves for pair in ("UD", "DU", "LR", "RL"))


def test_four_people_have_keys_of_their_own_and_none_is_needed_during_play():
    codes = [code for binding in BINDINGS for code in binding.keys]
    always = [b.keys[0] for b in keys.BINDINGS if b.action in ("menu", "switch", "restart")]
    assert len({*codes, *always}) == len(codes) + len(always)
    assert len({(binding.person, binding.action) for binding in BINDINGS}) == 16
