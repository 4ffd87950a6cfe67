import json

import numpy as np
import pytest

from game.cloning.examples import examples
from game.cloning.fitting import clone
from game.tron.definition import GAME
from game.tron.scripted import STRAIGHT, Scripted
from learners.imitation.sensors import SensorNetwork
from tests.tron.rounds import recorded


def rounds(seeds):
    return [recorded([Scripted("straight-liner"), "hoarder"], seed)[0] for seed in seeds]


@pytest.fixture(scope="module")
def trainee():
    return clone(GAME, rounds(range(30)), "sensors")


def test_it_learns_the_turns_of_a_rider_who_mostly_goes_straight(trainee):
    unseen = list(examples(GAME, rounds(range(100, 115))))
    right = np.array([trainee.scores(move.decision).argmax() == move.option for move in unseen])
    straight = np.array([move.option == STRAIGHT for move in unseen])
    assert right[straight].mean() > 0.95
    assert right[~straight].mean() > 0.6


def test_it_is_saved_as_plain_data(trainee):
    copy, turn = SensorNetwork(GAME.traits), GAME.start(GAME.trial(None, 2, 0), 0).decision(0)
    copy.load(json.loads(json.dumps(trainee.dump())))
    assert np.array_equal(copy.scores(turn), trainee.scores(turn))
    with pytest.raises(ValueError, match="reshape"):
        copy.load({"lower": [1.0], "upper": []})
