import numpy as np
import pytest

from learners.imitation.choices import Choices
from learners.imitation.dial import Dial
from learners.imitation.network import Network
from learners.imitation.prior import Prior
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
    gains = 2.0 * rng.integers(2, size=(20, blank.hidden[0]))
    ahead, behind = (
        blank.with_weights(weights + e * step).trace(rows, gains)[0] for e in (1e-6, -1e-6)
    )
    gradient = blank.with_weights(weights).trace(rows, gains)[1](slopes)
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


def test_a_prior_gives_way_to_a_taste_that_suits_the_owner_better():
    rng = np.random.default_rng(0)
    choices = chosen_by_taste(rng, 300, 20)
    network = Network.blank(choices.rows, rng)
    network.layers[0][2] = 3
    prior = Prior(network, TASTE[:, None] / 2)
    assert prior.kinship(choices) < 0.1
    assert prior.suited(choices).layers[0] / network.spread == pytest.approx(TASTE, abs=0.3)
    network.layers[0][:] = TASTE * network.spread
    assert prior.kinship(choices) > 0.8


def test_at_50_a_rare_deed_is_played_as_often_as_the_owner_does_it():
    rng = np.random.default_rng(0)
    deeds = np.tile([1.0, 0, 0, 0], (2000, 1))
    likeness = rng.normal(size=deeds.shape) - 2 * deeds
    tables = np.stack([likeness, likeness.max(axis=1)[:, None] - likeness, deeds], axis=2)
    owners = Choices.of(tables, (likeness + rng.gumbel(size=deeds.shape)).argmax(axis=1))
    dial, done = Dial.anchored(owners, [False], kinship=1), owners.rows[owners.chosen, 2].sum()

    def played(dial):
        return owners.chances(dial.played(owners.rows, 50)) @ deeds.ravel()

    assert played(dial) == pytest.approx(done, rel=0.15)
    assert played(Dial(dial.tilts, [0])) < 0.6 * done
    assert played(Dial.anchored(owners, [True], kinship=1)) < 0.8 * done
    assert dial.expected(owners.rows, 50) == pytest.approx(likeness.ravel(), abs=1e-5)
