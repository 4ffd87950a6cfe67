"""All that the database holds about a player: reading it out, and removing it for good."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from game.store import league
from game.store.database import Database, transaction
from game.store.schema import migrations

NOBODY = "Someone"

_AGENTS = "(SELECT id FROM agents WHERE player_id = :player)"
_GAMES = "(SELECT id FROM games WHERE player_id = :player)"
_MEMBER = "(SELECT member FROM league_members WHERE player_id = :player)"
_OWN = "player_id = :player"

# Each table that holds anything of a player, and which of its rows are theirs.
ROWS = {
    "players": "id = :player",
    "games": _OWN,
    "choices": f"game_id IN {_GAMES}",
    "presses": _OWN,
    "rivals": f"game_id IN {_GAMES}",
    "bests": _OWN,
    "agents": _OWN,
    "agent_versions": f"agent_id IN {_AGENTS}",
    "league_members": _OWN,
    "league_folders": _OWN,
    "league_entries": f"member IN {_MEMBER}",
    "league_stars": _OWN,
    "league_standings": _OWN,
    "league_notices": _OWN,
    "league_looks": _OWN,
    "league_unfinished": _OWN,
    "participants": _OWN,
    "study_lines": _OWN,
}
_WITHHELD = {"secret"}  # whoever has it can sign league entries as the player


def rows(db: Database, table: str, player_id: int) -> Iterator[dict[str, Any]]:
    for row in db.query(f"SELECT * FROM {table} WHERE {ROWS[table]}", {"player": player_id}):
        yield {column: value for column, value in row.items() if column not in _WITHHELD}


def counts(db: Database, player_id: int) -> dict[str, int]:
    wanted = {"games": "1", "presses": "1", "agents": "NOT deleted"}
    return {
        table: db.execute(
            f"SELECT count(*) FROM {table} WHERE {ROWS[table]} AND {only}", {"player": player_id}
        ).fetchone()[0]
        for table, only in wanted.items()
    }


def borrowers(db: Database, player_id: int) -> list[str]:
    """Other players here whose league entry is a copy of one of this player's agents."""
    query = f"""SELECT DISTINCT name FROM league_entries JOIN league_members USING (member)
                JOIN players ON id = player_id WHERE agent_id IN {_AGENTS} AND id != :player"""
    return [name for (name,) in db.execute(query, {"player": player_id})]


def erase(db: Database, player_id: int) -> None:
    """With the profiles under which they take part in studies."""
    with transaction(db):
        query = "SELECT player_id FROM participants WHERE owner_id = ?"
        for (participant,) in db.execute(query, [player_id]).fetchall():
            erase(db, participant)
        leave_others_lists(db, player_id)
        league.forget(db, player_id)
        for statement in (
            f"DELETE FROM presses WHERE game_id IN {_GAMES}",
            # A turn taken in someone else's lesson is part of that game, so it only loses its name.
            f"UPDATE presses SET player_id = NULL WHERE {_OWN}",
            f"DELETE FROM agent_versions WHERE agent_id IN {_AGENTS}",
            # Other players' games may have had these agents in a seat.
            f"""UPDATE agents SET name = 'A deleted agent', folded_name = NULL, origin = '{{}}',
                deleted = 1, player_id = NULL WHERE {_OWN}""",
            *(f"DELETE FROM {table} WHERE {ROWS[table]}" for table in reversed(ROWS)),
        ):
            db.execute(statement, {"player": player_id})


def compact(db: Database) -> bool:
    """Rewrite the file without its free pages. False if another program's reading prevents it."""
    db.execute("VACUUM")
    return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def erase_from_copy(path: Path, player_id: int) -> None:
    with closing(Database(sqlite3.connect(path), execute_plugins=False)) as db:
        migrations.apply(db)
        erase(db, player_id)
        compact(db)


def leave_others_lists(db: Database, player_id: int) -> None:
    """What other players' leagues remember of this one."""
    own = {"player": player_id, "nobody": NOBODY}
    name = "(SELECT name FROM players WHERE id = :player)"
    for statement in (
        f"""UPDATE league_notices SET rival = :nobody, text = CASE WHEN gained
                THEN 'You passed ' || lower(:nobody) || substr(text, 12 + length(rival))
                ELSE :nobody || substr(text, 1 + length(rival)) END
            WHERE rival = {name}""",
        f"""UPDATE league_standings SET sides = json_remove(sides, '$."' || {_MEMBER} || '"')
            WHERE instr(sides, {_MEMBER})""",
        f"""DELETE FROM league_files WHERE instr(name, substr({_MEMBER}, 1, 24))
            OR instr(fault, 'copy of ' || {name} || '''s entry')""",
        f"""DELETE FROM league_scores WHERE digest IN (
                SELECT digest FROM league_entries WHERE member IN {_MEMBER}
                EXCEPT SELECT digest FROM league_entries WHERE member NOT IN {_MEMBER})""",
    ):
        db.execute(statement, own)
