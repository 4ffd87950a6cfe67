"""What a game must say about itself. Everything outside its folder knows it only by this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from game.record import Record, Setup
from game.refusal import Refusal
from game.world import World
from learners.decision import Decision, Move, Traits
from learners.knob import Knob
from learners.policy import Policy

T = TypeVar("T")
Line = dict[str, Any]  # one line of a JSON Lines log


def parsed(line: Line, shape: type[T]) -> T:
    """Takes 4.0 and "4" for 4, as data frames and spreadsheets write them."""
    return msgspec.convert(line, shape, strict=False)


class Route(NamedTuple):
    course: str
    """Equal for runs on the same ground."""
    cells: frozenset[tuple[int, int]]


@dataclass(frozen=True)
class Bot:
    title: str
    summary: str
    policy: Callable[[], Policy]
    compiled: bool = True
    """Whether it calls a kernel. One that does not can play before anything is compiled."""


class Logs:
    """A game's shared log formats. By default its games can be exported, and nothing is read.

    A bad line raises `Refusal` or msgspec's `ValidationError` with the cause. The caller adds the
    file and the number of the line that was taken last, so take lines one at a time.
    """

    def recognises(self, line: Line) -> bool:
        """Whether a line of a play log or a reward log is meant for this game."""
        return False

    def read(self, lines: Iterator[Line]) -> Iterator[Record]:
        """The games in a play log."""
        raise Refusal("this game has no log format")

    def write(self, record: Record) -> list[Line]:
        """The player's own play in a game. The caller adds `game` and `won`."""
        moves = [choice.move for choice in record.choices]
        return [{"setup": record.setup, "seed": record.seed, "moves": moves}]

    def question(self, line: Line) -> Decision:
        """The decision that a line of `ask` poses."""
        raise Refusal("this game has no format for a position")

    def answer(self, move: Move | None) -> Line:
        return {"move": move}

    def lesson_move(self, line: Line, level: str | None) -> tuple[Decision, Move]:
        """The decision and move on a line of a reward log. The caller reads times and presses."""
        raise Refusal("this game has no reward log format")


class Game(ABC):
    name: str
    title: str
    tagline: str
    rules_version: int
    """Stored with each game. Raise it when logged moves would replay differently."""
    traits: Traits
    move_type: Any
    """What msgspec decodes a logged move to."""
    logs = Logs()
    bots: Mapping[str, Bot]
    """Weakest first; the last is the expert."""
    sparring: str
    """The bot that fills a seat when nobody is named for it."""
    score_unit: str
    """What `World.score` counts in a test, such as "lines"."""
    teaching_pace: float
    """Seconds a move, slow enough for a person to judge."""
    first_to: int
    """Rounds that win a contest between several seats."""
    seats = range(1, 2)
    """How many can take part in Play, Teach and Watch."""
    challenge_seats = range(2, 3)
    most_people = 1
    ignored_by_clones: tuple[str, ...] = ()
    """The keys of the knobs that matter only against other agents."""
    bonuses: Sequence[float] = ()
    """What a study's second scoring adds for a move that earns 0, 1, 2... at once."""
    practice_rules: str | None = None
    """Where mistakes show soonest, if not in the standard test."""

    @abstractmethod
    def knobs(self, mode: str) -> Sequence[Knob]:
        """What a player picks before "play", "teach", "watch" or "challenge"."""

    @abstractmethod
    def setup(self, picks: Mapping[str, Any], seats: int, seed: int) -> Setup:
        """The setup for a mode's picked knobs. It stands alone: it names no file."""

    @abstractmethod
    def trial(self, rules: str | None, seats: int, seed: int, limit: int | None = None) -> Setup:
        """The setup for a test game under named rules, ending at a score of `limit`.

        With no name, the game's standard test, which always ends.
        """

    @abstractmethod
    def start(self, setup: Setup, seed: int) -> World: ...

    @abstractmethod
    def describe(self, setup: Setup) -> str:
        """A few words for a list of games, such as the name of the rules or the level."""

    def unit(self, setup: Setup) -> str:
        """What `World.score` counts in this setup."""
        return self.score_unit

    def next_picks(self, picks: Mapping[str, Any], world: World) -> Mapping[str, Any] | None:
        """What a person moves on to after this game, such as the next level."""
        return None

    def test_rules(self, picks: Mapping[str, Any]) -> str | None:
        """What to test an agent on that was taught with these picks, if not the standard test."""
        return None

    def route(self, record: Record) -> Route | None:
        """The way that the player went, in a game where routes can be compared."""
        return None

    def play_alone(
        self, policy: Policy, setup: Setup, seed: int, gains: np.ndarray | None = None
    ) -> tuple[float, int] | None:
        """Score and move count of a whole game in one kernel, where that is possible.

        In a game with `bonuses`, `gains` is told how many moves earned 0, 1, 2... at once.
        """
        return None

    def warm_up(self) -> None:
        """Call each of the game's kernels once, so that they are compiled before play."""
        decision = self.start(self.trial(None, self.seats[0], 0), 0).decision(0)
        for name in self.traits.features:
            decision.features(name)
        for bot in self.bots.values():
            bot.policy().scores(decision)
