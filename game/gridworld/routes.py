"""The ground that a logged run covered, so that players can be grouped by where they go."""

from game.definition import Route
from game.gridworld import setups
from game.gridworld.rules import Position
from game.record import Record, replay


def route(record: Record) -> Route | None:
    world = setups.start(record.setup, record.seed)
    stood = (world.decision(choice.seat).position for choice in replay(record, world) if choice.own)
    cells = frozenset(position.cell for position in stood if isinstance(position, Position))
    return Route(record.setup["level"], cells) if cells else None
