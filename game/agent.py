"""An agent: a policy with a name. It is built in, taught, or cloned from a player."""

import zlib
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from game import catalog
from game.definition import Bot, Game
from learners import methods
from learners.learner import Learner
from learners.policy import Policy

Kind = Literal["bot", "taught", "clone"]


class Origin(msgspec.Struct, omit_defaults=True):
    """Where an agent's learning came from, so that it can go on from there."""

    picks: dict[str, Any] = {}
    """The game's knobs when it was last taught."""
    rules: str | None = None
    """What to test it on, if not the game's standard test."""
    curve: list[tuple[int, float]] = []
    """Its mean test score after so many moves of teaching."""
    refresh: bool = False
    """Whether it is a clone that learns again after each of its owner's games."""
    since: float | None = None
    until: float | None = None
    """A clone learns from the games begun between these Unix times."""


class Version(msgspec.Struct):
    """What a learner knew at one moment: data only."""

    method: str
    settings: dict[str, Any]
    state: dict[str, Any]
    moves: int = 0
    presses: int = 0

    def learner(self, game: Game) -> Learner:
        learner = methods.method(self.method)(game.traits, **self.settings)
        learner.load(self.state)
        return learner


@dataclass
class Entry:
    """An agent as the roster lists it."""

    id: int
    name: str
    game: str
    kind: Kind
    player_id: int | None = None
    origin: Origin = field(default_factory=Origin)
    method: str = ""
    moves: int = 0
    presses: int = 0


@dataclass
class Agent:
    entry: Entry
    policy: Policy

    @property
    def learner(self) -> Learner:
        assert isinstance(self.policy, Learner), "built-in bots do not learn"
        return self.policy

    def version(self) -> Version:
        entry, learner = self.entry, self.learner
        entry.method = methods.name_of(learner)
        return Version(
            entry.method, {**learner.settings}, learner.dump(), entry.moves, entry.presses
        )


def bot_entries(game: Game) -> list[Entry]:
    """Their ids come from their names, and are below any other agent's."""
    names = (f"{game.name}/{bot}" for bot in game.bots)
    return [Entry(zlib.crc32(name.encode()), name, game.name, "bot") for name in names]


def sparring_id(game: Game) -> int:
    return bot_entries(game)[list(game.bots).index(game.sparring)].id


def built_in(name: str) -> Agent | None:
    game_name, _, bot = name.strip().lower().partition("/")
    if game_name not in catalog.GAMES or bot not in (game := catalog.game(game_name)).bots:
        return None
    return Agent(bot_entries(game)[list(game.bots).index(bot)], game.bots[bot].policy())


def title(entry: Entry) -> str:
    return screen_name(entry.name)


def screen_name(name: str) -> str:
    """A built-in bot's title; any other name as it is."""
    return bot.title if (bot := _bot_called(name)) else name


def _bot_called(name: str) -> Bot | None:
    game_name, _, bot = name.partition("/")
    return catalog.game(game_name).bots.get(bot) if game_name in catalog.GAMES else None


def about(entry: Entry) -> str:
    """A sentence on where an agent's play comes from."""
    if entry.kind == "bot":
        return catalog.game(entry.game).bots[entry.name.partition("/")[2]].summary
    if entry.kind == "clone":
        return f"A clone, learned from {entry.moves:,} moves."
    return f"Taught with {entry.presses:,} presses on {entry.moves:,} moves."
