import numpy as np
import pytest
from scipy import stats

from learners.events import Chose, Ended, Moved, Rewarded
from learners.reward.tamer_rl import COMBINATIONS
from tests.learners.practice.lessons import fresh, honest, opening, practise


@pytest.mark.parametrize("combination", COMBINATIONS)
def test_each_combination_learns(combination):
    learners = [fresh("tamer-rl", combination=combination) for _ in range(6)]
    runs = np.array([practise(a, "pits", 25, n, honest) for n, a in enumerate(learners)])
    gain = stats.ttest_rel(runs[:, -8:].mean(1), runs[:, 0], alternative="greater")
    assert gain.pvalue < 0.05


def test_presses_beat_practice_alone():
    alone = [practise(fresh("sarsa"), "loop-maze", 5, n).mean() for n in range(5)]
    taught = [practise(fresh("tamer-rl"), "loop-maze", 5, n, honest).mean() for n in range(5)]
    assert stats.ttest_ind(taught, alone, alternative="greater").pvalue < 0.01


@pytest.mark.parametrize(
    ("combination", "learned"),
    [("choice", 0.3), ("reward", 0.3 * (1 + 2)), ("value", 0.3 * (1 - 2)), ("potential", -0.3)],
)
def test_where_the_hint_enters_an_update(combination, learned):
    learner, start = fresh("tamer-rl", combination=combination), opening("pits")
    learner.human.model[-1] = 20  # through the bias, H is 2 everywhere
    learner.observe(Moved(0, 0.0, Chose(0, 0.0, start, "U")))
    learner.observe(Ended(0, 0.0, 1.0, True))
    assert learner.values.dump()["table"][start.key][0] == pytest.approx(learned)


def test_the_weight_fades_until_the_next_press():
    learner = fresh("tamer-rl")
    practise(learner, "pits", 3)
    assert learner.strength == pytest.approx(0.98**3)
    learner.observe(Rewarded(0, 0.0, 1))
    assert learner.strength == 1


def test_a_head_start_is_the_first_lesson():
    learner, start = fresh("tamer-rl", combination="start", weight=3.0), opening("loop-maze")
    practise(learner, "loop-maze", 1, judge=honest)
    assert learner.scores(start).any()
    assert learner.scores(start) == pytest.approx(3 * learner.human.scores(start))


@pytest.mark.parametrize("game", ["gridworld", "tetris"])
def test_the_combination_can_change_in_mid_lesson(game):
    learner, rules = fresh("tamer-rl", game), {"gridworld": "pits", "tetris": "classic"}[game]
    for combination in COMBINATIONS:
        learner.settings["combination"] = combination
        practise(learner, rules, 1, judge=honest, game=game, limit=2)
    assert learner.values.weights.any()
    assert np.isfinite(learner.values.weights).all()
