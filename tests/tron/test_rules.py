import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.record import replay
from game.tron.arena import point
from game.tron.definition import GAME
from tests.tron.rounds import drawn, recorded


@pytest.mark.parametrize("picture", ["1.2", "12"], ids=["same cell", "swapped cells"])
@pytest.mark.parametrize("order", [[(0, "R"), (1, "L")], [(1, "L"), (0, "R")]])
def test_a_head_on_crash_is_a_draw_in_every_seat_order(picture, order):
    world = drawn(picture)
    for seat, move in order:
        world.play(seat, move, 0.1)
    assert world.over
    assert [(world.won(seat), world.score(seat)) for seat in (0, 1)] == [(None, 0.5)] * 2


def test_trails_never_fade():
    world = drawn("1.... ..... ....2", "RRDLU", "UULDD")
    assert (world.won(0), world.won(1)) == (False, True)


def test_an_edge_is_a_wall_unless_the_arena_wraps():
    assert drawn("1.. ... ..2", "U", "L").won(0) is False
    wrapped = drawn("1.. ... ..2", "U", "L", wrap=True)
    assert point(wrapped.position.riders[0].cell) == (0, 2)
    assert not wrapped.over


def test_no_rider_sees_another_s_pending_move():
    world = drawn("1.... ..... ....2")
    before = world.position
    world.play(0, "R", 0.1)
    assert not world.waiting(0)
    assert world.decision(1).position is before


def test_others_ride_on_round_the_wreck_of_a_head_on_crash():
    world = drawn("1.2. .... .3.4", "R", "L", "UU", "UU")
    assert [world.won(seat) for seat in range(4)] == [False, False, False, True]
    assert [world.score(seat) for seat in range(4)] == pytest.approx([1 / 6, 1 / 6, 2 / 3, 1])


def test_only_the_first_move_may_go_back():
    assert sorted(drawn("... .1. ..2").decision(0).options) == sorted("UDLR")
    assert drawn("... .1. ..2", "U", "U").decision(0).options == ["L", "U", "R"]


@given(st.integers(0, 10**6), st.integers(2, 4), st.integers(0, 40))
def test_replays_and_snapshots_give_the_same_round(seed, riders, stop):
    record, finished = recorded(["random"] * riders, seed)
    world, resumed = GAME.start(record.setup, seed), GAME.start(record.setup, seed)
    stop = min(stop, len(record.choices) - 1)
    for number, _ in enumerate(replay(record, world)):
        if number == stop:
            resumed.restore(msgspec.json.decode(msgspec.json.encode(world.snapshot())))
    for choice in record.choices[stop:]:
        resumed.play(choice.seat, choice.move, choice.landed)
    assert world.snapshot() == resumed.snapshot() == finished.snapshot()
    assert resumed.over


def test_the_summary_counts_cells_turns_and_rivals():
    summary = drawn("1... .... 3..2", "RDR", "UUU", "L").summary(0)
    assert list(summary.values()) == ["3", "33%", "2", "2 of 2"]
