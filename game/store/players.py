"""Player profiles and their personal bests."""

import time
from dataclasses import dataclass

from game import names
from game.refusal import Refusal
from game.store.database import Database, new_id, transaction
from game.world import Best


@dataclass
class Player:
    id: int
    name: str
    settings: str = "{}"
    """JSON, which only the window reads."""


def everyone(db: Database, participants: bool = False) -> list[Player]:
    """Whoever played last comes first. The profiles of studies' participants are hidden."""
    rows = db.execute(
        """SELECT id, name, settings FROM players
           WHERE ? OR id NOT IN (SELECT player_id FROM participants) ORDER BY last_seen DESC, id""",
        [participants],
    )
    return [Player(*row) for row in rows]


def find(db: Database, name: str) -> Player | None:
    query = "SELECT id, name, settings FROM players WHERE folded_name = ?"
    row = db.execute(query, [names.folded(name)]).fetchone()
    return Player(*row) if row else None


def named(db: Database, name: str) -> Player:
    if player := find(db, name):
        return player
    raise Refusal(f"no player is called {name!r}")


def find_or_add(db: Database, name: str) -> Player:
    with transaction(db):
        if not (player := find(db, name)):
            player = Player(new_id(), names.checked(name))
            save(db, player, last_seen=0)
    return player


def save(db: Database, player: Player, last_seen: float | None = None) -> None:
    row = {
        "id": player.id,
        "name": names.checked(player.name),
        "folded_name": names.folded(player.name),
        "settings": player.settings,
        "last_seen": time.time() if last_seen is None else last_seen,
    }
    if (namesake := find(db, player.name)) and namesake.id != player.id:
        raise Refusal(f"there is already a player called {namesake.name!r}")
    db.table("players").upsert(row, pk="id")


def bests(db: Database, player_id: int, game: str) -> dict[str, Best]:
    query = "SELECT event, value, text FROM bests WHERE player_id = ? AND game = ?"
    return {row[0]: Best(*row) for row in db.execute(query, [player_id, game])}


def offer_best(db: Database, player_id: int, game: str, best: Best) -> None:
    db.execute(
        """INSERT INTO bests VALUES (?, ?, ?, ?, ?) ON CONFLICT (player_id, game, event)
           DO UPDATE SET value = excluded.value, text = excluded.text
           WHERE excluded.value > value""",
        [player_id, game, best.event, best.value, best.text],
    )
