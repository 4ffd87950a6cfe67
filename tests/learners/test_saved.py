import json
from copy import deepcopy
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners import saved
from learners.nested import load_nested
from tests.learners.practice.lessons import PUZZLES, fresh, honest, opening, practise

LEARNERS = [
    *(
        (name, "gridworld")
        for name in ("vi-tamer", "policy-shaping", "tamer-rl", "advice", "sarsa")
    ),
    *((name, "tron") for name in ("tamer-rl", "q-learning")),
]
RULES = {"gridworld": "pits", "tron": "walled"}
JUNK = st.sampled_from([None, "1", -1, 0, float("nan"), [], {}, [1], [[1, 2]], [1, [2]], {"a": 1}])


@cache
def taught(name, game):
    practise(learner := fresh(name, game), RULES[game], 2, judge=honest, game=game)
    return json.loads(json.dumps(learner.dump()))


def damage(value, data):
    """Replace or drop one part, at any depth."""
    if not (isinstance(value, dict | list) and value and data.draw(st.integers(0, 5))):
        return data.draw(JUNK)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if data.draw(st.integers(0, 5)):
        value[key] = damage(value[key], data)
    else:
        del value[key]
    return value


@pytest.mark.parametrize(("name", "game"), LEARNERS)
@given(data=st.data())
def test_a_damaged_state_is_refused_or_else_plays_and_learns(name, game, data):
    learner, state = fresh(name, game), damage(deepcopy(taught(name, game)), data)
    try:
        learner.load(state)
    except ValueError:
        return
    practise(learner, RULES[game], 1, judge=honest, game=game)
    fresh(name, game).load(learner.dump())


@pytest.mark.parametrize(
    ("name", "table", "row"),
    [("vi-tamer", "bumps", [5.0]), ("policy-shaping", "table", [[0, 1, 2, 1, 9]])],
)
def test_a_row_for_other_options_counts_as_unknown(name, table, row):
    learner, start = fresh(name), opening("pits")
    untaught = learner.scores(start)
    learner.load(learner.dump() | {table: {start.key: row}})
    assert np.array_equal(learner.scores(start), untaught)


@pytest.mark.parametrize("found", [[1], [[1], [2]], [1, "2"], [1, None], [1, np.inf], [1, -2], 3])
def test_numbers_must_have_the_right_shape_and_range(found):
    with pytest.raises(ValueError, match="'pair'"):
        saved.numbers({"pair": found}, "pair", (2,), least=0)


@pytest.mark.parametrize("method", ["os:system", "sensors", None])
def test_a_base_must_be_a_method_of_the_game(method):
    with pytest.raises(ValueError, match="builds on"):
        load_nested({"method": method, "settings": {}, "state": {}}, PUZZLES.traits)
