"""Logged games, with their choices and presses."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from game import catalog
from game.record import Choice, Press, Record
from game.refusal import Refusal
from game.store.database import Database, to_json

CLONED_MOVES = 60_000  # older play would add time and memory to a clone, and no likeness


@dataclass
class Listing:
    """A row of `games`, without what only a replay needs."""

    id: int
    player_id: int
    game: str
    mode: str
    title: str
    started: float
    seconds: float = 0.0
    moves: int = 0
    own_moves: int = 0
    finished: bool = False
    score: float | None = None
    won: bool | None = None
    lineup: str | None = None
    """JSON: who sat where, so that the game can be resumed."""

    @property
    def resumable(self) -> bool:
        return bool(self.lineup and self.moves and not self.finished)


class ChoiceRow(NamedTuple):
    game_id: int
    number: int
    seat: int
    player_id: int | None
    agent_id: int | None
    shown: float
    landed: float
    move: str
    snapshot: str | None


class PressRow(NamedTuple):
    game_id: int
    number: int
    player_id: int
    agent_id: int | None
    time: float
    value: float
    back: int | None = None
    advice: str | None = None
    undone: bool = False


class RivalRow(NamedTuple):
    game_id: int
    seat: int
    agent_id: int | None
    skill: float | None
    score: float
    won: bool | None


_LISTING = ", ".join(Listing.__dataclass_fields__)


def add(db: Database, listing: Listing, record: Record, fingerprint: bytes | None = None) -> None:
    """Store a game's own row. Its choices follow separately, as they are made."""
    row = vars(listing) | {
        "rules_version": catalog.game(listing.game).rules_version,
        "seed": record.seed,
        "setup": to_json(record.setup),
        "timed": record.timed,
        "fingerprint": fingerprint,
    }
    db.execute(f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def update(db: Database, listing: Listing) -> None:
    changes = ", ".join(f"{name} = :{name}" for name in vars(listing) if name != "id")
    db.execute(f"UPDATE games SET {changes} WHERE id = :id", vars(listing))


def add_choices(db: Database, rows: list[ChoiceRow]) -> None:
    db.conn.executemany("INSERT INTO choices VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def put_press(db: Database, row: PressRow) -> None:
    db.execute("INSERT OR REPLACE INTO presses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def add_rival(db: Database, row: RivalRow) -> None:
    db.execute("INSERT OR REPLACE INTO rivals VALUES (?, ?, ?, ?, ?, ?)", row)


def press_count(db: Database, game_id: int) -> int:
    return db.execute("SELECT count(*) FROM presses WHERE game_id = ?", [game_id]).fetchone()[0]


def listings(db: Database, player_id: int, game: str, most: int = -1) -> list[Listing]:
    """A player's games, the newest first."""
    query = f"SELECT {_LISTING} FROM games WHERE player_id = ? AND game = ? ORDER BY id DESC"
    return [_listing(row) for row in db.execute(f"{query} LIMIT ?", [player_id, game, most])]


def latest(db: Database, listing: Listing) -> Listing:
    """As it is stored now. Another window may have played on since it was listed."""
    row = db.execute(f"SELECT {_LISTING} FROM games WHERE id = ?", [listing.id]).fetchone()
    return _listing(row) if row else listing


def lesson_scores(db: Database, player_id: int, game: str, agent_id: int) -> dict[str, list[float]]:
    """How an agent did in each game that it finished while this player taught it, by title."""
    query = """SELECT title, score FROM games WHERE player_id = ? AND game = ? AND mode = 'teach'
               AND finished AND json_extract(lineup, '$.agent') = ? ORDER BY id"""
    scores: dict[str, list[float]] = {}
    for title, score in db.execute(query, [player_id, game, agent_id]):
        scores.setdefault(title, []).append(score or 0)
    return scores


def own_move_count(db: Database, player_id: int, game: str) -> int:
    query = "SELECT total(own_moves) FROM games WHERE player_id = ? AND game = ?"
    return int(db.execute(query, [player_id, game]).fetchone()[0])


def own_play(
    db: Database,
    player_id: int,
    game: str,
    since: float | None = None,
    until: float | None = None,
    enough: float = CLONED_MOVES,
) -> Iterator[Record]:
    """The latest games in which a player made moves, until they hold `enough`; oldest first."""
    chosen = []
    for listing in listings(db, player_id, game):
        if (
            enough > 0
            and listing.own_moves
            and (since or 0) <= listing.started < (until or math.inf)
        ):
            chosen.append(listing)
            enough -= listing.own_moves
    return (record(db, listing) for listing in reversed(chosen))


def record(db: Database, listing: Listing) -> Record:
    game = catalog.game(listing.game)
    query = "SELECT setup, seed, timed, rules_version FROM games WHERE id = ?"
    setup, seed, timed, rules_version = db.execute(query, [listing.id]).fetchone()
    if rules_version > game.rules_version:
        raise Refusal("that game was played under newer rules; update Understudy to open it")
    decode, decode_move = msgspec.json.decode, msgspec.json.Decoder(game.move_type).decode
    choices = [
        Choice(seat, decode_move(move), shown, landed, bool(own), snapshot and decode(snapshot))
        for seat, move, shown, landed, own, snapshot in db.execute(
            """SELECT seat, move, shown, landed, player_id IS ?, snapshot
               FROM choices WHERE game_id = ? ORDER BY number""",
            [listing.player_id, listing.id],
        )
    ]
    query = "SELECT time, value, back FROM presses WHERE game_id = ? AND value AND NOT undone"
    presses = [Press(*row) for row in db.execute(f"{query} ORDER BY number", [listing.id])]
    return Record(decode(setup), seed, choices, presses, listing.seconds, listing.won, bool(timed))


def fingerprint(db: Database, game_id: int) -> bytes | None:
    """What an import noted of a game's lines; None for a game played here."""
    return db.execute("SELECT fingerprint FROM games WHERE id = ?", [game_id]).fetchone()[0]


def players_in(db: Database, game_id: int) -> dict[int, str]:
    """The name of whoever made each seat's last move; a guest has no entry."""
    rows = db.execute(
        """SELECT seat, coalesce(p.name, a.name), max(number)
           FROM choices c LEFT JOIN players p ON p.id = c.player_id
                          LEFT JOIN agents a ON a.id = c.agent_id
           WHERE game_id = ? GROUP BY seat""",
        [game_id],
    )
    return {seat: name for seat, name, _ in rows if name}


def _listing(row: Any) -> Listing:
    listing = Listing(*row)
    listing.finished = bool(listing.finished)
    listing.won = None if listing.won is None else bool(listing.won)
    return listing
