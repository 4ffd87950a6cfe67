import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.gridworld import generator, library
from game.gridworld.definition import GAME
from game.gridworld.rules import GOAL, WALL
from game.gridworld.text import parse
from game.gridworld.world import UNDO, PuzzleWorld, change
from game.match import Match
from game.seats import AgentSeat
from learners.decision import PLAIN
from learners.policy import Weighted

SOLVER = GAME.bots["solver"].policy()
STUCK = Weighted(PLAIN, np.eye(len(GAME.traits.features[PLAIN]))[0])  # likes going nowhere


def run(rules, *policies, seed=0, paces=(None, None)):
    world = GAME.start(GAME.trial(rules, len(policies), seed), seed)
    rng = np.random.default_rng(seed)
    Match(
        world, [AgentSeat(p, rng, pace) for p, pace in zip(policies, paces, strict=False)]
    ).finish()
    return world


def played(world, moves):
    for move in moves:
        world.play(0, move, 0.0)
    return world


@pytest.mark.parametrize("name", library.built_in())
def test_the_solver_finishes_every_level_without_risk_and_makes_par(name):
    worlds = [run(name, SOLVER, seed=seed) for seed in range(4)]
    assert all(world.won(0) for world in worlds)
    assert max(world.stars(0) for world in worlds) == 3
    assert library.find(name).solution.arrivals[-1] == pytest.approx(1, abs=1e-5)


def test_the_campaign_is_long_and_has_more_to_search_as_it_goes_on():
    levels = list(library.campaign().values())
    assert len({level.title for level in levels}) == len({level.idea for level in levels}) >= 24
    thirds = np.array_split([np.log(len(level.states)) for level in levels], 3)
    assert thirds[0].mean() < thirds[1].mean() < thirds[2].mean()


@pytest.mark.parametrize("kind", generator.KINDS)
def test_endless_puzzles_are_seeded_fresh_and_solvable(kind):
    levels = [generator.generate(kind, seed) for seed in range(4)]
    assert len({level.family for level in levels}) == 4
    assert all(level.solution.solvable and level.solution.par >= 8 for level in levels)
    assert generator.generate.__wrapped__(kind, 0) == levels[0]


def test_a_run_that_goes_nowhere_ends_and_scores_nothing():
    world = run("loop-maze", STUCK)
    assert (world.over, world.score(0), world.won(0)) == (True, 0, None)


def test_sooner_scores_higher_and_earns_more_stars():
    worlds = [played(PuzzleWorld(parse("S...G")), "L" * wasted + "RRRR") for wasted in (0, 2, 4)]
    assert [(world.score(0), world.stars(0)) for world in worlds] == [(100, 3), (66.67, 2), (50, 1)]


def test_the_bots_are_listed_weakest_first():
    means = [
        np.mean([run(None, bot.policy(), seed=seed).score(0) for seed in range(8)])
        for bot in GAME.bots.values()
    ]
    assert means[0] < means[1] < means[2] == 100


def test_a_fall_ends_the_run_unless_it_may_be_undone():
    assert played(PuzzleWorld(parse("OSG")), "L").won(0) is False
    assert played(PuzzleWorld(parse("OSG"), forgiving=True), "LZZR").stars(0) == 3


@given(st.sampled_from(["back-to-the-drop", "curling", "change"]), st.text("UDLRZ", max_size=25))
def test_undo_and_snapshots_return_to_the_same_position(name, moves):
    world = played(PuzzleWorld(library.find(name), 3, forgiving=True), moves)
    copy = PuzzleWorld(world.puzzle, 3, forgiving=True)
    copy.restore(json.loads(json.dumps(world.snapshot())))
    key, next_key = world.decision(0).key, played(copy, "R").decision(0).key
    assert played(world, "R" + UNDO).decision(0).key == key
    assert played(world, "R").decision(0).key == next_key


def test_a_race_is_won_on_time_from_either_seat_and_can_be_drawn():
    for paces, expected in [((0.2, 0.3), True), ((0.3, 0.2), False), ((0.2, 0.2), None)]:
        assert run(None, SOLVER, SOLVER, paces=paces).won(0) is expected


def test_a_race_does_not_wait_long_for_a_lost_walker():
    world = run(None, STUCK, SOLVER)
    assert world.won(1) and world.walkers[0].moves < 60


def test_moving_a_wall_keeps_the_keys_even_if_it_cuts_the_walker_off():
    world = played(PuzzleWorld(library.find("loop-maze"), name="loop-maze"), "LLL")
    before = world.decision(0)
    played(world, [change(WALL, (3, 0)), change(GOAL, (0, 1))])
    assert world.decision(0).key == before.key == world.decision(0).model.keys[1]
    assert played(world, "LD").won(0)
    assert world.best() is None


def test_a_win_leads_on_to_the_next_level_and_counts_as_a_best():
    picks = {"level": "first-steps", "falls": "undo"}
    world = GAME.start(GAME.setup(picks, 1, 0), 0)
    assert GAME.next_picks(picks, world) is None
    played(world, "RRDDRRUURRDD")
    assert GAME.next_picks(picks, world) == {"level": "the-long-way", "falls": "undo"}
    assert (world.best().event, world.best().value) == ("First steps", 100)


def test_a_setup_outlives_its_level_file(home):
    name = library.save(replace(parse("S.G"), title="Gone"))
    setup = GAME.setup({"level": name}, 1, 0)
    next((home / "levels").iterdir()).unlink()
    assert played(GAME.start(setup, 0), "RR").won(0)
