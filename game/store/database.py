"""Opening the database, and what every table's code shares."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from sqlite_utils import Database

from game import folders
from game.refusal import Refusal
from game.store import backups
from game.store.schema import migrations

__all__ = ["Database", "Unreadable", "connect", "new_id", "to_json", "transaction"]

PATIENCE = 30.0  # seconds to wait for another copy of the program to finish writing


class Unreadable(Refusal):
    """The database is damaged, or from a newer version. It has been left as it is."""


def path() -> Path:
    return folders.home() / "understudy.db"


def connect() -> Database:
    path().parent.mkdir(parents=True, exist_ok=True)
    if path().is_file() and not path().stat().st_size and backups.latest():
        raise Unreadable(f"{path()} is damaged (it is empty); it has been left as it is")
    connection = sqlite3.connect(path(), timeout=PATIENCE)
    try:
        db = Database(connection, execute_plugins=False)
        _migrate(db)
    except (sqlite3.Error, Refusal) as error:
        connection.close()
        if is_damage(error):
            raise Unreadable(f"{path()} is damaged ({error}); it has been left as it is") from error
        raise
    with suppress(sqlite3.OperationalError):  # some network folders cannot have a write-ahead log
        db.enable_wal()
    db.execute("PRAGMA synchronous = NORMAL")
    return db


def wait_up_to(db: Database, seconds: float) -> None:
    db.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")


def is_damage(error: BaseException) -> bool:
    """SQLite raises the base class only for a file that it cannot make sense of."""
    return type(error) is sqlite3.DatabaseError


def _empty() -> Database:
    return Database(memory=True, execute_plugins=False)


def _migrate(db: Database) -> None:
    applied = {migration.name for migration in migrations.applied(db)}
    known = {migration.name for migration in migrations.pending(_empty())}
    if applied - known:
        raise Unreadable(f"{path()} was saved by a newer Understudy; update to open it")
    if applied != known:
        if applied:
            backups.back_up(db, "before-upgrade")
        with transaction(db):
            migrations.apply(db)


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """All or nothing. It takes the write lock first, so that what it reads stays true."""
    if db.conn.in_transaction:
        with db.atomic():
            yield
    else:
        db.execute("BEGIN IMMEDIATE")
        with db.conn:
            yield


_last_id = 0
_issuing = threading.Lock()


def new_id() -> int:
    """The microsecond of its making: in order, and known before anything is written."""
    global _last_id
    with _issuing:
        _last_id = max(_last_id + 1, time.time_ns() // 1000)
        return _last_id


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def back_up_daily() -> None:
    """On a connection of its own, so that it holds up no saving."""
    with suppress(sqlite3.Error, OSError), closing(connect()) as db:
        backups.back_up_daily(db)
