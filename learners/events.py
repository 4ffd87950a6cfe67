"""What happens in a match. Learners, the log and the picture all hear the same events.

Times are seconds on one clock, which runs on from game to game and stops during a pause.
"""

from dataclasses import dataclass

from learners.decision import Decision, Move


@dataclass(slots=True)
class Chose:
    """A move is on show from `time`. A second choice before `Moved` withdraws the first."""

    seat: int
    time: float
    decision: Decision
    move: Move
    reward: float = 0.0
    """The game's own reward for this seat's previous move."""
    by_person: bool = False
    known_option: int | None = None

    @property
    def option(self) -> int | None:
        if self.known_option is None:
            self.known_option = self.decision.index(self.move)
        return self.known_option


@dataclass(slots=True)
class Moved:
    """The chosen move took effect."""

    seat: int
    time: float
    chose: Chose


@dataclass(slots=True)
class Rewarded:
    """The trainer pressed a reward key."""

    seat: int
    time: float
    value: float
    back: int | None = None
    """Set when the press is known to be for one move: 1 is the last that landed, and so on."""


@dataclass(slots=True)
class Advised:
    """The trainer suggested the next move."""

    seat: int
    time: float
    move: Move


@dataclass(slots=True)
class Ended:
    seat: int
    time: float
    reward: float = 0.0
    """The game's own reward for this seat's last move."""
    won: bool | None = None
    """None for a draw, or a game that was cut short."""


Event = Chose | Moved | Rewarded | Advised | Ended
