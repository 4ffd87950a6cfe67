"""Making agents out of logs, for the commands and the window alike."""

from pathlib import Path

from game import catalog
from game.agent import Agent, Entry, Origin
from game.cloning.fitting import clone
from game.definition import Game
from game.jsonl import Lines
from game.refusal import Refusal
from game.reward_log import lesson_events
from game.store import agents, games
from game.store.database import Database, new_id, transaction
from game.store.players import Player
from learners import methods
from learners.events import Moved, Rewarded
from learners.learner import Progress, unwatched


def teach_from_log(
    db: Database,
    log: Path,
    name: str,
    method: str | None = None,
    first: int | None = None,
    level: str | None = None,
    progress: Progress = unwatched,
) -> Entry:
    lines = Lines.of_file(log)
    game = lines.game()
    learner = methods.method(chosen_method(method, methods.TEACHING, game))(game.traits)
    if not learner.takes_presses:
        raise Refusal(f"{method} does not learn from presses, which are all that a log holds")
    game.trial(level, game.seats[0], 0)  # refuses a level that it could not be tested on
    entry = agents.claim(db, Entry(new_id(), name, game.name, "taught", None, Origin(rules=level)))
    for event in lesson_events(game, lines, level, first, progress):
        learner.observe(event)
        entry.moves += isinstance(event, Moved)
        entry.presses += isinstance(event, Rewarded)
    agents.save_beside(db, entry, Agent(entry, learner).version(), "Taught from a log")
    return entry


def clone_player(
    db: Database,
    player_id: int,
    game: Game,
    name: str,
    method: str | None = None,
    progress: Progress = unwatched,
    origin: Origin | None = None,
) -> Entry:
    origin = origin or Origin()
    method = chosen_method(method, methods.CLONING, game)
    entry = agents.claim(db, Entry(new_id(), name, game.name, "clone", player_id, origin))
    records = list(games.own_play(db, player_id, game.name, origin.since, origin.until))
    entry.moves = sum(choice.own for record in records for choice in record.choices)
    version = Agent(entry, clone(game, records, method, progress)).version()
    with transaction(db):
        if (old := agents.find(db, entry.name)) and old.player_id != player_id:
            # Two players never share an agent, so that deleting one takes all of their play.
            agents.rename(db, old.id, agents.unused_name(db, old.name))
            entry.id = new_id()
        if origin.refresh:
            agents.save(db, entry, version)
        else:
            agents.save_beside(db, entry, version, "Cloned")
    return entry


def play_needed(game: Game, own_moves: int) -> int:
    """How many more moves a player must make before they can be cloned."""
    default = methods.method(chosen_method(None, methods.CLONING, game))
    return max(getattr(default, "fewest_examples", 0) - own_moves, 0)


def own_clone(roster: list[Entry], player_id: int, game_name: str) -> Entry | None:
    """The clone that follows a player's play."""
    own = (
        e for e in roster if (e.player_id, e.game, e.origin.refresh) == (player_id, game_name, True)
    )
    return next(own, None)


def update_own_clone(
    db: Database, player: Player, game_name: str, progress: Progress = unwatched
) -> Entry:
    old = own_clone(agents.roster(db), player.id, game_name)
    name = old.name if old else _clone_name(db, player, catalog.game(game_name))
    origin = old.origin if old else Origin(refresh=True)
    method = old.method if old else None
    return clone_player(db, player.id, catalog.game(game_name), name, method, progress, origin)


def _clone_name(db: Database, player: Player, game: Game) -> str:
    """It names the game once the plain name has gone to their clone in another."""
    owner = f"{player.name[:36]}’s"
    which = f" {game.title}" if agents.find(db, f"{owner} clone") else ""
    return agents.unused_name(db, f"{owner}{which} clone")


def chosen_method(name: str | None, listed: dict[str, str], game: Game) -> str:
    offered = methods.offered(listed, game.traits)
    if name is not None and name.lower() not in offered:
        raise Refusal(f"{game.name} has no method called {name!r}; it has {', '.join(offered)}")
    return offered[0] if name is None else name.lower()
