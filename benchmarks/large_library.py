"""Do screens open as fast with 10,000 games and 5 million moves as with 10 games?

python -m benchmarks.large_library
"""

import os
import tempfile
import time
from contextlib import closing
from pkgutil import resolve_name

from game.store import database
from game.ui.screens.home import MENU
from game.ui.screens.lobby import Lobby
from game.ui.screens.profiles import Profiles
from game.ui.stage.stage import Stage, start
from tests.sittings import lineup_for, play, sitting
from tests.ui.driver import running

MOVES = 500


def fill(games: int) -> None:
    """One real game, copied."""
    with sitting(lineup_for("tetris", rules="relaxed")) as session:
        play(session, MOVES)
    with closing(database.connect()) as db, database.transaction(db):
        db.execute("UPDATE games SET finished = 1")
        db.execute("CREATE TEMP TABLE one AS SELECT * FROM games")
        db.execute("CREATE TEMP TABLE moves AS SELECT * FROM choices")
        for _ in range(games - 1):
            for copy, key, table in (("one", "id", "games"), ("moves", "game_id", "choices")):
                db.execute(f"UPDATE {copy} SET {key} = {key} + 1")
                db.execute(f"INSERT INTO {table} SELECT * FROM {copy}")
    database.back_up_daily()


def opening_times() -> dict[str, float]:
    started = time.perf_counter()
    with running(in_step=False) as window:
        app, times = window.app, {"start-up": time.perf_counter() - started}
        window.until(lambda: app.warmth.ready("gridworld"))
        screens = {label: resolve_name(place) for label, place in MENU.items()}
        screens |= {"Players": Profiles, "Lobby": lambda app: Lobby(app, "tetris")}
        for label, screen in screens.items():
            started = time.perf_counter()
            app.open(opened := screen(app))
            for _ in range(2):  # what it asks for as it opens, then as it first draws
                window.ask(lambda db: None)
                window.frames()
            times[label] = time.perf_counter() - started
            app.close(opened)
        started = time.perf_counter()
        start(app, lineup_for("tetris", "teach"))
        window.until(Stage)
        return times | {"Teach": time.perf_counter() - started}


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    results = []
    for games in (10, 10, 10_000):  # the first run pays for the imports
        with tempfile.TemporaryDirectory() as os.environ["UNDERSTUDY_HOME"]:
            fill(games)
            results.append(opening_times())
    print(f"{'ms':<12}{'10 games':>10}{'10,000':>10}")
    for label, usual in results[1].items():
        print(f"{label:<12}{1000 * usual:>10.0f}{1000 * results[2][label]:>10.0f}")
