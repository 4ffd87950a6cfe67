import json

import pytest
from hypothesis import given, settings

from game.record import replay
from game.tetris.definition import GAME
from tests.tetris.boards import drawn, seeds
from tests.tetris.games import recorded

AS_FILLED = str.maketrans("IOTSZJL", "#" * 7)
every_kind = pytest.mark.parametrize("rules", ["versus", "marathon", "classic-small"])


def state(world):
    return world.wells, world.time, world.over, world.won(0)


@every_kind
@settings(max_examples=8)
@given(seeds)
def test_a_replay_ends_in_the_same_state(rules, seed):
    record, played = recorded(rules, seed)
    world = GAME.start(record.setup, seed)
    for _ in replay(record, world):
        for well in world.wells:
            assert drawn(" ".join(reversed(well.paint)).translate(AS_FILLED)) == well.board
    assert state(world) == state(played)


@every_kind
@settings(max_examples=6)
@given(seeds)
def test_a_snapshot_goes_back_and_forth_through_json(rules, seed):
    record, played = recorded(rules, seed, moves=400)
    world = GAME.start(record.setup, seed)
    snapshots = [world.snapshot() for _ in replay(record, world)]
    middle = len(snapshots) // 2
    world.restore(json.loads(json.dumps(snapshots[middle])))
    assert not world.over
    record.choices = record.choices[middle:]
    list(replay(record, world))
    assert state(world) == state(played)
    fresh = GAME.start(record.setup, seed)
    fresh.restore(json.loads(json.dumps(played.snapshot())))
    assert state(fresh) == state(played)


@settings(max_examples=8)
@given(seeds)
def test_both_seats_get_the_same_pieces_and_no_cell_goes_missing(seed):
    record, _ = recorded("versus", seed)
    world, queues, garbage = GAME.start(record.setup, seed), {}, [0, 0]
    for choice in record.choices:
        world.play(choice.seat, choice.move, choice.landed)
        well = world.wells[choice.seat]
        garbage[choice.seat] += well.last.garbage
        assert queues.setdefault(well.dealt, list(well.queue)) == well.queue
        cells = sum(column.bit_count() for column in well.board)
        assert cells == 4 * well.placed + 9 * garbage[choice.seat] - 10 * well.lines
    assert garbage[0] > 0


def test_topping_out_loses_whatever_the_attack():
    _, world = recorded("versus", 1, moves=2000)
    world.wells[0].attack = 1000
    assert world.wells[0].topped_out
    assert (world.won(0), world.won(1)) == (False, True)


def test_at_the_time_limit_more_attack_wins():
    world = GAME.start(GAME.trial("versus", 2, 0), 0)
    world.tick(1e6)
    assert (world.over, world.time, world.won(0)) == (True, world.rules.seconds, None)
    world.wells[1].attack = 1
    assert (world.won(0), world.won(1)) == (False, True)


def test_a_duel_that_is_level_on_lines_goes_to_whoever_lasted_longer():
    world = GAME.start(GAME.trial("duel", 2, 0), 0)
    world.tick(1e6)
    first, second = world.wells
    first.placed, second.placed, first.topped_out = 9, 9, True
    assert (world.won(0), world.won(1)) == (False, True)
    second.topped_out = True
    assert world.won(0) is None
    first.placed += 1
    assert world.won(0)
    second.lines += 1
    assert world.won(1)


def test_only_a_finished_sprint_is_a_best():
    assert recorded("sprint", 0, moves=20)[1].best() is None
    _, world = recorded("sprint", 0, moves=200)
    assert world.won(0) and world.best().value == -world.time
