"""The agents that a lineup calls for, fetched from the roster."""

import secrets
from dataclasses import dataclass

from game import catalog, names
from game.agent import Agent, Entry, bot_entries
from game.definition import Game
from game.modes import GUEST, Lineup
from game.record import Record, replay
from game.refusal import Refusal
from game.store import agents, games, players
from game.store.database import Database, new_id
from game.world import Best, World
from learners import methods


@dataclass
class Opening:
    """A game that is ready to be played. Making one can take longer than a frame."""

    record: Record
    world: World
    listing: games.Listing | None = None
    """Set if it is a logged game, brought back to where it stopped."""
    presses: int = 0


def deal(lineup: Lineup) -> Opening:
    game, seed = catalog.game(lineup.game), secrets.randbits(48)
    record = Record(game.setup(lineup.picks, 1 + len(lineup.rivals), seed), seed)
    return Opening(record, game.start(record.setup, seed))


@dataclass
class Cast:
    """Any mode can turn into Teach or Watch, so there is always a pupil and one to watch."""

    pupil: Agent
    watched: Agent
    rivals: list[Agent | None]
    """None for a guest."""
    bests: dict[str, Best]
    lesson_scores: dict[str, list[float]]
    opening: Opening


def gather(
    db: Database, lineup: Lineup, player_id: int, resume: games.Listing | None = None
) -> Cast:
    game, roster = catalog.game(lineup.game), agents.roster(db, player_id)
    entries = {entry.id: entry for entry in [*roster, *bot_entries(game)]}

    def load(agent_id: int) -> Agent:
        if agent_id not in entries:
            raise Refusal("one of that game's agents has been deleted")
        return agents.load(db, entries[agent_id])

    chosen = None if lineup.agent is None else load(lineup.agent)
    own = [e for e in roster if (e.game, e.kind, e.player_id) == (game.name, "taught", player_id)]
    if chosen and chosen.entry.kind == "taught":
        pupil = chosen
    elif own and lineup.mode != "teach":
        pupil = load(own[0].id)
    else:
        pupil = _new_pupil(game, lineup, player_id, [entry.name for entry in roster])
    if lineup.teacher is not None and pupil.learner.takes_advice:
        pupil.learner.teacher = load(lineup.teacher).policy
    taught = pupil.entry.moves or lineup.mode == "teach"
    watched = pupil if taught else load(bot_entries(game)[-1].id)
    return Cast(
        pupil,
        chosen if chosen and lineup.mode == "watch" else watched,
        [None if rival == GUEST else load(rival) for rival in lineup.rivals],
        players.bests(db, player_id, game.name),
        games.lesson_scores(db, player_id, game.name, pupil.entry.id),
        _resumed(db, game, games.latest(db, resume)) if resume else deal(lineup),
    )


def _new_pupil(game: Game, lineup: Lineup, player_id: int, taken: list[str]) -> Agent:
    entry = Entry(new_id(), names.for_new_agent(taken), game.name, "taught", player_id)
    offered = methods.offered(methods.TEACHING, game.traits)
    method = lineup.method if lineup.method in offered else offered[0]
    return Agent(entry, methods.method(method)(game.traits))


def _resumed(db: Database, game: Game, listing: games.Listing) -> Opening:
    if listing.finished:
        raise Refusal("that game has ended meanwhile")
    record = games.record(db, listing)
    world = game.start(record.setup, record.seed)
    for _ in replay(record, world):
        pass
    return Opening(record, world, listing, games.press_count(db, listing.id))
