"""Copies of the database: one a day, and one before each upgrade."""

import shutil
import time
from pathlib import Path

from sqlite_utils import Database

from game import folders

DAILY_COPIES = 3


def folder() -> Path:
    return folders.home() / "backups"


def back_up(db: Database, reason: str) -> None:
    folder().mkdir(exist_ok=True)
    unfinished = folder() / "unfinished.tmp"
    unfinished.unlink(missing_ok=True)
    db.execute("VACUUM INTO ?", [str(unfinished)])
    unfinished.replace(folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{reason}.db")


def back_up_daily(db: Database) -> None:
    if not any(folder().glob(f"{time.strftime('%Y-%m-%d')}-*-daily.db")):
        back_up(db, "daily")
        for old in sorted(folder().glob("*-daily.db"))[:-DAILY_COPIES]:
            old.unlink()


def latest() -> Path | None:
    return max(folder().glob("*.db"), default=None)


def start_over(database: Path, backup: Path | None) -> None:
    """Put an unreadable database aside, and a backup, if any, in its place."""
    aside = database.with_name(f"unreadable-{time.strftime('%Y-%m-%d-%H%M%S')}")
    aside.mkdir()
    for part in database.parent.glob(f"{database.name}*"):
        part.replace(aside / part.name)
    if backup:
        shutil.copyfile(backup, database)
