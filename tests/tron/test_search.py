import numpy as np
import pytest
from hypothesis import given, settings

from benchmarks.tron_ladder import play
from game.tron.bitboards import FAR
from game.tron.bots import Champion
from game.tron.definition import GAME
from game.tron.search import Budget, Search
from tests.tron.rounds import drawn, small_rounds


def neighbours(position, cell):
    return {near for near in position.arena.links[cell].tolist() if position.is_free(near)}


def longest_ride(position, cell, used=frozenset()):
    onward = neighbours(position, cell) - used - {cell}
    return max((1 + longest_ride(position, near, used | {cell}) for near in onward), default=0)


def distances(position, start, taken):
    found, edge, moves = {}, {start}, 0
    while edge := {n for cell in edge for n in neighbours(position, cell)} - {*found, taken}:
        moves += 1
        found |= dict.fromkeys(edge, moves)
    return found


@settings(max_examples=150)
@given(small_rounds())
def test_bitboards_agree_with_plain_breadth_first_search(world):
    turn = world.decision(0)
    for option in np.flatnonzero(turn.seen.safe):
        target = turn.targets[option]
        mine, theirs = (distances(world.position, c, target) for c in (target, turn.rival.cell))
        assert turn.seen.room[option] == len(mine) + 1
        assert turn.seen.mine[option] == sum(d < theirs.get(c, FAR) for c, d in mine.items())
        assert turn.seen.theirs[option] == sum(d < mine.get(c, FAR) for c, d in theirs.items())
        assert (turn.seen.meeting[option] == FAR) == mine.keys().isdisjoint(theirs)


@settings(max_examples=150)
@given(small_rounds(most=4))
def test_counting_chambers_never_underestimates_a_ride(world):
    turn = world.decision(0)
    for option in np.flatnonzero(turn.seen.safe):
        exact = 1 + longest_ride(world.position, turn.targets[option])
        assert exact <= turn.seen.ride[option] <= turn.seen.room[option]


def test_only_one_room_beyond_a_fork_counts():
    turn = drawn("..#..#2 ..#..## .#...## ...#### #1#####").decision(0)
    assert (turn.seen.room.max(), turn.seen.ride.max()) == (15, 9)


@given(small_rounds(most=4))
def test_alone_the_champion_finds_the_longest_ride(small):
    rows = [row.replace("2", ".") + "#." for row in small.arena.grid()]
    world = drawn(" ".join([rows[0][:-1] + "2", *rows[1:]]))
    turn = world.decision(0)
    best = longest_ride(world.position, turn.rider.cell)
    target = turn.targets[Champion().choose(turn, None)]
    assert not best or 1 + longest_ride(world.position, target) == best


@pytest.mark.parametrize("bot", ["hunter", "tactician", "champion"])
def test_searchers_shut_the_door_on_a_rival(bot):
    turn = drawn("......#### ...1....2. ......#### ......####", "R", "L").decision(0)
    assert turn.options[GAME.bots[bot].policy().choose(turn, np.random.default_rng(0))] == "R"


def test_the_champion_keeps_clear_of_a_third_rider():
    turn = drawn("..2...... ......... ..1.3.... .........").decision(0)
    assert turn.options[Champion().choose(turn, None)] in "LD"


def test_the_champion_repeats_itself_and_answers_safely_with_no_time():
    turn = GAME.start(GAME.trial("pillars", 2, 1), 1).decision(0)
    assert np.array_equal(Champion().scores(turn), Champion().scores(turn))
    assert turn.seen.safe[Champion().within(0.001).choose(turn, None)]


def test_the_largest_arena_fits_the_bitboards():
    rows = ["1" + "." * 59, *["." * 60] * 58, "." * 30 + "2" + "." * 29]
    turn = drawn(" ".join(rows), wrap=True).decision(0)
    assert set(turn.seen.room) == {60 * 60 - 2}
    assert np.isfinite(Search(turn, Budget(effort=200)).best()).all()


@pytest.mark.parametrize("rung", range(1, len(GAME.bots)))
def test_each_rung_beats_the_one_below(rung):
    ladder = [bot.policy() for bot in GAME.bots.values()]
    ladder[-1] = Champion(Budget(effort=1000))
    results = [play([ladder[rung], ladder[rung - 1]], seed) for seed in range(22)]
    assert results.count(True) > results.count(False)
