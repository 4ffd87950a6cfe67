import numpy as np
import pytest
from hypothesis import given

from game.cloning.examples import examples
from game.tron.definition import GAME
from game.tron.features import legs
from game.tron.scripted import HABITS, STRAIGHT, Scripted
from learners.decision import EXPERT, PAPER, PLAIN, QUIRKS
from tests.tron.rounds import drawn, recorded, small_rounds


@given(small_rounds())
def test_every_set_has_a_finite_row_for_each_option(world):
    turn = world.decision(0)
    for name, features in GAME.traits.features.items():
        assert turn.features(name).shape == (len(turn.options), len(features))
        assert np.isfinite(turn.features(name)).all()
    values, safe = turn.features(EXPERT)[:, 0], turn.seen.safe > 0
    assert values[safe].min(initial=np.inf) > values[~safe].max(initial=-np.inf)


@pytest.mark.parametrize("name", ["sensors", PAPER, PLAIN, QUIRKS])
def test_features_do_not_change_when_the_arena_is_turned(name):
    grid = ["1..#..", "......", ".#....", "....2."]
    turned = ["".join(column) for column in zip(*grid[::-1], strict=True)]
    one = drawn(" ".join(grid), "RD", "UU").decision(0)
    other = drawn(" ".join(turned), "DL", "RR").decision(0)
    assert one.features(name) == pytest.approx(other.features(name))
    assert one.key == other.key


def test_sensors_count_free_cells_clockwise_from_ahead():
    turn = drawn("...... ..#... ...... .1...2", "U", "U").decision(0)
    assert turn.seen.sensors.tolist() == [2, 0, 3, 1, 0, 1, 1, 1]


def test_a_decision_is_unchanged_by_later_play():
    world, twin = drawn("1... .... ...2", "R", "L"), drawn("1... .... ...2", "R", "L")
    turn = world.decision(0)
    world.play(0, "D", 1), world.play(1, "L", 1)
    assert np.array_equal(turn.features("rich"), twin.decision(0).features("rich"))


def test_legs_are_the_latest_straight_stretches():
    rider = drawn("1..... ...... ...... ...... .....2", "RRRDDR", "LLLLLU").position.riders[0]
    assert legs(rider, 4) == [(1, -1), (2, 1), (3, 0), (0, 0)]


@pytest.mark.parametrize("habit", HABITS)
def test_a_scripted_rider_strays_from_its_script_only_by_lapses(habit):
    def strays(script):
        records = [recorded([script, "cruiser"], seed)[0] for seed in range(6)]
        moves = examples(GAME, records)
        return np.mean([script.scores(move.decision).argmax() != move.option for move in moves])

    assert strays(Scripted(habit, lapses=0)) == 0
    assert 0.03 < strays(Scripted(habit, lapses=0.1)) < 0.2


def test_the_straight_liner_goes_straight_19_times_in_20():
    script = Scripted("straight-liner", lapses=0)
    records = [recorded([script, "hoarder"], seed, "walled:large")[0] for seed in range(4)]
    straight = np.mean([move.option == STRAIGHT for move in examples(GAME, records)])
    assert straight == pytest.approx(0.95, abs=0.025)
