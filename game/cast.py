"""The agents that a lineup calls for, fetched from the roster."""

from dataclasses import dataclass, field, replace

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
class Unfinished:
    """A logged game, brought back to where it stopped."""

    listing: games.Listing
    record: Record
    world: World
    presses: int


@dataclass
class Cast:
    """Any mode can turn into Teach or Watch, so there is always a pupil and one to watch."""

    pupil: Agent
    watched: Agent
    rivals: list[Agent | None]
    """None for a guest."""
    bests: dict[str, Best] = field(default_factory=dict)
    lesson_scores: dict[str, list[float]] = field(default_factory=dict)
    unfinished: Unfinished | None = None


def gather(
    db: Database, lineup: Lineup, player_id: int, resume: games.Listing | None = None
) -> Cast:
    game, roster = catalog.game(lineup.game), agents.roster(db)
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
        _unfinished(db, game, resume) if resume else None,
    )


def _new_pupil(game: Game, lineup: Lineup, player_id: int, taken: list[str]) -> Agent:
    entry = Entry(new_id(), names.for_new_agent(taken), game.name, "taught", player_id)
    offered = methods.offered(methods.TEACHING, game.traits)
    method = lineup.method if lineup.method in offered else offered[0]
    return Agent(entry, methods.method(method)(game.traits))


def _unfinished(db: Database, game: Game, listing: games.Listing) -> Unfinished:
    record = games.record(db, listing)
    world = game.start(record.setup, record.seed)
    for _ in replay(record, world):
        pass
    return Unfinished(replace(listing), record, world, games.press_count(db, listing.id))
