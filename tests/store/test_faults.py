"""What real computers do to a database."""

import sqlite3
import time
from contextlib import closing

import pytest
from sqlite_utils import Database, Migrations

from game.store import backups, database, games, players, schema
from game.store.database import Unreadable, connect
from tests.sittings import lineup_for, logged, play, sitting


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def played_before():
    with sitting(lineup_for("tetris", rules="relaxed")) as session:
        play(session, 300)
    return session.player_id


def test_a_game_that_ends_while_another_copy_holds_the_lock_is_saved_afterwards():
    with sitting(lineup_for("tetris", rules="sprint")) as session, closing(connect()) as other:
        other.execute("BEGIN IMMEDIATE")
        session.match.finish()  # on this thread, so it would never return if it waited
        wait_for(lambda: "locked" in session.clerk.trouble)
        other.conn.rollback()
        listing, record = logged(session)
        assert listing.finished
        assert len(record.choices) == session.match.moves
        assert not session.clerk.trouble


def test_a_full_disk_is_reported_and_loses_nothing():
    played_before()
    with sitting(lineup_for("tetris", rules="relaxed")) as session:

        def allow(pages):
            session.clerk.ask(lambda db: db.execute(f"PRAGMA max_page_count = {pages}")).result()

        allow(1)
        play(session, 300)
        wait_for(lambda: "full" in session.clerk.trouble)
        allow(10**6)
        listings = session.clerk.ask(games.listings, session.player_id, "tetris").result()
        assert [listing.moves for listing in listings] == [300, 300]


DAMAGE = {
    "truncated": lambda content: content[: len(content) // 2],
    "emptied": lambda content: b"",
    "junk": lambda content: b"not a database" * 500,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_kept_and_the_backup_takes_its_place(damage, home):
    player_id = played_before()
    database.back_up_daily()
    database.path().write_bytes(damaged := DAMAGE[damage](database.path().read_bytes()))
    with pytest.raises(Unreadable, match="damaged"):
        connect()
    backups.start_over(database.path(), backups.latest())
    with closing(connect()) as db:
        assert games.own_move_count(db, player_id, "tetris") == 300
    assert next(home.glob("unreadable-*/understudy.db")).read_bytes() == damaged


@pytest.fixture
def newer(monkeypatch):
    """Call it to become a version with one more migration."""

    def upgrade(step):
        later = Migrations("understudy")
        for migration in schema.migrations.pending(Database(memory=True)):
            later(name=migration.name)(migration.fn)
        later(name="later")(step)
        monkeypatch.setattr(database, "migrations", later)

    return upgrade


def test_an_upgrade_makes_a_backup_and_the_older_version_leaves_the_file_alone(newer, monkeypatch):
    played_before()
    newer(lambda db: db.execute("CREATE TABLE later (x)"))
    connect().close()
    assert backups.latest().name.endswith("before-upgrade.db")
    monkeypatch.setattr(database, "migrations", schema.migrations)
    content = database.path().read_bytes()
    with pytest.raises(Unreadable, match="newer"):
        connect()
    assert database.path().read_bytes() == content


def test_an_upgrade_that_fails_halfway_changes_nothing(newer, monkeypatch):
    player_id = played_before()
    newer(lambda db: [db.execute("DELETE FROM games"), db.execute("nonsense")])
    with pytest.raises(sqlite3.OperationalError):
        connect()
    monkeypatch.setattr(database, "migrations", schema.migrations)
    with closing(connect()) as db:
        assert games.own_move_count(db, player_id, "tetris") == 300


def test_daily_backups_rotate(monkeypatch):
    with closing(connect()) as db:
        for day in range(1, 7):
            monkeypatch.setattr(
                time, "strftime", lambda form, day=day: f"2027-01-0{day}-x"[: len(form) + 2]
            )
            backups.back_up_daily(db)
            backups.back_up_daily(db)
    days = sorted(path.name[:10] for path in backups.folder().iterdir())
    assert days == ["2027-01-04", "2027-01-05", "2027-01-06"]


def test_it_saves_where_there_can_be_no_write_ahead_log(monkeypatch):
    connect_as_usual = sqlite3.connect

    def without_shared_memory(path, **options):
        if path == ":memory:":
            return connect_as_usual(path, **options)
        return connect_as_usual(f"{path.as_uri()}?vfs=unix-dotfile", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", without_shared_memory)
    player_id = played_before()
    with closing(connect()) as db:
        assert db.journal_mode != "wal"
        assert games.own_move_count(db, player_id, "tetris") == 300
        assert [player.name for player in players.everyone(db)] == ["Ada"]
