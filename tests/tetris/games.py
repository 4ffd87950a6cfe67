"""Short recorded games for tests."""

import numpy as np

from game import record
from game.seats import AgentSeat
from game.tetris.bots import Careless, Planner
from game.tetris.definition import GAME


def recorded(rules, seed, moves=120):
    """A careless player's game and the world that it left. In versus, it meets an attacker."""
    policies = [Careless(2.0), Planner(4, 3)][: 2 if rules == "versus" else 1]
    setup, rng = GAME.trial(rules, len(policies), seed), np.random.default_rng(seed)
    seats = [
        AgentSeat(policy, rng, pace) for policy, pace in zip(policies, (0.7, 0.4), strict=False)
    ]
    world = GAME.start(setup, seed)
    return record.recorded(record.Record(setup, seed), world, seats, moves), world
