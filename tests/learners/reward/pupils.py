"""Short simulated lessons, and measures of what came of them."""

import json
from statistics import fmean

from game import catalog
from game.evaluation import Trial, evaluate
from game.simulation.family import expert, right_or_wrong
from game.simulation.lesson import Lesson
from game.tetris.bots import DELLACHERIE
from learners.decision import PLAIN, QUIRKS
from learners.events import Chose, Moved, Rewarded
from tests.learners.practice.lessons import fresh

RELIABLE = right_or_wrong(0.1, tolerance=2)


def tidy(decision):
    return decision.features(PLAIN) @ DELLACHERIE


def lesson(game="tetris", seed=0, manner=None, judge=None, learner=None, **picks):
    manner = manner or (RELIABLE if game == "tetris" else right_or_wrong(0.1, tolerance=0.5))
    judge = judge or (tidy if game == "tetris" else expert)
    learner = learner or fresh("apprentice", game)
    return Lesson(catalog.game(game), learner, judge, manner, seed, picks)


def heard(given, **until):
    """The events of a lesson."""
    events = []
    given.listeners.append(events.append)
    given.run(**until)
    return events


def told(learner, events):
    for event in events:
        learner.observe(event)
    return learner


def judged(decision, option, value, time=0.0):
    """The events of one move and a press that names it."""
    chose = Chose(0, time, decision, decision.options[option], known_option=option)
    return [chose, Moved(0, time + 1, chose), Rewarded(0, time + 1.5, value, back=1)]


def decisions(events):
    return [event.decision for event in events if isinstance(event, Chose)]


def off_the_right(decision):
    return -decision.features(QUIRKS)[:, 3]


def share_off_the_right(learner, events):
    return fmean(off_the_right(d)[learner.scores(d).argmax()] == 0 for d in decisions(events))


def lines(policy, games=3, rules="classic", cap=1000):
    return evaluate(Trial("tetris", policy, None, rules, cap), games).mean


def reloaded(learner):
    twin = type(learner)(learner.traits)
    twin.load(json.loads(json.dumps(learner.dump())))
    return twin
