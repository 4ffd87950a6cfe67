"""Leagues: members, entries, confirmed scores, stars and notifications.

A league is known by its folder's path, or is LOCAL. A member is known by a public key.
"""

import time
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import NamedTuple

import msgspec

from game.store.database import Database, to_json, transaction

LOCAL = ""  # the profiles on this computer


@dataclass
class Member:
    player_id: int
    member: str
    secret: bytes
    league: str = LOCAL
    """The one that the player is shown, and told about."""
    boards: bool = True
    """Whether the player may see leaderboards."""
    notices: bool = True
    desktop: bool = False
    enters_lessons: bool = False
    """Whether every agent that the player teaches is entered without asking."""


@dataclass
class Contender:
    """A row of `league_entries`, without its card."""

    league: str
    member: str
    game: str
    player: str
    agent: str
    digest: str
    entered: int
    """Microseconds on its owner's clock. It rises with each entry."""
    day: int | None = None
    claimed: float | None = None
    """The score that its owner's computer found on `day`."""
    agent_id: int | None = None
    shared: bool = True
    """False for an agent that has been taught here, but not entered."""


class Score(NamedTuple):
    score: float
    fault: str = ""


class SeenFile(NamedTuple):
    stamp: str
    fault: str


class Notice(NamedTuple):
    id: int
    game: str
    time: float
    rival: str
    gained: bool
    text: str
    opened: float | None = None


class Look(NamedTuple):
    time: float
    game: str
    board: str


def member(db: Database, player_id: int) -> Member | None:
    row = db.execute("SELECT * FROM league_members WHERE player_id = ?", [player_id]).fetchone()
    return Member(*row[:4], *map(bool, row[4:])) if row else None


def put_member(db: Database, member: Member) -> None:
    query = "INSERT OR REPLACE INTO league_members VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    db.execute(query, astuple(member))


def folders(db: Database, player_id: int) -> dict[str, str]:
    """The folders that a player has joined, each with what is wrong with it, if anything."""
    query = "SELECT league, trouble FROM league_folders WHERE player_id = ? ORDER BY rowid"
    return dict(db.execute(query, [player_id]).fetchall())


def add_folder(db: Database, player_id: int, league: str) -> None:
    db.execute("INSERT OR IGNORE INTO league_folders VALUES (?, ?, '')", [player_id, league])


def note_trouble(db: Database, player_id: int, league: str, trouble: str) -> None:
    query = "UPDATE league_folders SET trouble = ? WHERE player_id = ? AND league = ?"
    db.execute(query, [trouble, player_id, league])


def drop_folder(db: Database, player_id: int, league: str) -> None:
    """What was read from it goes too, once nobody here belongs to it."""
    with transaction(db):
        for table in ("league_folders", "league_standings"):
            query = f"DELETE FROM {table} WHERE player_id = ? AND league = ?"
            db.execute(query, [player_id, league])
        if not members_here(db, league):
            drop_readings(db, league)


def drop_readings(db: Database, league: str) -> None:
    for table in ("league_entries", "league_files"):
        db.execute(f"DELETE FROM {table} WHERE league = ?", [league])


def members_here(db: Database, league: str) -> set[str]:
    """The profiles on this computer that have joined a folder."""
    query = "SELECT member FROM league_members JOIN league_folders f USING (player_id)"
    return {member for (member,) in db.execute(f"{query} WHERE f.league = ?", [league])}


def files(db: Database, league: str) -> dict[str, SeenFile]:
    query = "SELECT name, stamp, fault FROM league_files WHERE league = ? ORDER BY name"
    return {name: SeenFile(*seen) for name, *seen in db.execute(query, [league])}


def put_file(db: Database, league: str, name: str, seen: SeenFile) -> None:
    db.execute("INSERT OR REPLACE INTO league_files VALUES (?, ?, ?, ?)", [league, name, *seen])


def drop_file(db: Database, league: str, name: str) -> None:
    db.execute("DELETE FROM league_files WHERE league = ? AND name = ?", [league, name])


_CONTENDERS = """
SELECT e.league, member, game, coalesce(p.name, player), agent, digest, entered, day, claimed,
       agent_id, shared
FROM league_entries e LEFT JOIN league_members m USING (member)
                      LEFT JOIN players p ON p.id = m.player_id
WHERE e.league = ? AND game = ?
"""
_ONE = "WHERE league = ? AND game = ? AND member = ?"


def contenders(db: Database, league: str, game: str) -> list[Contender]:
    return [Contender(*row) for row in db.execute(_CONTENDERS, [league, game])]


def contender(db: Database, league: str, game: str, member: str) -> Contender | None:
    row = db.execute(f"{_CONTENDERS} AND member = ?", [league, game, member]).fetchone()
    return Contender(*row) if row else None


def card(db: Database, entry: Contender) -> bytes | None:
    """None if the entry has since been replaced."""
    query = f"SELECT card FROM league_entries {_ONE} AND digest = ?"
    row = db.execute(query, [entry.league, entry.game, entry.member, entry.digest]).fetchone()
    return row[0] if row else None


def put_contender(db: Database, entry: Contender, card: bytes) -> None:
    query = f"INSERT OR REPLACE INTO league_entries VALUES ({'?, ' * 11}?)"
    db.execute(query, [*astuple(entry), card])


def drop_contender(db: Database, league: str, game: str, member: str) -> None:
    db.execute(f"DELETE FROM league_entries {_ONE}", [league, game, member])


def scores(db: Database, course: str, day: int) -> dict[str, Score]:
    """By digest."""
    query = "SELECT digest, score, fault FROM league_scores WHERE course = ? AND day = ?"
    return {digest: Score(*score) for digest, *score in db.execute(query, [course, day])}


def put_score(db: Database, course: str, day: int, digest: str, score: Score) -> None:
    query = "INSERT OR REPLACE INTO league_scores VALUES (?, ?, ?, ?, ?)"
    db.execute(query, [course, day, digest, *score])


def put_claim(db: Database, entry: Contender, day: int, score: float) -> None:
    query = f"UPDATE league_entries SET day = ?, claimed = ? {_ONE} AND digest = ?"
    db.execute(query, [day, score, entry.league, entry.game, entry.member, entry.digest])


def drop_scores_before(db: Database, day: int) -> None:
    db.execute("DELETE FROM league_scores WHERE day < ?", [day])


def stars(db: Database, player_id: int) -> set[str]:
    query = "SELECT member FROM league_stars WHERE player_id = ?"
    return {member for (member,) in db.execute(query, [player_id])}


def star(db: Database, player_id: int, member: str, on: bool) -> None:
    if on:
        db.execute("INSERT OR IGNORE INTO league_stars VALUES (?, ?)", [player_id, member])
    else:
        query = "DELETE FROM league_stars WHERE player_id = ? AND member = ?"
        db.execute(query, [player_id, member])


def sides(db: Database, player_id: int, league: str, game: str) -> dict[str, int] | None:
    """Whether each rival was last seen ahead (1), level (0) or behind (-1)."""
    query = "SELECT sides FROM league_standings WHERE player_id = ? AND league = ? AND game = ?"
    row = db.execute(query, [player_id, league, game]).fetchone()
    return msgspec.json.decode(row[0]) if row else None


def put_sides(db: Database, player_id: int, league: str, game: str, sides: dict[str, int]) -> None:
    query = "INSERT OR REPLACE INTO league_standings VALUES (?, ?, ?, ?)"
    db.execute(query, [player_id, league, game, to_json(sides)])


_NOTICES = f"SELECT {', '.join(Notice._fields)} FROM league_notices WHERE player_id = ?"


def notices(db: Database, player_id: int) -> list[Notice]:
    """The newest first."""
    return [Notice(*row) for row in db.execute(f"{_NOTICES} ORDER BY id DESC", [player_id])]


def add_notice(db: Database, player_id: int, notice: Notice) -> None:
    query = "INSERT INTO league_notices VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)"
    db.execute(query, [notice.id, player_id, *notice[1:]])


def take_undelivered(db: Database, player_id: int) -> list[Notice]:
    """Each notice is handed out once, even with two copies of the program running."""
    with transaction(db):
        rows = db.execute(f"{_NOTICES} AND NOT delivered ORDER BY id", [player_id]).fetchall()
        query = "UPDATE league_notices SET delivered = 1 WHERE player_id = ? AND NOT delivered"
        db.execute(query, [player_id])
    return [Notice(*row) for row in rows]


def open_notices(db: Database, ids: Iterable[int]) -> None:
    query = "UPDATE league_notices SET opened = ?, delivered = 1 WHERE id = ? AND opened IS NULL"
    with transaction(db):
        db.conn.executemany(query, [(time.time(), number) for number in ids])


def log_look(db: Database, player_id: int, game: str, board: str) -> None:
    query = "INSERT INTO league_looks VALUES (?, ?, ?, ?)"
    db.execute(query, [player_id, time.time(), game, board])


def looks(db: Database, player_id: int) -> list[Look]:
    query = "SELECT time, game, board FROM league_looks WHERE player_id = ? ORDER BY rowid"
    return [Look(*row) for row in db.execute(query, [player_id])]


def presses_by_trainer(db: Database, agent_id: int, game: str) -> dict[int, int]:
    query = """SELECT player_id, count(*) FROM presses WHERE agent_id = ? AND value AND NOT undone
               AND game_id IN (SELECT id FROM games WHERE game = ?) GROUP BY player_id"""
    return dict(db.execute(query, [agent_id, game]).fetchall())


def leave_unfinished(db: Database, game_id: int, player_id: int, game: str) -> None:
    query = "INSERT OR IGNORE INTO league_unfinished VALUES (?, ?, ?)"
    db.execute(query, [game_id, player_id, game])


def unfinished(db: Database, player_id: int) -> dict[int, str]:
    query = "SELECT game_id, game FROM league_unfinished WHERE player_id = ?"
    return dict(db.execute(query, [player_id]).fetchall())


def take_unfinished(db: Database, game_id: int) -> bool:
    return db.execute("DELETE FROM league_unfinished WHERE game_id = ?", [game_id]).rowcount > 0


def forget(db: Database, player_id: int) -> None:
    """Delete all that the leagues hold of a player on this computer."""
    with transaction(db):
        for league in folders(db, player_id):
            drop_folder(db, player_id, league)
        own = "(SELECT member FROM league_members WHERE player_id = ?)"
        for table in ("entries", "stars"):
            db.execute(f"DELETE FROM league_{table} WHERE member IN {own}", [player_id])
        for table in ("members", "stars", "standings", "notices", "looks", "unfinished"):
            db.execute(f"DELETE FROM league_{table} WHERE player_id = ?", [player_id])
