import numpy as np
import pytest

from game.gridworld import library
from game.gridworld.text import parse
from learners.model import value_iteration


def greedy_route(model, worth):
    return model.route(lambda state: worth[state].argmax(), model.start)


@pytest.mark.parametrize("name", ["loop-maze", "wet-floor", "bridge", "table-cleaning"])
def test_planning_on_the_games_own_reward_finds_the_solvers_route(name):
    puzzle = library.find(name)
    worth = value_iteration(puzzle.model, puzzle.model.expected(puzzle.model.payoffs), 0.99)
    assert len(greedy_route(puzzle.model, worth)) == len(puzzle.solution.route)


def test_values_match_the_closed_form_episodic_and_continuing():
    model = parse("S.G").model
    rewards = model.expected(model.ends * 1.0)
    assert value_iteration(model, rewards, 0.5)[0].max() == pytest.approx(0.5)
    lapping = value_iteration(model, rewards, 0.5, continuing=True)
    assert lapping[0].max() == pytest.approx(0.5 / (1 - 0.25))


def test_praise_for_everything_keeps_an_episodic_planner_from_the_goal():
    model = library.find("loop-maze").model
    assert not model.ends[greedy_route(model, value_iteration(model, np.ones(model.shape), 1))[-1]]


def test_a_plan_carries_on_from_the_values_it_is_given():
    model = library.find("loop-maze").model
    rewards, values = np.ones(model.shape), np.zeros(model.shape[0])
    for _ in range(2):
        worth = value_iteration(model, rewards, 0.99, values, sweeps=10)
    assert worth == pytest.approx(value_iteration(model, rewards, 0.99, sweeps=20))
