"""Compile every game's kernels for each processor that we ship them for, into the given folder."""

import multiprocessing
import os
import sys

from game.catalog import GAMES
from game.warm_up import Kernels, warm_up
from learners.kernel_store import PROCESSORS


def compile_all() -> None:
    for game in GAMES:
        warm_up(Kernels(game))


if __name__ == "__main__":
    workers = []
    for name, features in PROCESSORS:  # numba keeps to one processor in a process
        os.environ.update(
            NUMBA_CACHE_DIR=sys.argv[1], NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES=features
        )
        workers.append(multiprocessing.get_context("spawn").Process(target=compile_all))
        workers[-1].start()
    for worker in workers:
        worker.join()
    sys.exit(any(worker.exitcode for worker in workers))
