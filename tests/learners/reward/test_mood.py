from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from learners.reward.mood import Mood


def after(verdicts, habitual=True):
    return reduce(lambda mood, said: mood.after(said, abs(said), habitual), verdicts, Mood())


def test_steady_praise_is_contentment_however_sparse():
    assert after([1, 0, 0, 0] * 40).contentment == after([1] * 40).contentment > 0
    assert after([1, -1] * 40).contentment == after([1] * 40, habitual=False).contentment == 0


def test_only_a_long_run_of_blame_after_praise_is_a_change_of_mind():
    assert after([1] * 60 + [-1] * 20).change_of_mind > 0
    assert after([1] * 60 + [-1] * 5).change_of_mind == after([-1] * 80).change_of_mind == 0


@given(st.lists(st.sampled_from([-1, -0.5, 0, 1]), max_size=200))
def test_a_verdict_never_wipes_out_all_the_notes(verdicts):
    assert 0 <= after(verdicts).change_of_mind < 0.5
