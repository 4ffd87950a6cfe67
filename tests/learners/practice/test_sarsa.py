import json

import numpy as np
import pytest
from scipy import stats

from game import catalog
from learners.decision import PLAIN
from learners.events import Chose, Ended, Moved
from learners.methods import TEACHING, offered
from tests.learners.practice.lessons import fresh, honest, opening, practise, route

PUBLISHED = ["vi-tamer", "policy-shaping", "tamer-rl", "sarsa", "q-learning", "advice"]
RULES = {"gridworld": "pits", "tetris": "classic", "tron": "walled"}


def names(game):
    return [name for name in offered(TEACHING, catalog.game(game).traits) if name in PUBLISHED]


def play(learner, decision, option, reward=0.0):
    chose = Chose(0, 0.0, decision, decision.options[option], reward)
    learner.observe(chose)
    learner.observe(Moved(0, 0.0, chose))


@pytest.mark.parametrize("name", ["sarsa", "q-learning", "advice", "policy-shaping"])
def test_practice_alone_improves_the_score(name):
    runs = np.array([practise(fresh(name), "pits", 80, seed) for seed in range(6)])
    gain = stats.ttest_rel(runs[:, -20:].mean(1), runs[:, :5].mean(1), alternative="greater")
    assert gain.pvalue < 0.01


@pytest.mark.parametrize("name", ["sarsa", "q-learning"])
def test_features_teach_it_to_clear_lines(name):
    learner = fresh(name, "tetris")
    scores = practise(learner, "classic", 15, game="tetris", limit=10)
    assert scores[0] < 2
    assert scores[-5:].mean() > 7
    assert {opinion.words: opinion.liking for opinion in learner.opinions()}["clearing lines"] > 0


def test_its_weights_play_as_its_scores_do():
    learner, game = fresh("sarsa", "tetris"), catalog.game("tetris")
    practise(learner, "classic", 3, game="tetris", limit=5)
    decision = game.start(game.trial("classic", 1, 0), 0).decision(0)
    gaps = learner.scores(decision) - decision.features(PLAIN) @ learner.weights()[PLAIN]
    assert np.ptp(gaps) < 1e-9


def test_features_teach_it_to_outlast_a_random_rider():
    assert practise(fresh("sarsa", "tron"), "walled", 40, game="tron")[-25:].mean() > 0.65


def test_traces_carry_a_reward_back():
    learner, first = fresh("sarsa"), opening("pits")
    play(learner, first, 3)
    play(learner, first.at(1), 0)
    learner.observe(Ended(0, 0.0, 1.0, True))
    assert learner.scores(first.at(1))[0] == pytest.approx(0.3)
    assert learner.scores(first)[3] == pytest.approx(0.3 * 0.9 * 0.8)


@pytest.mark.parametrize(("name", "worth"), [("sarsa", 0.0), ("q-learning", 0.3 * 0.9 * 0.3)])
def test_only_q_learning_looks_past_a_slip(name, worth):
    learner, first = fresh(name), opening("pits")
    play(learner, first.at(1), 0)
    learner.observe(Ended(0, 0.0, 1.0, True))
    play(learner, first, 3)
    play(learner, first.at(1), 1)
    assert learner.scores(first)[3] == pytest.approx(worth)


def test_a_game_cut_short_is_not_an_ending():
    learner, first = fresh("sarsa"), opening("pits")
    play(learner, first, 3)
    learner.observe(Ended(0, 0.0, -0.01, None))
    assert not learner.scores(first).any()


def test_it_finds_a_shortest_path():
    learner = fresh("q-learning")
    practise(learner, "loop-maze", 150)
    assert len(route(learner, "loop-maze")) - 1 == 19


def test_each_game_is_offered_what_its_traits_allow():
    assert set(names("gridworld")) == set(PUBLISHED)
    assert set(names("tron")) == set(PUBLISHED) - {"vi-tamer"}
    assert set(names("tetris")) == set(PUBLISHED) - {"vi-tamer", "policy-shaping"}


@pytest.mark.parametrize(("game", "name"), [(game, name) for game in RULES for name in names(game)])
def test_a_saved_learner_plays_as_it_did(game, name):
    learner, loaded, rules = fresh(name, game), fresh(name, game), catalog.game(game)
    practise(learner, RULES[game], 3, judge=honest, game=game, limit=2)
    loaded.load(json.loads(json.dumps(learner.dump(), allow_nan=False)))
    decision = rules.start(rules.trial(RULES[game], rules.seats[0], 0), 0).decision(0)
    assert np.ptp(learner.scores(decision)) > 0
    assert loaded.scores(decision) == pytest.approx(learner.scores(decision))
    assert loaded.dump() == learner.dump()
