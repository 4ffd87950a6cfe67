"""Playing a game between agents to its end, and keeping the moves."""

from collections.abc import Sequence

import numpy as np

from game.match import Match
from game.record import Choice, Record
from game.seats import AgentSeat
from game.world import World
from learners.events import Event, Moved
from learners.policy import Policy

MOST_MOVES = 2500  # for each seat


def play_out(world: World, policies: Sequence[Policy], record: Record) -> None:
    """All at the game's usual pace, so that no agent wins, or stalls a game, by its speed."""

    def keep(event: Event) -> None:
        if isinstance(event, Moved):
            times = match.game_time(event.chose.time), match.game_time(event.time)
            record.choices.append(Choice(event.seat, event.chose.move, *times, own=False))

    seats = [
        AgentSeat(policy, np.random.default_rng([record.seed, seat]), world.pace)
        for seat, policy in enumerate(policies)
    ]
    match = Match(world, seats, [keep])
    while match.moves < MOST_MOVES * len(seats) and match.step():
        pass
    record.seconds, record.won = match.game_time(match.time), world.won(0)
