"""Compile every game's kernels for the baseline processor, into NUMBA_CACHE_DIR."""

import baseline  # noqa: F401

from game.catalog import GAMES
from game.warm_up import Kernels, warm_up

for game in GAMES:
    warm_up(Kernels(game))
