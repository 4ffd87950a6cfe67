from itertools import count

import numpy as np
import pytest

from game.evaluation import Trial, evaluate
from game.practice import practise
from game.simulation.family import right_or_wrong
from learners.practice.search import Search
from tests.learners.practice.lessons import fresh, route
from tests.learners.reward.pupils import (
    heard,
    lesson,
    lines,
    off_the_right,
    reloaded,
    share_off_the_right,
)


def practised(game, learner, games, rules=None, **more):
    """Its clock ticks about once a game, so that the result is the same on any machine."""
    return practise(game, learner, games, rules=rules, clock=count().__next__, **more)


def test_the_search_finds_the_best_direction():
    rng = np.random.default_rng(0)
    best, search = np.array([0.6, 0.0, -0.8]), Search(np.array([0.0, 1.0, 0.0]), rng)
    for _ in range(30):
        tried = search.candidates(40)
        search.learn(tried, tried @ best / np.linalg.norm(tried, axis=1) + rng.normal(0, 0.05, 40))
    assert search.mean @ best > 0.98


def test_practice_improves_a_weak_stacker_and_leaves_the_taught_one_alone():
    taught, shares = lesson(seed=1).run(presses=4), []
    before = taught.dump()
    better = practised("tetris", taught, 2500, "classic-small", progress=shares.append)
    small = {"games": 20, "rules": "classic-small", "cap": 5000}
    assert lines(reloaded(better), **small) > max(3 * lines(taught, **small), 100)
    assert taught.dump() == before
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_a_practised_agent_can_be_taught_further():
    learner = practised("tetris", lesson().run(presses=3), 600, "classic-small")
    assert lines(learner) > 100
    assert learner.opinions()
    wishing = lesson(manner=right_or_wrong(0.1), judge=off_the_right, learner=learner)
    events = heard(wishing, presses=150)
    assert share_off_the_right(learner, events) > share_off_the_right(learner.base, events) + 0.05


def test_practice_improves_a_rider():
    taught = fresh("apprentice", "tron")
    wins = [
        evaluate(Trial("tron", policy, rules="walled"), 20).count(True)
        for policy in (taught, practised("tron", taught, 200, "walled"))
    ]
    assert wins[1] >= wins[0] + 8


def test_practice_solves_a_puzzle():
    learner = practised("gridworld", fresh("apprentice"), 10, "loop-maze")
    assert len(route(reloaded(learner), "loop-maze")) - 1 == 19


def test_an_agent_that_practice_cannot_beat_is_kept():
    taught = lesson("gridworld").run(games=5)
    assert practised("gridworld", taught, 10, "loop-maze").dump() == taught.dump()


def test_it_can_be_cancelled():
    def cancel(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        practise("tetris", fresh("apprentice", "tetris"), 60, cancel)
