import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from learners.events import Chose, Moved, Rewarded
from learners.practice.bayesian import MEAN, PRIOR, believe, doubt
from tests.learners.practice.lessons import fresh, honest, opening, practise


def labelled(labels, consistency=0.8):
    learner, start = fresh("policy-shaping", consistency=consistency), opening("pits")
    for move, label in zip(start.options, labels, strict=True):
        learner.observe(chose := Chose(0, 0.0, start, move))
        learner.timeline.observe(Moved(0, 0.0, chose))
        learner.observe(Rewarded(0, 0.0, label, back=1))
    return learner.scores(start)


def test_labels_speed_learning():
    silent, taught = (
        [practise(fresh("policy-shaping"), "pits", 15, n, judge).mean() for n in range(6)]
        for judge in (None, honest)
    )
    assert stats.ttest_ind(taught, silent, alternative="greater").pvalue < 0.001


@given(st.lists(st.integers(-30, 30), min_size=4, max_size=4), st.sampled_from([0.6, 0.8, 0.95]))
def test_labels_count_by_the_published_formula(labels, c):
    optimal = np.array([c**d / (c**d + (1 - c) ** d) for d in labels])
    assert labelled(labels, c) == pytest.approx(optimal / optimal.sum())


def test_thousands_of_labels_do_not_overflow():
    assert labelled([-9000, -5000, -9000, -9000]) == pytest.approx([0, 1, 0, 0])


def test_a_belief_closes_in_on_the_mean_return():
    beliefs, rewards = np.array([PRIOR]), np.random.default_rng(0).normal(2, 0.5, 2000)
    for reward in rewards:
        believe(beliefs, 0, reward, beliefs, True)
    assert beliefs[0, MEAN] == pytest.approx(rewards.mean(), abs=0.01)
    assert doubt(beliefs, 0) == pytest.approx(rewards.var() / len(rewards), rel=0.05)
