from dataclasses import replace

import numpy as np
import pytest

from game.simulation.family import HURRIED, MAZE_MANNER, right_or_wrong
from game.simulation.trainer import Trainer
from learners.events import Chose, Ended, Rewarded
from tests.learners.reward.pupils import heard, lesson

MOVES = 2000


def presses(manner, option=0, pace=1.0):
    """On so many moves, of which option 0 is the best."""
    trainer = Trainer(lambda _: np.array([0.0, -5.0]), manner, np.random.default_rng(0), pace)
    for move in range(MOVES):
        trainer(Chose(0, move * pace, None, None, known_option=option))
    return list(trainer.due(np.inf))


@pytest.mark.parametrize(("option", "praise"), [(0, 0.9), (1, 0.1)])
def test_it_reacts_as_often_as_late_and_as_rightly_as_its_manner_says(option, praise):
    made = presses(MAZE_MANNER, option)
    assert len(made) / MOVES == pytest.approx(0.78, abs=0.03)
    assert np.mean([press.value > 0 for press in made]) == pytest.approx(praise, abs=0.03)
    assert np.median([press.time % 1 for press in made]) == pytest.approx(0.52, abs=0.03)


def test_a_hurried_trainer_presses_at_most_once_a_second():
    assert np.diff([press.time for press in presses(HURRIED, pace=0.5)]).min() >= 1


def test_bursts_and_hammering():
    bursty = replace(right_or_wrong(0), burst=4, hammers=10)
    assert len(presses(bursty)) / MOVES == pytest.approx(4, abs=0.3)
    trainer = Trainer(None, bursty, np.random.default_rng(0), 1.0)
    trainer(Ended(0, 0.0, won=False))
    assert [press.value for press in trainer.due(9)] == [-1] * 10


@pytest.mark.parametrize("game", ["tetris", "tron", "gridworld"])
def test_a_lesson_runs_forward_in_time_and_repeats_itself(game):
    one, again = lesson(game), lesson(game)
    events = heard(one, presses=40)
    times = [event.time for event in events]
    assert times == sorted(times)
    assert sum(isinstance(event, Rewarded) for event in events) == one.presses >= 40
    assert again.run(presses=40).dump() == one.learner.dump()
