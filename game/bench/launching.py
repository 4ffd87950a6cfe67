"""From a new process to the first frame, and to the first game."""

import multiprocessing
import os
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from game import folders
from game.bench.timing import Timing, from_the_command_line, seconds_for

if TYPE_CHECKING:
    from game.ui.app import App


def start_up() -> Iterator[Timing]:
    seconds = min(seconds_for(lambda: from_the_command_line(["--help"])) for _ in range(3))
    yield Timing("--help", "command line", "", seconds, "s")
    context = multiprocessing.get_context("spawn")
    for launch, cache in (("first ever", str(folders.home() / "no kernels")), ("later", "")):
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_launch_and_play, args=(theirs, cache))
        started = time.perf_counter()
        process.start()
        theirs.close()
        for _ in range(3):
            feature = ours.recv()
            yield Timing(feature, "window", launch, time.perf_counter() - started, "s")
        process.join()


def _launch_and_play(news: Connection, cache: str) -> None:
    if cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
    from game.ui.launch import launch
    from game.ui.window import open_window

    open_window().destroy()
    news.send("first frame")

    def play(app: "App") -> None:
        from game.catalog import GAMES
        from game.modes import PLAY, Lineup
        from game.ui.stage.stage import Stage, start

        class Reached(Stage):
            def update(self, seconds: float) -> None:
                news.send("first game")
                app.quit()

        news.send("home screen")
        start(app, Lineup(GAMES[0], PLAY.name), kind=Reached)

    launch(first=play)
