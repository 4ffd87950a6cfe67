import pytest

from tests.store.killing import ACTIVITIES, kill_during


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_a_kill_leaves_a_whole_database(activity):
    assert kill_during(activity, seconds=1.3) > 0
