import numpy as np
import pytest

from learners.imitation.choices import Choices
from learners.imitation.network import Network
from learners.imitation.training import Schedule, train

TASTE = np.array([2.0, -1.0, 0.0])


def chosen_by_taste(rng, count, options):
    tables = rng.normal(size=(count, options, len(TASTE)))
    return Choices.of(tables, (tables @ TASTE + rng.gumbel(size=(count, options))).argmax(axis=1))


def test_the_gradient_is_the_slope_of_the_scores():
    rng = np.random.default_rng(0)
    rows, slopes = rng.normal(size=(20, 3)), rng.normal(size=20)
    blank = Network.blank(rows, rng)
    weights, step = rng.normal(0, 0.5, (2, len(blank.weights)))
    ahead, behind = (blank.with_weights(weights + e * step).scores(rows) for e in (1e-6, -1e-6))
    gradient = blank.with_weights(weights).trace(rows)[1](slopes)
    assert gradient @ step == pytest.approx((ahead - behind) @ slopes / 2e-6, rel=1e-3)


def test_a_fit_to_thinned_choices_finds_the_taste_even_with_a_misleading_guide():
    rng = np.random.default_rng(0)
    choices = chosen_by_taste(rng, 3000, 40)
    thinned = choices.thinned(choices.rows @ [0, 1, 2], rng)
    assert len(thinned.rows) < len(choices.rows) / 3
    assert thinned.rows[thinned.chosen] == pytest.approx(choices.rows[choices.chosen], abs=0.01)
    network = train(Network.blank(thinned.rows, rng), thinned, Schedule(6, 0, 0.03, 5), rng)
    rows = choices.rows[choices.chosen]
    found = np.linalg.lstsq(rows - rows.mean(axis=0), network.scores(rows))[0]
    assert found == pytest.approx(TASTE, abs=0.25)
