from copy import deepcopy
from dataclasses import replace
from statistics import fmean, median, mode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import catalog
from game.evaluation import Trial, evaluate
from game.simulation.family import HURRIED, MANNERS, MAZE_MANNER, right_or_wrong
from learners.decision import PLAIN, QUIRKS
from learners.events import Chose, Ended, Moved, Rewarded
from learners.imitation.clone import Clone
from learners.learner import Example
from learners.reward import places
from learners.reward.apprentice import Apprentice
from learners.reward.readings import DELAYS, REFLEX
from tests.learners.practice.lessons import fresh, opening, route
from tests.learners.reward.pupils import (
    RELIABLE,
    decisions,
    heard,
    judged,
    lesson,
    lines,
    off_the_right,
    reloaded,
    share_off_the_right,
    tidy,
    told,
)

GAMES = ("tetris", "tron", "gridworld")


def pupil(game="tetris"):
    return fresh("apprentice", game)


@pytest.fixture(scope="module")
def events():
    return heard(lesson(), moves=120)


@pytest.fixture(scope="module")
def clone(events):
    clone = Clone(catalog.game("tetris").traits)
    clone.fit(Example(d, int(tidy(d).argmax()), 1.0, 0) for d in decisions(events))
    return clone


# It learns


@pytest.mark.parametrize("manner", MANNERS)
def test_it_beats_tamer_with_each_kind_of_trainer(manner):
    def typical(name):
        given = (
            lesson("tetris", n, MANNERS[manner], None, fresh(name, "tetris")) for n in range(5)
        )
        return median(lines(one.run(moves=100), games=2) for one in given)

    assert typical("apprentice") > max(5 * typical("tamer"), 300)


def test_three_minutes_in_light_cycles_beat_the_second_rung():
    def wins(policy):
        return evaluate(Trial("tron", policy), 6).count(True) / 6

    assert wins(pupil("tron")) == 0
    assert median(wins(lesson("tron", n, HURRIED).run(seconds=180)) for n in range(5)) > 0.7


@pytest.mark.parametrize("keys", [(1, -1), (1,)])
def test_it_learns_the_loop_maze_and_finds_a_detour(keys):
    manner = replace(MAZE_MANNER, keys=keys)
    taught = [lesson("gridworld", seed, manner).run(games=5) for seed in range(4)]
    assert [len(route(learner, "loop-maze")) - 1 for learner in taught] == [19] * 4
    assert all(Trial("gridworld", one, rules="loop-maze-blocked").play(0).won for one in taught)


def test_it_grants_an_odd_wish(events):
    wishing = [lesson("tetris", seed, right_or_wrong(0.1), off_the_right) for seed in range(5)]
    taught = [one.run(presses=150) for one in wishing]
    assert share_off_the_right(told(pupil(), events), events) < 0.9
    assert median(share_off_the_right(learner, events) for learner in taught) > 0.95
    assert mode(learner.opinions()[0].words for learner in taught) == "filling the right column"


def test_it_works_out_that_a_trainer_is_late():
    late = replace(right_or_wrong(0.0), delay=(1.6, 2.0))
    learner = lesson("gridworld", manner=late).run(moves=150)
    soonest, latest = DELAYS[learner.taste.readings.argmax()]
    assert soonest < 1.6 <= latest


def test_contentment_does_not_hide_a_trainers_timing():
    prompt = replace(RELIABLE, delay=(0.4, 0.6))
    taught = [lesson(seed=seed, manner=prompt).run(moves=200) for seed in range(3)]
    assert all(learner.notes.mood.contentment for learner in taught)
    assert median(learner.taste.readings[[0, REFLEX]].sum() for learner in taught) > 0.5


def test_a_trainer_can_change_their_mind():
    def reversed_soon(seed):
        given = lesson(seed=seed)
        assert lines(given.run(moves=250)) > 300
        given.trainer.judge = lambda decision: -tidy(decision)
        return lines(given.run(moves=370))

    assert median(map(reversed_soon, range(3))) < 5


def test_praise_for_its_every_move_keeps_its_taste():
    given = lesson()
    given.run(moves=60)
    given.trainer.manner = replace(RELIABLE, praise=(0.85, 0.85))
    learner = given.run(moves=500)
    assert lines(learner) > 300
    assert any(o.words == "covering gaps" and o.liking < 0 and o.sure for o in learner.opinions())


# From the trainer, and from nothing else


def test_without_presses_it_likes_nothing(events):
    learner = told(pupil(), [event for event in events if not isinstance(event, Rewarded)])
    assert not learner.taste.weights.any()
    assert learner.opinions() == []
    assert lines(learner) < 5


def flipped(events):
    return [replace(e, value=-e.value) if isinstance(e, Rewarded) else e for e in events]


def test_flipped_presses_flip_every_weight(events):
    contrary = told(pupil(), flipped(events))
    assert np.corrcoef(contrary.taste.weights, told(pupil(), events).taste.weights)[0, 1] < -0.9
    assert lines(contrary) < 5


def test_a_log_of_moves_that_it_would_not_play_is_not_its_habit(events):
    def share_habitual(events):
        return fmean(shown.habitual for shown in told(pupil(), events).recent.moves)

    assert share_habitual(events) > 0.7
    assert share_habitual(flipped(events)) < 0.1


def test_it_does_not_know_a_goal_that_it_never_reached():
    learner = lesson("gridworld").run(moves=10)
    assert not learner.notes.places.ends
    assert len(route(learner, "loop-maze")) - 1 != 19


# One press


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("value", [1, -1])
def test_the_first_press_changes_the_next_decision(game, value):
    decision = decisions(heard(lesson(game), moves=3))[-1]
    scores = told(pupil(game), judged(decision, 0, value)).scores(decision)
    assert value * (scores[0] - scores.mean()) > 0


def test_a_burst_is_one_judgement(events):
    once = judged(decisions(events)[5], 0, -1)
    hammered = once + once[-1:] * 20
    assert told(pupil(), hammered).taste.weights == pytest.approx(told(pupil(), once).taste.weights)


def test_a_press_is_shown_on_the_moves_that_get_it(events):
    learner = told(pupil(), events[:40])
    assert pupil().credit(Rewarded(0, 1.0, 1)) == []
    shares = learner.credit(Rewarded(0, events[39].time + 0.3, 1))
    assert sum(share for _, share in shares) == pytest.approx(1)
    last = [event.chose for event in events[:40] if isinstance(event, Moved)][-1]
    assert learner.credit(Rewarded(0, events[39].time, 1, back=1)) == [(last, pytest.approx(1))]


# Seeing in


def test_it_says_what_it_likes_and_grows_sure(events):
    def minds_holes(decision):
        return -4 * decision.features(PLAIN)[:, 4]

    assert not any(opinion.sure for opinion in told(pupil(), events[:6]).opinions())
    taught = [lesson(seed=seed, judge=minds_holes).run(moves=60) for seed in range(5)]
    gaps = [o for learner in taught for o in learner.opinions() if o.words == "covering gaps"]
    assert median(opinion.liking for opinion in gaps) < -0.5
    assert sum(opinion.sure for opinion in gaps) >= 3


@pytest.mark.parametrize("game", GAMES)
def test_teaching_makes_it_surer(game):
    given = lesson(game)
    met = decisions(heard(given, moves=150))[-30:]
    assert max(map(pupil(game).sureness, met)) == 0
    assert 0.6 < fmean(map(given.learner.sureness, met)) <= 1


def test_it_remarks_on_a_trainer_who_uses_one_key(events):
    assert "only rewarded" in lesson(manner=replace(RELIABLE, keys=(1,))).run(presses=20).remark()
    assert told(pupil(), events).remark() == ""


# Showing it how, and building on a clone


def shown(decision, option, time):
    chose = Chose(0, time, decision, decision.options[option], by_person=True)
    return [chose, Moved(0, time + 1, chose)]


def test_a_few_shown_placements_teach_it(events):
    learner = pupil()
    for time, decision in enumerate(decisions(events)[:15]):
        told(learner, shown(decision, int(tidy(decision).argmax()), time))
    assert lines(learner) > 300


def test_it_follows_a_route_that_it_was_shown_once():
    learner, start = pupil("gridworld"), opening("loop-maze")
    path = start.puzzle.solution.route
    for time, state in enumerate(path[:-1]):
        told(learner, shown(start.at(state), start.puzzle.solution.costs[state].argmin(), time))
    learner.observe(Ended(0, len(path), won=True))
    assert route(learner, "loop-maze") == list(path)
    assert Trial("gridworld", learner, rules="loop-maze-blocked").play(0).won


def test_a_taught_clone_starts_as_the_clone(clone, events):
    learner = told(Apprentice.building_on(clone), events[:1])
    for decision in decisions(events)[:10]:
        assert learner.scores(decision).argmax() == clone.scores(decision).argmax()


def test_praise_alone_leaves_a_clone_in_charge(clone):
    kind = replace(RELIABLE, praise=(1, 1))
    learner = lesson(manner=kind, learner=Apprentice.building_on(clone)).run(moves=100)
    assert learner.notes.mood.contentment == 0


def test_a_clone_can_be_taught_further_and_saved(clone, events):
    learner = Apprentice.building_on(clone)
    lesson(manner=right_or_wrong(0.1), judge=off_the_right, learner=learner).run(presses=150)
    assert share_off_the_right(learner, events) > share_off_the_right(clone, events) + 0.05
    decision = decisions(events)[-1]
    assert reloaded(learner).scores(decision) == pytest.approx(learner.scores(decision), rel=1e-3)


# Saving


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_or_copied_learner_plays_the_same(game):
    given = lesson(game)
    met, learner = decisions(heard(given, moves=80)), given.learner
    for twin in (reloaded(learner), deepcopy(learner)):
        for decision in met[::10]:
            assert twin.scores(decision) == pytest.approx(learner.scores(decision))


def test_its_weights_are_what_it_plays_by(events):
    learner, decision = told(pupil(), events), decisions(events)[50]
    summed = sum(decision.features(name) @ learner.weights()[name] for name in (PLAIN, QUIRKS))
    assert summed == pytest.approx(learner.scores(decision))


def test_it_forgets_the_oldest_places(monkeypatch):
    monkeypatch.setattr(places, "MOST_VISITS", 20)
    assert len(lesson("gridworld", level="endless-mazes").run(moves=80).dump()["said"]) == 20


@pytest.mark.parametrize(
    "fault",
    [
        {"judged": [1.0]},
        {"seen": None},
        {"presses": [-1, 0]},
        {"mood": 0.5},
        {"said": [["here", 0, [1.0]]]},
        {"said": [["here", -1, [0.0] * 16]]},
        {"ends": {"there": 3}},
        {"base": {"method": "nobody", "settings": {}, "state": {}}},
        {"judged": np.random.default_rng(0).normal(0, 1e200, (8, 15, 15)).tolist()},
    ],
)
def test_a_damaged_dump_is_refused(fault):
    with pytest.raises(ValueError):
        pupil().load(pupil().dump() | fault)


STEPS = st.tuples(st.sampled_from("cpmmrre"), st.floats(0, 5), st.integers(0, 40))


@given(st.sampled_from(GAMES), st.lists(STEPS, max_size=40))
def test_any_order_of_events_leaves_it_able_to_play(game, steps):
    rules = catalog.game(game)
    decision = rules.start(rules.trial(None, rules.seats[0], 0), 0).decision(0)
    learner, time, chose = pupil(game), 0.0, None
    for kind, wait, number in steps:
        time += wait
        if kind in "cp":
            move = decision.options[number % len(decision.options)]
            learner.observe(chose := Chose(0, time, decision, move, by_person=kind == "p"))
        elif kind == "m" and chose:
            learner.observe(Moved(0, time, chose))
        elif kind == "r":
            learner.observe(Rewarded(0, time, (-1) ** number, number % 3 or None))
        elif kind == "e":
            learner.observe(Ended(0, time, won=[True, False, None][number % 3]))
    assert np.isfinite(reloaded(learner).scores(decision)).all()
    assert 0 <= learner.sureness(decision) <= 1
