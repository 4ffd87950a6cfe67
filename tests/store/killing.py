"""Kill the program at random moments, and see what is left.

python -m tests.store.killing --kills 200
"""

import argparse
import json
import multiprocessing
import os
import random
import shutil
import tempfile
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from sqlite_utils import Database, Migrations

from game import catalog
from game.play_logs import import_files
from game.record import replay
from game.store import agents, database, games, players, schema
from game.ui.stage.trainer import SAVE_EVERY
from tests.sittings import lineup_for, sitting

LOG_LINES = 4000
LOST_AT_MOST = 1.0  # seconds


def sit(mode, news):
    with sitting(lineup_for("tetris", mode, rules="relaxed")) as session:
        saved = time.monotonic()
        for moves in count(1):
            if session.match.ended:
                session.new_game()
            session.step()
            if mode == "teach":
                session.press(random.choice((1, -1)), back=1)
                if time.monotonic() - saved > SAVE_EVERY:
                    saved = time.monotonic()
                    session.save_pupil()
            news.send((time.monotonic(), moves))
            time.sleep(0.02)


def import_again_and_again(news):
    log, db = database.path().with_name("log.jsonl"), database.connect()
    cells = [[x, 0] for x in range(4)]
    lines = ({"game": n // 50, "board": [0] * 20, "piece": "I", "next": "", "cells": cells, "ms": n}
             for n in range(LOG_LINES))  # fmt: skip
    log.write_text("\n".join(map(json.dumps, lines)))
    for number in count():
        import_files(db, [log], f"Player {number}")
        news.send((time.monotonic(), number + 1))


def _rewrite_choices(db):
    db.execute("CREATE TABLE aside AS SELECT * FROM choices")
    db.execute("DELETE FROM choices")
    db.execute("INSERT INTO choices SELECT * FROM aside")
    db.execute("DROP TABLE aside")


def upgraded(steps):
    """The migrations of a version that has rebuilt the largest table so many times."""
    later = Migrations("understudy")
    for migration in schema.migrations.pending(Database(memory=True)):
        later(name=migration.name)(migration.fn)
    for step in range(steps):
        later(name=f"step {step}")(_rewrite_choices)
    return later


def migrate_again_and_again(news):
    with sitting(lineup_for("tetris", rules="relaxed")) as session:
        for _ in range(500):
            session.step()
    for steps in count(1):
        database.migrations = upgraded(steps)
        database.connect().close()
        news.send((time.monotonic(), steps))


def check_sitting(db, moves):
    listings = games.listings(db, players.named(db, "Ada").id, "tetris")
    assert sum(listing.moves for listing in listings) >= moves
    for listing in listings:
        record = games.record(db, listing)
        world = catalog.game("tetris").start(record.setup, record.seed)
        assert len(list(replay(record, world))) == listing.moves


def check_lesson(db, moves):
    check_sitting(db, moves)
    assert db.table("presses").count >= moves
    assert sum(agents.load(db, entry).entry.presses for entry in agents.roster(db)) >= moves


def check_imports(db, imports):
    counts = [games.own_move_count(db, player.id, "tetris") for player in players.everyone(db)]
    assert len(counts) >= imports
    assert set(counts) == {LOG_LINES}


ACTIVITIES = {
    "play": (sit, ["play"], check_sitting),
    "teach": (sit, ["teach"], check_lesson),
    "import": (import_again_and_again, [], check_imports),
    "migrate": (migrate_again_and_again, [], lambda db, steps: check_sitting(db, 500)),
}


def kill_during(activity, seconds):
    """Work in UNDERSTUDY_HOME, which must be empty, and check all that was done in time."""
    work, arguments, check = ACTIVITIES[activity]
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=work, args=[*arguments, theirs], daemon=True)
    process.start()
    theirs.close()
    news = [ours.recv()]
    time.sleep(seconds)
    killed = time.monotonic()
    process.kill()
    process.join()
    with ours, suppress(EOFError):
        while True:
            news.append(ours.recv())
    done = max((amount for when, amount in news if when < killed - LOST_AT_MOST), default=0)
    database.migrations = upgraded(news[-1][1] + 1 if activity == "migrate" else 0)
    try:
        with closing(database.connect()) as db:
            assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            check(db, done)
    finally:
        database.migrations = schema.migrations
    return done


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    rng, kills = random.Random(0), parser.parse_args().kills
    for number in range(kills):
        os.environ["UNDERSTUDY_HOME"] = folder = tempfile.mkdtemp()
        kill_during(list(ACTIVITIES)[number % len(ACTIVITIES)], rng.uniform(0, 2.5))
        shutil.rmtree(Path(folder))
    print(f"The database opened whole after each of {kills} kills.")
