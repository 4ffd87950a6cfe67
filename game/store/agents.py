"""The roster: agents and their versions.

A version with a note is kept for good. The newest, if it has none, is overwritten as it learns.
"""

import time
from dataclasses import dataclass, replace

import msgspec

from game import catalog, names
from game.agent import Agent, Entry, Origin, Version, built_in
from game.refusal import Refusal
from game.store.database import Database, new_id, to_json, transaction

_ENTRIES = """
SELECT a.id, name, game, kind, player_id, origin, method, moves, presses
FROM agents a JOIN agent_versions v
  ON v.id = (SELECT max(id) FROM agent_versions WHERE agent_id = a.id)
"""


@dataclass(frozen=True)
class Milestone:
    """A version as its list shows it."""

    id: int
    saved: float
    note: str | None
    moves: int
    presses: int


def roster(db: Database, player_id: int | None = None) -> list[Entry]:
    """Every taught agent and clone, the last saved first. A study's is only for its participant."""
    others = "SELECT 1 FROM participants p WHERE p.player_id = a.player_id AND p.player_id IS NOT ?"
    return _entries(db, f"WHERE NOT EXISTS ({others}) ORDER BY saved DESC", [player_id])


def find(db: Database, name: str) -> Entry | None:
    return next(iter(_entries(db, "WHERE folded_name = ?", [names.folded(name)])), None)


def named(db: Database, name: str) -> Agent:
    """A built-in bot, or an agent's newest version."""
    if bot := built_in(name):
        return bot
    if entry := find(db, name):
        return load(db, entry)
    raise Refusal(f"no agent is called {name!r}; `understudy agent list` shows them all")


def load(db: Database, entry: Entry) -> Agent:
    if bot := built_in(entry.name):
        return bot
    saved = version(db, entry.id)
    entry = replace(entry, method=saved.method, moves=saved.moves, presses=saved.presses)
    return Agent(entry, saved.learner(catalog.game(entry.game)))


def version(db: Database, agent_id: int, version_id: int | None = None) -> Version:
    """The given version, or else the newest."""
    row = db.execute(
        """SELECT method, settings, state, moves, presses FROM agent_versions
           WHERE agent_id = ? AND id = coalesce(?, id) ORDER BY id DESC LIMIT 1""",
        [agent_id, version_id],
    ).fetchone()
    if row is None:
        raise Refusal("that agent has been deleted")
    return Version(row[0], msgspec.json.decode(row[1]), msgspec.json.decode(row[2]), *row[3:])


def milestones(db: Database, agent_id: int) -> list[Milestone]:
    query = "SELECT id, saved, note, moves, presses FROM agent_versions WHERE agent_id = ?"
    return [Milestone(*row) for row in db.execute(f"{query} ORDER BY id DESC", [agent_id])]


def save(db: Database, entry: Entry, learned: Version, note: str | None = None) -> None:
    """Add the agent if it is new, and store its version. A deleted agent stays deleted."""
    with transaction(db):
        known = db.execute("SELECT deleted FROM agents WHERE id = ?", [entry.id]).fetchone()
        if known is None:
            add(db, replace(entry, name=unused_name(db, entry.name)))
        elif known[0]:
            return
        db.table("agents").update(entry.id, {"origin": to_json(entry.origin)})
        db.execute("DELETE FROM agent_versions WHERE agent_id = ? AND note IS NULL", [entry.id])
        db.execute(
            "INSERT INTO agent_versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                *(entry.id, time.time(), note, learned.method, learned.moves, learned.presses),
                *(to_json(learned.settings), to_json(learned.state)),
            ],
        )


def save_beside(db: Database, entry: Entry, learned: Version, note: str | None) -> None:
    """Store a version that does not follow from the newest one, and keep that one too."""
    with transaction(db):
        query = "UPDATE agent_versions SET note = 'Earlier' WHERE agent_id = ? AND note IS NULL"
        db.execute(query, [entry.id])
        save(db, entry, learned, note)


def claim(db: Database, entry: Entry) -> Entry:
    """The entry under which to save something new: its namesake's, if it can succeed that."""
    _check_not_built_in(entry.name)
    if (namesake := find(db, entry.name)) is None:
        return replace(entry, name=names.checked(entry.name))
    if (namesake.game, namesake.kind) != (entry.game, entry.kind):
        raise Refusal(f"{namesake.name!r} is the name of another kind of agent; choose a new name")
    return replace(entry, id=namesake.id, name=namesake.name)


def add(db: Database, entry: Entry) -> None:
    db.execute(
        "INSERT OR IGNORE INTO agents VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
        [
            *(entry.id, entry.name, names.folded(entry.name), entry.game, entry.kind),
            *(entry.player_id, to_json(entry.origin)),
        ],
    )


def rename(db: Database, agent_id: int, name: str) -> None:
    _check_not_built_in(name)
    if (namesake := find(db, name)) and namesake.id != agent_id:
        raise Refusal(f"there is already an agent called {namesake.name!r}")
    renamed = {"name": names.checked(name), "folded_name": names.folded(name)}
    db.table("agents").update(agent_id, renamed)


def duplicate(db: Database, entry: Entry) -> Entry:
    origin = msgspec.structs.replace(entry.origin, refresh=False)
    copy = replace(entry, id=new_id(), name=unused_name(db, entry.name), origin=origin)
    save(db, copy, version(db, entry.id), f"Copied from {entry.name}")
    return copy


def delete(db: Database, agent_id: int) -> None:
    """Its row stays, so that logged games still say who played them."""
    with transaction(db):
        db.execute("DELETE FROM agent_versions WHERE agent_id = ?", [agent_id])
        db.execute("UPDATE agents SET deleted = 1, folded_name = NULL WHERE id = ?", [agent_id])


def unused_name(db: Database, wanted: str) -> str:
    taken = db.execute("SELECT name FROM agents WHERE NOT deleted")
    return names.unused(wanted, (name for (name,) in taken))


def _check_not_built_in(name: str) -> None:
    if built_in(name):
        raise Refusal(f"{name!r} is a built-in agent; choose another name")


def _entries(db: Database, clause: str, parameters: list[object]) -> list[Entry]:
    return [
        Entry(*row[:5], msgspec.json.decode(row[5], type=Origin), *row[6:])  # type: ignore[call-arg]
        for row in db.execute(_ENTRIES + clause, parameters)
    ]
