"""Time a first-ever start on Linux:  python -m tests.packaging.start_times PROGRAM"""

import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.ui.real_window import RealWindow, display

RUNS = 3
# The keys of a player who does not hesitate, and where they lead.
ROUTES = {
    "game": [(["Return"], "Falling Blocks"), (["Return"], "Play")],
    "lesson": [(["Down", "Left", "Left", "Return"], "Teach")],
}


class Stopwatch(RealWindow):
    def reach(self, place):
        while place not in self.title:
            assert time.monotonic() < self.started + 120, f"still at {self.title!r}"
            time.sleep(0.02)
        self.seconds = time.monotonic() - self.started


def first_start(screen, program, route):
    with TemporaryDirectory() as home:
        os.environ.update(UNDERSTUDY_HOME=home, NUMBA_CACHE_DIR=home, SDL_AUDIODRIVER="dummy")
        watch = Stopwatch(screen, Path(home), [program], first_place="Understudy")
        watch.started = time.monotonic()
        with watch:
            times = [watch.seconds]
            for keys, place in [([], "Home"), *route]:
                watch.key(*keys)
                watch.reach(place)
                times.append(watch.seconds)
    return *times[:2], times[-1]


if __name__ == "__main__":
    with display() as screen:
        for name, route in ROUTES.items():
            runs = [first_start(screen, sys.argv[1], route) for _ in range(RUNS)]
            window, home, last = map(median, zip(*runs, strict=True))
            print(f"window {window:.2f} s, home screen {home:.2f} s, first {name} {last:.2f} s")
