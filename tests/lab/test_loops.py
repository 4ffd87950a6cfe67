import numpy as np
import pytest

from game.gridworld import library
from game.lab import loops, oracles
from learners.reward.tamer_rl import COMBINATIONS
from tests.learners.practice.lessons import PUZZLES, fresh, honest, practise

GAMES = 12


def tables_agree(first, second):
    shared = first.keys() & second.keys()
    return len(shared) > 5 and all(np.allclose(first[key], second[key]) for key in shared)


def same_in_both(make, level):
    looped, matched = make(), make()
    loops.practise(looped, library.find(level), GAMES, np.random.default_rng(0))
    practise(matched, level, GAMES)
    assert looped.visits == matched.visits
    assert tables_agree(looped.values.dump()["table"], matched.values.dump()["table"])
    assert looped.strength == pytest.approx(matched.strength)


@pytest.mark.parametrize("name", ["sarsa", "q-learning"])
def test_the_loop_practises_as_a_match_does(name):
    same_in_both(lambda: fresh(name), "loop-maze")


def test_the_loop_takes_advice_as_a_match_does():
    def make():
        learner = fresh("advice", feedback=0.75, consistency=0.75, obedience=0.75)
        learner.teacher = PUZZLES.bots["solver"].policy()
        return learner

    same_in_both(make, "table-cleaning")


@pytest.mark.parametrize("combination", COMBINATIONS)
def test_the_loop_combines_as_a_match_does(combination):
    human = fresh("tamer")
    practise(human, "pits", 3, judge=honest)
    human.observe = lambda event: None  # the trainer has left

    def make():
        learner = fresh("tamer-rl", combination=combination, weight=0.1)
        learner.human = learner.first_lesson = human
        return learner

    same_in_both(make, "pits")


def test_the_loop_shapes_as_a_match_does():
    looped, matched = fresh("policy-shaping"), fresh("policy-shaping")
    labels = oracles.labels("pits", "all policies")
    loops.shape(looped, library.find("pits"), labels, GAMES, np.random.default_rng(0))
    practise(matched, "pits", GAMES, judge=honest)
    assert tables_agree(looped.table, matched.table)
