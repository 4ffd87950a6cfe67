from dataclasses import replace

import numpy as np
import pytest

from game.gridworld.features import bumps
from game.simulation.family import expert, right_or_wrong
from game.simulation.lesson import Lesson
from learners.events import Rewarded
from learners.reward.tamer import Tamer
from tests.learners.practice.lessons import PUZZLES, fresh, honest, opening, practise, route


def doting(chose):
    return 1


def test_it_learns_the_loop_maze_from_presses():
    learners = [fresh("vi-tamer", discount=0.7) for _ in range(8)]
    for seed, learner in enumerate(learners):
        practise(learner, "loop-maze", 4, seed, honest)
    assert [len(route(learner, "loop-maze")) - 1 for learner in learners].count(19) >= 7


def test_its_reward_model_is_tamers():
    planner, tamer, start = fresh("vi-tamer"), Tamer(PUZZLES.traits), opening("loop-maze")
    rng = np.random.default_rng(0)
    for state, option, label in rng.integers([0, 0, -1], [30, 4, 2], (200, 3)):
        planner.update(start.at(state), option, label)
        tamer.update(bumps(start.at(state))[option], label)
    expected = np.array([tamer.scores(start.at(state)) for state in range(30)])
    assert planner.rewards(start.model) == pytest.approx(expected, abs=0.002)


def test_praise_for_everything_makes_a_positive_circuit_and_it_says_so():
    learner = fresh("vi-tamer", continuing=False)
    assert learner.remark() == ""
    assert practise(learner, "loop-maze", 1, judge=doting) == [0]
    assert "praise for ever" in learner.remark()


@pytest.mark.parametrize("discount", [0.99, 1.0])
def test_only_the_continuing_version_gives_up_a_small_circuit_for_the_goal(discount):
    learner, start = fresh("vi-tamer", discount=discount), opening("loop-maze")
    path = route(PUZZLES.bots["solver"].policy(), "loop-maze")
    for _ in range(10):
        for state in path[:-1]:
            learner.update(start.at(state), start.puzzle.solution.costs[state].argmin(), 1.0)
    assert route(learner, "loop-maze") == path
    assert not learner.circuit(start.model)
    learner.settings["continuing"] = False
    assert learner.circuit(start.model)


@pytest.mark.parametrize("burst", [1, 2])
def test_heeding_its_remark_breaks_the_circuit_that_fair_presses_make(burst):
    learner, manner = fresh("vi-tamer"), replace(right_or_wrong(0), delay=(0.5, 0.6))
    heard = learner.observe

    def stern(event):
        for _ in range(burst if isinstance(event, Rewarded) and event.value < 0 else 1):
            heard(event)

    learner.observe = stern
    lesson = Lesson(PUZZLES, learner, expert, manner, 0, {"level": "loop-maze"})
    lesson.run(moves=100, games=1)
    assert bool(lesson.finished) == (burst == 2)
    assert lesson.finished or "Bad twice" in learner.remark()


def test_what_it_learned_outlasts_a_moved_wall():
    learner = fresh("vi-tamer", discount=0.0)
    practise(learner, "loop-maze", 2, judge=honest)
    before, after = opening("loop-maze"), opening("loop-maze-blocked")
    assert learner.scores(before).any()
    assert learner.scores(after) == pytest.approx(learner.scores(before))
