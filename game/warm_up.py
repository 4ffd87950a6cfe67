"""Compiling a game's kernels, or loading them, ahead of play."""

import hashlib
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np

from game import catalog
from game.match import Match, for_seat
from game.seats import AgentSeat
from learners import methods
from learners.events import Rewarded
from learners.kernels import cache_folder
from learners.learner import Progress, unwatched


def warm_up(game_name: str, progress: Progress = unwatched) -> None:
    game = catalog.game(game_name)
    progress(0.1)
    game.warm_up()
    offered = methods.offered(methods.TEACHING, game.traits)
    for number, name in enumerate(offered):
        progress(0.7 + 0.3 * number / len(offered))
        learner, rng = methods.method(name)(game.traits), np.random.default_rng(0)
        world = game.start(game.trial(None, game.seats[0], 0), 0)
        rivals = [AgentSeat(game.bots[game.sparring].policy(), rng) for _ in range(1, world.seats)]
        pupil = AgentSeat(learner, rng, game.teaching_pace, learning=True)
        match = Match(world, [pupil, *rivals], [for_seat(0, learner.observe)])
        for _ in range(4 * world.seats):
            match.step()
            learner.observe(Rewarded(0, match.time, 1, back=1))
    with suppress(OSError):
        _receipt(game_name).touch()


def is_compiled(game_name: str) -> bool:
    """Whether this very build has been warmed up before. A wrong answer only costs time."""
    return _receipt(game_name).exists()


def _receipt(game_name: str) -> Path:
    root = Path(__file__).parent.parent
    sources = [*(root / "game" / game_name).glob("*.py"), *(root / "learners").rglob("*.py")]
    stamps = [(str(path), path.stat().st_mtime) for path in [Path(sys.executable), *sources]]
    return cache_folder() / f"{game_name}-{hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]}"
