"""Calibrating a clone's dial in matches against itself.

Who wins a few rounds is mostly luck, so the matches are scored move by move, by the expert.
"""

from itertools import count

import numpy as np

from game.definition import Game
from game.match import Match
from game.seats import AgentSeat
from learners.decision import Decision
from learners.events import Chose, Event
from learners.imitation.clone import Clone
from learners.imitation.pace import Pace
from learners.learner import Progress, unwatched

MOVES = 500
LONGEST_ROUND = 125  # moves, so that there are always several rounds


def calibrate(game: Game, clone: Clone, progress: Progress = unwatched) -> None:
    met: list[Decision] = []

    def note(event: Event) -> None:
        if isinstance(event, Chose):
            met.append(event.decision)

    for seed in count():
        world = game.start(game.trial(None, 2, seed), seed)
        if clone.pace is None and game.traits.self_paced:  # its owner's logs have no times
            clone.pace = Pace.steady(world.pace, clone.width)
        seats = [AgentSeat(clone, np.random.default_rng([seed, seat])) for seat in range(2)]
        match = Match(world, seats, [note])
        while match.moves < LONGEST_ROUND and match.step():
            pass
        progress(min(len(met) / MOVES, 1))
        if len(met) >= MOVES:
            break
    clone.calibrate(met)
