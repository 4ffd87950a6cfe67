"""Does watching flat out keep memory flat and the database small?

python -m benchmarks.long_watch --minutes 60
"""

import argparse
import os
import tempfile

import psutil

from game import catalog, folders
from game.agent import sparring_id
from game.ui.app import RATE
from game.ui.stage.stage import Stage, start
from game.ui.stage.tempo import SPEEDS
from tests.sittings import lineup_for
from tests.ui.driver import running

CHECKS = 4


def watch(game: str, minutes: float) -> None:
    """Frames follow each other without a pause, so the hour passes in less."""
    with running(in_step=False) as window:
        lineup = lineup_for(game, "watch")
        lineup.agent = sparring_id(catalog.game(game))
        start(window.app, lineup)
        window.until(Stage).tempo.speed = SPEEDS[-1]
        for check in range(1, CHECKS + 1):
            window.frames(round(minutes * 60 * RATE / CHECKS))
            memory = psutil.Process().memory_info().rss / 2**20
            stored = sum(path.stat().st_size for path in folders.home().glob("*.db*")) / 2**10
            print(
                f"{game}, {minutes * check / CHECKS:g} min: {memory:.0f} MB, {stored:.0f} kB stored"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--game", choices=catalog.GAMES, default=catalog.GAMES[0])
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as os.environ["UNDERSTUDY_HOME"]:
        watch(**vars(parser.parse_args()))
