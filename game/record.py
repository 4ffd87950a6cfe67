"""A game as the log holds it. Replays, exports and clones are all rebuilt from this."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from game.world import World
from learners.decision import Move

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


def replay(record: Record, world: World) -> Iterator[Choice]:
    """Bring a fresh world to the record's end, yielding each choice just before it is played."""
    for choice in record.choices:
        if choice.snapshot is not None:
            world.restore(choice.snapshot)
        world.tick(choice.landed)
        yield choice
        world.play(choice.seat, choice.move, choice.landed)
    world.tick(record.seconds)
