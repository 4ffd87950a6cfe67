"""Compiling a game's kernels, or loading them, ahead of play."""

import hashlib
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game import catalog
from game.agent import bot_entries, sparring_id
from game.definition import Game
from game.match import Match, for_seat
from game.modes import GUEST, MODES, PLAY, TEACH, WATCH, Lineup
from game.record import Setup
from game.seats import AgentSeat
from learners import methods
from learners.events import Rewarded
from learners.kernels import SHIPPED, cache_folder
from learners.knob import settled
from learners.learner import Progress, unwatched


class Kernels(NamedTuple):
    game: str
    every: bool = True
    """If not, only the few that a new pupil and the sparring bot use."""


def needed_by(lineup: Lineup) -> Kernels | None:
    game = catalog.game(lineup.game)
    bots = zip(bot_entries(game), game.bots.values(), strict=True)
    rivals = set(lineup.rivals) - {GUEST} - {entry.id for entry, bot in bots if not bot.compiled}
    if MODES[lineup.mode].person and not rivals:
        return None
    plain = lineup.mode != WATCH.name and lineup.agent is None and lineup.teacher is None
    return Kernels(lineup.game, not (plain and rivals <= {sparring_id(game)}))


def warm_up(kernels: Kernels, progress: Progress = unwatched) -> None:
    game = catalog.game(kernels.game)
    offered = methods.offered(methods.TEACHING, game.traits)
    for number, mode in enumerate((TEACH, PLAY), 1):
        progress(number * (0.1 if kernels.every else 0.35))
        setup = game.setup(settled(game.knobs(mode.name), {}), game.seats[0], 0)
        for method in offered if mode is TEACH else offered[:1]:
            _short_lesson(game, setup, method)
    if kernels.every:
        game.warm_up()
    with suppress(OSError):
        _receipt(kernels).touch()


def is_compiled(kernels: Kernels) -> bool:
    """Whether this build came compiled, or was warmed up before. A wrong answer only costs time."""
    return SHIPPED.is_dir() or _receipt(kernels).exists()


def _short_lesson(game: Game, setup: Setup, method: str) -> None:
    learner, rng = methods.method(method)(game.traits), np.random.default_rng(0)
    world = game.start(setup, 0)
    rivals = [AgentSeat(game.bots[game.sparring].policy(), rng) for _ in range(1, world.seats)]
    pupil = AgentSeat(learner, rng, game.teaching_pace, learning=True)
    match = Match(world, [pupil, *rivals], [for_seat(0, learner.observe)])
    for _ in range(4 * world.seats):
        match.step()
        learner.observe(Rewarded(0, match.time, 1, back=1))


def _receipt(kernels: Kernels) -> Path:
    root = Path(__file__).parent.parent
    sources = [*(root / "game" / kernels.game).glob("*.py"), *(root / "learners").rglob("*.py")]
    stamps = [(str(path), path.stat().st_mtime) for path in [Path(sys.executable), *sources]]
    return cache_folder() / f"ready-{hashlib.sha256(repr((kernels, stamps)).encode()).hexdigest()}"
