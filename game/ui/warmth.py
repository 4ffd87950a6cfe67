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
        self._compiling: dict[Kernels, Job | None] = {}
        self._hurried: set[Kernels] = set()
        self._loading: dict[Kernels, Future[None]] = {}

    def ready(self, game: str, every: bool = True) -> bool:
        enough = {Kernels(game, every), Kernels(game)}
        return any(kernels in self._loading and self._loading[kernels].done() for kernels in enough)

    def progress(self, kernels: Kernels) -> float:
        job = self._compiling.get(kernels)
        return job.progress if job and not job.future.done() else 0.95

    def hurry(self, kernels: Kernels) -> None:
        """Start on these now, whatever else is under way."""
        self._hurried.add(kernels)
        self._advance(kernels, may_load=True)

    def update(self, quiet: bool) -> None:
        """Loading makes frames uneven, so unless it is asked for it waits for a `quiet` screen."""
        waiting = [kernels for kernels in IN_TURN if kernels not in self._loading]
        for kernels in self._hurried.difference(self._loading):
            self._advance(kernels, may_load=True)
        free = quiet and all(loading.done() for loading in self._loading.values())
        for kernels in waiting:
            if not self._advance(kernels, may_load=free and kernels is waiting[0]):
                break

    def close(self) -> None:
        for job in filter(None, self._compiling.values()):
            job.cancel()
        self._loader.shutdown(wait=False, cancel_futures=True)

    def _advance(self, kernels: Kernels, may_load: bool) -> bool:
        """Take its next step. False while it is being compiled."""
        if kernels not in self._compiling:
            self._compiling[kernels] = None if is_compiled(kernels) else Job(warm_up, kernels)
        job = self._compiling[kernels]
        if job and not job.future.done():
            return False
        if may_load and kernels not in self._loading:
            if job and (error := job.future.exception()):
                logging.error("Could not compile %s: %s", kernels.game, error)
            self._loading[kernels] = self._loader.submit(warm_up, kernels)
        return True
