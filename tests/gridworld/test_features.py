import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.gridworld import library
from game.gridworld.decision import PuzzleDecision
from game.gridworld.definition import GAME
from game.gridworld.rules import GOAL
from game.gridworld.text import parse
from game.match import Match
from game.seats import AgentSeat
from learners.decision import EXPERT, PAPER, PLAIN, RICH
from learners.events import Chose, Rewarded
from learners.reward.tamer import Tamer


def walked(puzzle, moves):
    decision = PuzzleDecision(puzzle, puzzle.start)
    for move in moves:
        decision = decision.after(move, decision.intended(move))
    return decision


@given(st.sampled_from(sorted(library.built_in())), st.lists(st.integers(0, 6), max_size=12))
def test_every_feature_set_is_finite_and_as_wide_as_declared(name, picks):
    puzzle = library.find(name)
    decision = walked(puzzle, [puzzle.moves[pick % len(puzzle.moves)] for pick in picks])
    for feature_set, features in GAME.traits.features.items():
        rows = decision.features(feature_set)
        assert rows.shape == (len(decision.options), len(features))
        assert np.abs(rows).max() <= 20


@given(st.text("UDLR", max_size=20))
def test_a_taught_agent_cannot_see_where_the_goal_is(moves):
    level = library.find("loop-maze")
    one, other = walked(level, moves), walked(level.painted((3, 0), GOAL), moves)
    assert one.key == other.key
    assert np.array_equal(one.model.successors, other.model.successors)
    for name in (PAPER, PLAIN):
        assert np.array_equal(one.features(name), other.features(name))


def test_a_clone_sees_the_same_wherever_the_maze_stands():
    rows = ["######", "#S...#", "#.#..#", "#...G#", "######"]
    one, other = parse("\n".join(rows)), parse("\n".join("##" + row for row in [rows[0], *rows]))
    assert walked(one, "RR").features(RICH) == pytest.approx(walked(other, "RR").features(RICH))


def test_the_expert_counts_wasted_moves():
    assert walked(parse("O..\nS.G\n..."), "").features(EXPERT)[:, 0].tolist() == [-20, -2, -1, 0]


@pytest.mark.parametrize("name", ["loop-maze", "lock-and-key", "table-cleaning"])
def test_plain_tamer_learns_the_shortest_way_from_a_prompt_trainer(name):
    learner, rng, time = Tamer(GAME.traits), np.random.default_rng(0), 0.0

    def trainer(event):
        if isinstance(event, Chose):
            best = event.decision.features(EXPERT)[event.option, 0] == 0
            learner.observe(Rewarded(0, event.time + 0.8, 1 if best else -1))

    for _ in range(25):
        world = GAME.start(GAME.trial(name, 1, 0), 0)
        match = Match(world, [AgentSeat(learner, rng, 0.8)], [learner.observe, trainer], time)
        match.finish()
        time = match.time
    assert world.score(0) == 100
