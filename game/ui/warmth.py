"""Gets each game's agents ready in the background: compiled in another process, then loaded."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor

from game.catalog import GAMES
from game.ui.jobs import Job
from game.warm_up import is_compiled, warm_up


class Warmth:
    def __init__(self) -> None:
        self._loader = ThreadPoolExecutor(1, "loader")
        self._compiling: dict[str, Job] = {}
        self._loading: dict[str, Future[None]] = {}

    def ready(self, game: str) -> bool:
        return game in self._loading and self._loading[game].done()

    def progress(self, game: str) -> float:
        return self._compiling[game].progress if game in self._compiling else 0.95

    def hurry(self, game: str) -> None:
        """Start on this game now, whatever else is under way."""
        if game in self._loading or game in self._compiling:
            return
        if is_compiled(game):
            self._load(game)
        else:
            self._compiling[game] = Job(warm_up, game)

    def update(self) -> None:
        for game, job in list(self._compiling.items()):
            if job.future.done():
                if error := self._compiling.pop(game).future.exception():
                    logging.error("Could not compile %s: %s", game, error)
                self._load(game)
        waiting = [game for game in GAMES if game not in self._loading]
        if waiting and not self._compiling:
            self.hurry(waiting[0])

    def close(self) -> None:
        for job in self._compiling.values():
            job.cancel()
        self._loader.shutdown(wait=False, cancel_futures=True)

    def _load(self, game: str) -> None:
        self._loading[game] = self._loader.submit(warm_up, game)
