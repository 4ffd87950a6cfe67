"""Short recorded games for tests."""

import numpy as np

from game.match import Match
from game.record import Choice, Record
from game.seats import AgentSeat
from game.tetris.bots import Careless, Planner
from game.tetris.definition import GAME
from learners.events import Moved


def recorded(rules, seed, moves=120):
    """A careless player's game and the world that it left. In versus, it meets an attacker."""
    policies = [Careless(2.0), Planner(4, 3)][: 2 if rules == "versus" else 1]
    record = Record(GAME.trial(rules, len(policies), seed), seed)

    def note(event):
        if isinstance(event, Moved):
            times = match.game_time(event.chose.time), match.game_time(event.time)
            record.choices.append(Choice(event.seat, event.chose.move, *times, event.seat == 0))

    rng = np.random.default_rng(seed)
    seats = [
        AgentSeat(policy, rng, pace) for policy, pace in zip(policies, (0.7, 0.4), strict=False)
    ]
    match = Match(GAME.start(record.setup, seed), seats, [note])
    while match.moves < moves and match.step():
        pass
    record.seconds = match.game_time(match.time)
    return record, match.world
