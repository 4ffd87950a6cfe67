"""Games played by a policy and logged as if by a person."""

from collections.abc import Sequence

import numpy as np

from game.definition import Game
from game.match import Match
from game.record import Choice, Record, Setup
from game.seats import AgentSeat
from learners.events import Event, Moved
from learners.policy import Policy


def simulated_game(game: Game, setup: Setup, seed: int, policies: Sequence[Policy]) -> Record:
    """The first policy is the player whose game it is."""
    record = Record(setup, seed)

    def log(event: Event) -> None:
        if isinstance(event, Moved):
            times = match.game_time(event.chose.time), match.game_time(event.time)
            record.choices.append(Choice(event.seat, event.chose.move, *times, event.seat == 0))

    seats = [AgentSeat(p, np.random.default_rng([seed, n])) for n, p in enumerate(policies)]
    match = Match(game.start(setup, seed), seats, [log])
    match.finish()
    record.seconds, record.won = match.game_time(match.time), match.world.won(0)
    return record
