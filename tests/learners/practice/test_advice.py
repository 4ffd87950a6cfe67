import numpy as np
import pytest
from scipy import stats

from learners.events import Advised, Chose, Ended, Moved
from learners.practice.polymath import polymath
from tests.learners.practice.lessons import PUZZLES, fresh, opening, practise

TABLE = "table-cleaning"


def advised(**settings):
    learner = fresh("advice", **settings)
    learner.teacher = PUZZLES.bots["solver"].policy()
    return learner


def share_of(option, learner, decision):
    rng = np.random.default_rng(0)
    return np.mean([learner.explore(decision, rng) == option for _ in range(1500)])


def test_advice_speeds_learning():
    alone = [practise(fresh("advice", seed=n), TABLE, 40, n).mean() for n in range(6)]
    helped = [practise(advised(feedback=0.75, seed=n), TABLE, 40, n).mean() for n in range(6)]
    assert stats.ttest_ind(helped, alone, alternative="greater").pvalue < 0.001


def test_feedback_consistency_and_obedience_are_chances():
    learner, start = advised(feedback=0.75, consistency=0.5, obedience=0.5), opening(TABLE)
    tip = learner.teacher.scores(start).argmax()
    assert tip != learner.scores(start).argmax()
    expected = 0.75 * 0.5 * (0.5 + 0.5 / 7) + (1 - 0.75 * 0.5) * 0.1 / 7
    assert share_of(tip, learner, start) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("obedience", [0.5, 1.0])
def test_a_persons_tip_is_for_one_move(obedience):
    learner, start = fresh("advice", curiosity=0.0, obedience=obedience), opening(TABLE)
    tip = int(learner.scores(start).argmin())
    learner.observe(Advised(0, 0.0, start.options[tip]))
    assert share_of(tip, learner, start) == pytest.approx(obedience, abs=0.04)
    learner.observe(Chose(0, 0.0, start, start.options[tip]))
    assert share_of(tip, learner, start) == 0


def test_a_tip_that_is_no_option_is_ignored():
    learner, start = fresh("advice", curiosity=0.0), opening("pits")
    learner.observe(Advised(0, 0.0, "G"))
    assert share_of(learner.scores(start).argmax(), learner, start) == 1


def test_a_failure_sets_the_value_outright():
    learner, start = fresh("advice"), opening(TABLE)
    learner.observe(Moved(0, 0.0, Chose(0, 0.0, start, "C")))
    learner.observe(Ended(0, 0.0, -1.0, False))
    assert learner.scores(start)[start.index("C")] == -0.1


def test_the_polymath_has_spread_its_visits_most_evenly():
    visits = {
        "specialist": {"a": 90, "b": 5, "c": 5},
        "polymath": {"a": 400, "b": 300, "c": 300},
        "beginner": {"a": 1},
    }
    assert polymath(visits | {"untaught": {}}) == "polymath"
    assert polymath({"untaught": {}}) is None
