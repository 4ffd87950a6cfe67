"""One game in progress, as the match loop sees it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from learners.decision import Decision, Move


@dataclass(frozen=True)
class Best:
    """A result that can be a personal best."""

    event: str
    """What it is a best at, such as a rule set or a level."""
    value: float
    """Higher is better."""
    text: str


class World(ABC):
    """The same setup, seed, moves and times always give the same world.

    Times are seconds since the game began.
    """

    seats: int
    pace: float
    """The usual seconds a move."""
    over = False

    def waiting(self, seat: int) -> bool:
        """Whether this seat has a move to make now."""
        return True

    @abstractmethod
    def decision(self, seat: int) -> Decision: ...

    @abstractmethod
    def play(self, seat: int, move: Move, time: float) -> None: ...

    def tick(self, time: float) -> None:  # noqa: B027 - only games with a clock need it
        """Let time pass with no move."""

    @abstractmethod
    def earned(self, seat: int) -> float:
        """The game's own reward so far, for learners that practise."""

    @abstractmethod
    def score(self, seat: int) -> float:
        """Higher is better."""

    @abstractmethod
    def won(self, seat: int) -> bool | None:
        """None while undecided, and for a draw or a game cut short."""

    @abstractmethod
    def summary(self, seat: int) -> dict[str, str]:
        """A few figures for the results screen by their labels, the main one first."""

    def best(self) -> Best | None:
        """The first seat's result, once the game is over, if it can be a personal best."""
        return None

    def changes_from(self, earlier: "World") -> Any:
        """A snapshot of this fresh world with the edits made to the game before it, if any."""
        return None

    @abstractmethod
    def snapshot(self) -> Any:
        """All that play has changed, as JSON values."""

    @abstractmethod
    def restore(self, snapshot: Any) -> None: ...
