"""The window: the work in each frame, in real time, with a key pressed now and then."""

import itertools
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pygame

from game import catalog
from game.agent import bot_entries, sparring_id
from game.bench import inputs
from game.bench.timing import Timing
from game.definition import Game
from game.modes import MODES, TEACH, Lineup, Mode
from game.play_logs import import_files
from game.ui.app import RATE, App
from game.ui.arrival import arrive
from game.ui.front import front_of
from game.ui.screens.home import Home
from game.ui.stage.keys import BINDINGS
from game.ui.stage.own_clone import cloning
from game.ui.stage.stage import Stage, start
from game.ui.window import open_window
from learners.knob import settled

SIZES = (1280, 720), (1920, 1080)
SECONDS = 4.0
PRESS_EVERY = 12  # frames


@contextmanager
def _running() -> Iterator[App]:
    app = App(open_window())
    try:
        arrive(app)
        _until(app, lambda: isinstance(app.top, Home) and all(map(app.warmth.ready, catalog.GAMES)))
        yield app
    finally:
        app.shut_down()
        app.window.destroy()


def _until(app: App, condition: Callable[[], bool]) -> None:
    while not condition():
        app.frame(1 / RATE)
        time.sleep(0.01)


def _frame_times(app: App, keys: Sequence[int], over: Callable[[int], bool]) -> list[float]:
    """Milliseconds. A game that ends is followed by another."""
    times, stage = [], app.top
    for frame in itertools.takewhile(lambda frame: not over(frame), itertools.count()):
        if isinstance(stage, Stage) and app.top is not stage:
            app.close(app.top)
            stage.next_game()
        if keys and frame % PRESS_EVERY == 0:
            key = random.choice(keys)
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, scancode=key))
        started = time.perf_counter()
        app.frame(1 / RATE)
        times.append(time.perf_counter() - started)
        app.window.flip()
        time.sleep(max(started + 1 / RATE - time.perf_counter(), 0))
    return [1000 * seconds for seconds in times]


@contextmanager
def _staged(app: App, game: Game, mode: Mode) -> Iterator[list[int]]:
    """Gives the keys that a person would press. The agent to watch or beat is the expert."""
    expert, seats = bot_entries(game)[-1].id, game.challenge_seats if mode.contest else game.seats
    lineup = Lineup(game.name, mode.name, settled(game.knobs(mode.name), {}))
    lineup.rivals = [expert if mode.contest else sparring_id(game)] * (seats[0] - 1)
    lineup.agent = None if mode.person or mode.learning else expert
    start(app, lineup)
    _until(app, lambda: isinstance(app.top, Stage) and not app.top.hands.countdown.running)
    stage, rewards = app.top, [b for b in BINDINGS if b.action in ("reward", "punish")]
    bindings = front_of(game.name).bindings if mode.person else rewards * mode.learning
    yield [binding.keys[0] for binding in bindings if not binding.person]
    app.close(stage)


def _timings(feature: str, size: tuple[int, int], times: list[float]) -> Iterator[Timing]:
    where = f"{size[0]}x{size[1]}"
    yield Timing(feature, "window", where, float(np.percentile(times, 99)), "ms, 99th percentile")
    yield Timing(feature, "window", where, max(times), "ms, worst")


def frames() -> Iterator[Timing]:
    def enough(frame: int) -> bool:
        return frame >= SECONDS * RATE

    with _running() as app:
        for size in SIZES:
            app.window.size = size
            _frame_times(app, [], lambda frame: frame > 20)
            yield from _timings("frames: home", size, _frame_times(app, [], enough))
            for game, mode in itertools.product(catalog.games(), MODES.values()):
                with _staged(app, game, mode) as keys:
                    _frame_times(app, keys, lambda frame: frame > 10)
                    times = _frame_times(app, keys, enough)
                yield from _timings(f"frames: {game.name} {mode.name}", size, times)


def busy_frames() -> Iterator[Timing]:
    """Teaching flat out, while a large clone is fitted and saved behind it."""
    game = catalog.games()[0]
    log = inputs.as_file(inputs.play_log(game, 10_000))
    with _running() as app, _staged(app, game, TEACH) as keys:
        app.clerk.ask(import_files, [log], app.player.name).result()
        job = cloning(app, game.name)
        times = _frame_times(app, keys, lambda frame: job.future.done())
        yield from _timings("frames: teaching while cloning", app.window.size, times)


def idling() -> Iterator[Timing]:
    with _running() as app:
        for feature, menu in (("home, at rest", None), ("a menu", "Settings")):
            if menu and isinstance(app.top, Home):
                app.top.choose(menu)
            app.desk.last_used = app.time - 3600
            used, stop = time.process_time(), time.perf_counter() + SECONDS
            app.run_while(lambda stop=stop: time.perf_counter() < stop)  # type: ignore[misc]
            share = 100 * (time.process_time() - used) / SECONDS
            yield Timing(f"idle: {feature}", "window", "", share, "% of a core")
