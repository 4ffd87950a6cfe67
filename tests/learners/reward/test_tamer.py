from dataclasses import replace
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.decision import PAPER
from learners.events import Chose, Moved, Rewarded
from learners.reward.credit import Step, delay_share
from tests.learners.practice.lessons import fresh
from tests.learners.reward.pupils import RELIABLE, decisions, heard, lesson, lines, reloaded, told


@pytest.mark.parametrize(("cap", "label"), [(0, 6), (4, 4)])
def test_a_placement_gets_the_presses_made_while_the_next_piece_falls(cap, label):
    one, two = (Chose(0, 0.0, d, d.options[0]) for d in decisions(heard(lesson(), moves=2))[:2])
    events = [one, Moved(0, 1, one), two, *[Rewarded(0, 1.5, 1)] * 6]
    learner = told(fresh("tamer", "tetris", cap=cap), events)
    assert not learner.model.any()
    learner.observe(Moved(0, 2, two))
    assert learner.model == pytest.approx(0.000005 / 47 * label * one.decision.features(PAPER)[0])


@given(st.lists(st.floats(0.05, 2), min_size=1, max_size=20))
def test_a_press_is_shared_out_in_full(lengths):
    steps, time = [], 0.0
    for length in [1.0, *lengths]:
        steps.append(Step(Chose(0, time, None, None), end=(time := time + length)))
    assert sum(delay_share(step, time, (0.2, 0.8)) for step in steps) == pytest.approx(1)


def test_it_learns_tetris_and_is_saved():
    manner = replace(RELIABLE, from_landing=True)
    taught = [lesson("tetris", n, manner, None, fresh("tamer", "tetris")) for n in range(5)]
    assert lines(fresh("tamer", "tetris")) < 1
    assert median(lines(reloaded(one.run(moves=150))) for one in taught) > 30
