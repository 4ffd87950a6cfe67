"""Participants, and what a study records of them.

A participant is a profile of its own, named by a code, so that whatever a league or a study sends
out carries no name. Only this computer knows which player it belongs to.
"""

from dataclasses import dataclass, replace
from typing import TypeVar

import msgspec

from game.store.database import Database, to_json
from game.study.design import Arm, Design
from game.study.results import Snapshot, Step

Kept = TypeVar("Kept", Step, Snapshot)


@dataclass
class Participant:
    player_id: int
    owner_id: int
    code: str
    design: Design
    arm_number: int
    number: int | None
    folder: str | None
    """The study's own, within the shared one."""
    place: str | None
    """The file that holds their place in their arm."""
    consented: float

    @property
    def arm(self) -> Arm:
        return self.design.arms[self.arm_number]


def add(db: Database, participant: Participant) -> None:
    row = vars(participant) | {"design": to_json(participant.design)}
    db.execute("INSERT INTO participants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", list(row.values()))


def participants(db: Database, owner_id: int) -> list[Participant]:
    """A player's, the newest first."""
    query = "SELECT * FROM participants WHERE owner_id = ? ORDER BY player_id DESC"
    found = [Participant(*row) for row in db.execute(query, [owner_id])]
    return [replace(p, design=msgspec.json.decode(str(p.design), type=Design)) for p in found]


def keep(db: Database, player_id: int, line: Step | Snapshot) -> None:
    row = [player_id, type(line).__name__, line.number, to_json(line)]
    db.execute("INSERT OR REPLACE INTO study_lines VALUES (?, ?, ?, ?)", row)


def kept(db: Database, player_id: int, kind: type[Kept]) -> list[Kept]:
    query = "SELECT line FROM study_lines WHERE player_id = ? AND kind = ? ORDER BY number"
    decode = msgspec.json.Decoder(kind).decode
    return [decode(line) for (line,) in db.execute(query, [player_id, kind.__name__])]


def count(db: Database, player_id: int, kind: type[Kept]) -> int:
    query = "SELECT count(*) FROM study_lines WHERE player_id = ? AND kind = ?"
    return db.execute(query, [player_id, kind.__name__]).fetchone()[0]


def members(db: Database) -> set[str]:
    """The participants' league keys. They belong on their studies' boards alone."""
    query = "SELECT member FROM league_members JOIN participants USING (player_id)"
    return {member for (member,) in db.execute(query)}
