import numpy as np
import pytest

from learners.imitation.pace import QUICKEST, Pace


def test_it_lingers_over_the_kind_of_move_that_its_owner_does():
    rng = np.random.default_rng(0)
    hard = rng.integers(2, size=(4000, 1))
    seconds = (0.3 + 0.9 * hard[:, 0]) * rng.uniform(0.5, 1.5, len(hard))
    seconds[7] = 3600  # a break for lunch
    pace = Pace.fitted(hard, seconds)
    taken = [np.mean([pace.seconds(np.array([n]), rng) for _ in range(500)]) for n in (0, 1)]
    assert taken == pytest.approx([0.3, 1.2], rel=0.12)


def test_a_loaded_pace_cannot_stop_the_clock():
    pace = Pace.load({"weights": [0], "bounds": [-49, -49], "spread": [1]}, 1)
    assert pace.seconds(np.zeros(1), np.random.default_rng(0)) == QUICKEST
