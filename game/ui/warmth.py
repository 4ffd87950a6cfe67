"""Gets each game's agents ready in the background: compiled in another process, then loaded."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor

from game.catalog import GAMES
from game.ui.jobs import Job
from game.warm_up import Kernels, is_compiled, warm_up

IN_TURN = [Kernels(game, every) for every in (False, True) for game in GAMES]


class Warmth:
    def __init__(self) -> None:
        self._loader = ThreadPoolExecutor(1, "loader")
        self._compiling: dict[Kernels, Job] = {}
        self._loading: dict[Kernels, Future[None]] = {}

    def ready(self, game: str, every: bool = True) -> bool:
        enough = {Kernels(game, every), Kernels(game)}
        return any(kernels in self._loading and self._loading[kernels].done() for kernels in enough)

    def progress(self, kernels: Kernels) -> float:
        return self._compiling[kernels].progress if kernels in self._compiling else 0.95

    def hurry(self, kernels: Kernels) -> None:
        """Start on these now, whatever else is under way."""
        if kernels in self._loading or kernels in self._compiling:
            return
        if is_compiled(kernels):
            self._load(kernels)
        else:
            self._compiling[kernels] = Job(warm_up, kernels)

    def update(self) -> None:
        for kernels, job in list(self._compiling.items()):
            if job.future.done():
                if error := self._compiling.pop(kernels).future.exception():
                    logging.error("Could not compile %s: %s", kernels.game, error)
                self._load(kernels)
        waiting = [kernels for kernels in IN_TURN if kernels not in self._loading]
        if waiting and not self._compiling:
            self.hurry(waiting[0])

    def close(self) -> None:
        for job in self._compiling.values():
            job.cancel()
        self._loader.shutdown(wait=False, cancel_futures=True)

    def _load(self, kernels: Kernels) -> None:
        self._loading[kernels] = self._loader.submit(warm_up, kernels)
