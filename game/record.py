"""A game as the log holds it. Replays, exports and clones are all rebuilt from this."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from game.match import Match, Seat
from game.world import World
from learners.decision import Move
from learners.events import Event, Moved

Setup = dict[str, Any]  # JSON values: with the seed, all that a game needs to start


@dataclass(slots=True)
class Choice:
    seat: int
    move: Move
    shown: float
    landed: float
    own: bool
    """Made by the player whose game this is; not by an agent, a guest or a rival."""
    snapshot: Any = None
    """The world just before this move, where that does not follow from the earlier moves."""


@dataclass(slots=True)
class Press:
    time: float
    value: float
    back: int | None = None


@dataclass
class Record:
    setup: Setup
    seed: int = 0
    choices: list[Choice] = field(default_factory=list)
    presses: list[Press] = field(default_factory=list)
    seconds: float = 0.0
    won: bool | None = None
    timed: bool = True
    """False for an imported game whose times are made up because its log had none."""


def recorded(
    record: Record, world: World, seats: Sequence[Seat], most_moves: float = math.inf
) -> Record:
    """Have agents play a fresh world out, and fill in the record as the first one's own game."""

    def keep(event: Event) -> None:
        if isinstance(event, Moved):
            times = match.game_time(event.chose.time), match.game_time(event.time)
            record.choices.append(Choice(event.seat, event.chose.move, *times, event.seat == 0))

    match = Match(world, seats, [keep])
    while match.moves < most_moves and match.step():
        pass
    record.seconds, record.won = match.game_time(match.time), world.won(0)
    return record


def replay(record: Record, world: World) -> Iterator[Choice]:
    """Bring a fresh world to the record's end, yielding each choice just before it is played."""
    for choice in record.choices:
        if choice.snapshot is not None:
            world.restore(choice.snapshot)
        world.tick(choice.landed)
        yield choice
        world.play(choice.seat, choice.move, choice.landed)
    world.tick(record.seconds)
