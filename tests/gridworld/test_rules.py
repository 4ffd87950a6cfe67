import numpy as np
import pytest

from game.gridworld import library
from game.gridworld.rules import CRATE, FLOOR, GOAL, PIT
from game.gridworld.table import FAILED, TABLE, Kitchen
from game.gridworld.text import parse
from game.refusal import Refusal


def after(row, moves):
    """A one-row level as it looks after some moves, with the walker as @."""
    level = parse(row)
    position = level.start
    for move in moves:
        position = level.step(position, move)
    marks = dict.fromkeys(position.crates, CRATE) | {position.cell: "@"}
    plain = {cell: level.tile(cell, position) for cell in level.tiles}
    plain |= dict.fromkeys([level.start.cell, *level.start.crates], FLOOR)
    return "".join((plain | marks).values())


@pytest.mark.parametrize(
    ("row", "moves", "expected"),
    [
        ("S.#G", "RRUD", ".@#G"),
        ("S.|.G", "RR", ".@.G"),
        ("GSO.", "RRL", "G.@."),
        ("S***.G", "R", ".***@G"),
        ("S***#G", "R", ".**@#G"),
        ("S**|*G", "R", ".*@*G"),
        ("SDG", "R", "@DG"),
        ("SKDDG", "RRR", "..@DG"),
        ("SK**DG", "RR", "..*@DG"),
        ("SK**DG", "RRR", "..**@G"),
        ("SC.#G", "RR", ".@C#G"),
        ("SCC.G", "R", "@CC.G"),
        ("SCKG", "R", "@CKG"),
        ("SCOG", "RR", "..@G"),
        ("SC**#G", "R", ".@*C#G"),
        ("SC**OG", "R", ".@**.G"),
        ("S**C.G", "R", ".*@C.G"),
    ],
)
def test_each_tile_does_what_the_manual_says(row, moves, expected):
    assert after(row, moves) == expected


def test_slippery_floor_skids_sideways_one_time_in_three():
    level = parse(".O.\nS~G\n...")
    puddle = level.step(level.start, "R")
    assert len(level.outcomes(level.start, "R")) == 1
    chances = {level.tiles[state.cell]: chance for state, chance in level.outcomes(puddle, "R")}
    assert chances == pytest.approx({GOAL: 2 / 3, PIT: 1 / 6, FLOOR: 1 / 6})


def test_the_solver_goes_round_a_risk_but_takes_one_that_it_must():
    assert parse("...\n.#.\nS~G\n#O#").solution.par == 6
    assert parse("#O#\nS~G\n#O#").solution.arrivals[-1] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("name", "states", "par"),
    [("loop-maze", 30, 19), ("loop-maze-blocked", 29, 25), ("table-cleaning", 53 + 1, 15)],
)
def test_the_papers_worlds_have_their_published_sizes(name, states, par):
    puzzle = library.find(name)
    assert (len(puzzle.states), puzzle.solution.par) == (states, par)


@pytest.mark.parametrize("name", ["pits", "blocks", "wide-blocks"])
def test_sahnis_worlds_have_two_equally_short_ways(name):
    solution = library.find(name).solution
    assert np.sum(solution.costs[0] == solution.par) == 2


@pytest.mark.parametrize("moves", ["C", "LC", "GRP", "GLG", "GRG", "LGHP", "LGHG", "GLC"])
def test_the_tables_mishaps_fail_on_their_last_action(moves):
    kitchen = Kitchen()
    for move in moves:
        assert TABLE.verdict(kitchen) is None
        kitchen = TABLE.step(kitchen, move)
    assert kitchen == FAILED


def test_keys_are_shared_within_a_family_and_nowhere_else():
    keys = {name: set(puzzle.model.keys) for name, puzzle in library.built_in().items()}
    assert keys.pop("loop-maze-blocked") < keys["loop-maze"]
    states = sum(len(library.find(name).states) for name in keys)
    assert len(set().union(*keys.values())) == states


def test_a_level_that_is_too_slow_to_solve_is_refused(monkeypatch):
    monkeypatch.setattr("game.gridworld.solver.MOST_WORK", 500)
    with pytest.raises(Refusal, match="too long to solve"):
        parse("S~~~~~~~~~~~~~G").check()


def test_too_many_positions_are_refused():
    with pytest.raises(Refusal, match="more than 30,000 positions"):
        parse("S.......\n.C.C.C..\n..C.C.C.\n........\n.......G").check()
