"""Games played by a learner, with a tidy simulated trainer if asked for."""

import numpy as np

from game import catalog
from game.match import Match, for_seat
from game.seats import AgentSeat
from learners.decision import EXPERT
from learners.events import Moved, Rewarded
from learners.methods import method

PUZZLES = catalog.game("gridworld")


def fresh(name, game="gridworld", **settings):
    return method(name)(catalog.game(game).traits, **settings)


def honest(chose):
    worth = chose.decision.features(EXPERT)[:, 0]
    return 1 if worth[chose.option] == worth.max() else -1


def practise(learner, rules, games, seed=0, judge=None, game="gridworld", limit=None):
    """The score of each game. `judge` gives the press for each move."""
    game, rng = catalog.game(game), np.random.default_rng(seed)

    def listen(event):
        learner.observe(event)
        if judge and isinstance(event, Moved):
            learner.observe(Rewarded(0, event.time, judge(event.chose), back=1))

    scores, clock = [], 0.0
    for number in range(seed * games, (seed + 1) * games):
        world = game.start(game.trial(rules, game.seats[0], number, limit), number)
        rivals = [AgentSeat(game.bots["random"].policy(), rng) for _ in range(world.seats - 1)]
        seats = [AgentSeat(learner, rng, game.teaching_pace, learning=True), *rivals]
        match = Match(world, seats, [for_seat(0, listen)], clock)
        match.finish()
        clock = match.time
        scores.append(world.score(0))
    return np.array(scores)


def opening(rules):
    return PUZZLES.start(PUZZLES.trial(rules, 1, 0), 0).decision(0)


def route(policy, rules):
    """The states that a policy means to visit."""
    start = opening(rules)
    return start.model.route(lambda state: policy.scores(start.at(state)).argmax(), start.state)
