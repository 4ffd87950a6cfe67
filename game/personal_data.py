"""Exporting and deleting everything that is stored about a player."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from game import catalog, folders
from game.league import cards, membership, vetting
from game.play_logs import export_lines
from game.refusal import Refusal
from game.store import agents, backups, personal, studies
from game.store.database import Database
from game.store.players import Player
from game.store.studies import Participant
from game.study import participation, results
from learners.learner import Progress, unwatched

OUT_OF_REACH = (
    "It cannot reach cards, exports or results that were saved or sent elsewhere, copies that "
    "other computers have taken, a syncing service's history, or your system's own backups. "
    "Levels, and agents from cards or logs, belong to the whole computer and stay."
)
CONTENTS = """\
Everything that Understudy stores about {name} on this computer.

tables/   Each row that is theirs, one JSON object a line. Binary values are in base64.
          The secret key that signs their league entries is left out.
play/     Their own play, as logs that `understudy import` reads.
agents/   A card for each of their agents and clones, for `understudy agent import`.
studies/  For each study, its results file and the rows kept under their code.
"""


def summary(db: Database, player_id: int) -> dict[str, int]:
    return personal.counts(db, player_id) | {"studies": len(studies.participants(db, player_id))}


def summary_text(counts: dict[str, int]) -> str:
    one = {"games": "game", "presses": "press", "agents": "agent", "studies": "study"}
    return ", ".join(f"{n:,} {one[what] if n == 1 else what}" for what, n in counts.items())


def export(db: Database, player: Player, path: Path, progress: Progress = unwatched) -> Path:
    """One zip file, which appears whole or not at all."""
    draft = path.with_name(f".{path.name}.tmp")
    with cards.blaming(str(path)):
        if path.exists():
            raise Refusal("it exists already; choose another name")
        try:
            with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
                _fill(archive, db, player, progress)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return path


def delete(db: Database, player: Player) -> list[str]:
    """Returns a sentence about each thing that had to stay."""
    left = [
        f"{name}'s league entry is a copy of one of their agents, and stays until it is withdrawn."
        for name in personal.borrowers(db, player.id)
    ]
    for who in studies.participants(db, player.id):
        left += _leave_study(db, who)
    left += _leave_leagues(db, player.id)
    _clear_logs(player.name)
    return left + _erase(db, player.id)


def withdraw(db: Database, who: Participant) -> list[str]:
    """Leave a study as if never having joined. Returns what had to stay."""
    return _leave_study(db, who) + _erase(db, who.player_id)


def _leave_study(db: Database, who: Participant) -> list[str]:
    return participation.take_back(who) + _leave_leagues(db, who.player_id)


def _leave_leagues(db: Database, player_id: int) -> list[str]:
    personal.leave_others_lists(db, player_id)  # while their key is still known
    return membership.erase(db, player_id)


def _erase(db: Database, player_id: int) -> list[str]:
    """The database comes last, so that after an interruption the player can be deleted again."""
    left = []
    (backups.folder() / "unfinished.tmp").unlink(missing_ok=True)
    for copy in [*backups.folder().glob("*.db"), *folders.home().glob("unreadable-*/*.db")]:
        try:
            personal.erase_from_copy(copy, player_id)
        except (sqlite3.Error, OSError) as error:
            left.append(f"{copy} could not be cleaned ({error}). Delete it if nobody needs it.")
    personal.erase(db, player_id)
    with suppress(sqlite3.OperationalError):  # a full disk, or another program's lock
        if personal.compact(db):
            return left
    return [*left, "Traces stay in the database's unused space: it is busy, or the disk is full."]


def _clear_logs(name: str) -> None:
    """An error's details can quote a name."""
    for log in folders.home().glob("understudy.log*"):
        with suppress(OSError):
            if name.encode() in log.read_bytes():
                log.write_bytes(b"")


def _fill(archive: ZipFile, db: Database, player: Player, progress: Progress) -> None:
    archive.writestr("README.txt", CONTENTS.format(name=player.name))
    _add_tables(archive, "tables", db, player.id)
    for number, game in enumerate(catalog.games(), 1):
        progress(number / (len(catalog.GAMES) + 1))
        _add_lines(archive, f"play/{game.name}.jsonl", export_lines(db, player.id, game))
    for entry in agents.roster(db):
        if entry.player_id == player.id:
            with suppress(Refusal):  # one that no card can hold is still in the tables
                card = cards.encode(vetting.card_of(agents.load(db, entry)))
                archive.writestr(f"agents/{entry.game}-{entry.id}{cards.SUFFIX}", card)
    for who in studies.participants(db, player.id):
        found = participation.results_of(db, who)
        archive.writestr(f"studies/{found.file_name}", results.encode(found))
        _add_tables(archive, f"studies/{who.code}", db, who.player_id)


def _add_tables(archive: ZipFile, folder: str, db: Database, player_id: int) -> None:
    for table in personal.ROWS:
        _add_lines(archive, f"{folder}/{table}.jsonl", personal.rows(db, table, player_id))


def _add_lines(archive: ZipFile, name: str, lines: Iterable[Any]) -> None:
    if content := msgspec.json.Encoder().encode_lines(lines):
        archive.writestr(name, content)
