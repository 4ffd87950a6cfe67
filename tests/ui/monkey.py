"""Random keys, clicks, pad events and resizes, across every screen.

python -m tests.ui.monkey --events 100000 --seed 1
"""

import argparse
import logging
import os
import random
import shutil
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pygame

from game.ui.kit.inputs import PAD_BUTTONS
from game.ui.league.browser import FolderBrowser
from game.ui.screen import Screen
from game.ui.screens.dialogs import Working
from game.ui.screens.home import Home
from game.ui.study.post import Erasing
from learners.kernels import cache_folder
from tests.cli.commands import understudy
from tests.study.studies import written
from tests.ui.driver import running

MENU_KEYS = ["up", "down", "down", "left", "right", "right", "return", "return", "tab"]
OTHER_KEYS = "space escape backspace minus equals period f11 delete lshift 1 2 " + " ".join(
    "abcdefghijklmnopqrstuvwxyz"
)
SIZES = (640, 360), (1024, 600), (1280, 720), (700, 900), (1366, 768)
WORDS = "a", "Zoë", "学校", "'; --", " ", "../..", "=1+1", "\u202e", "😀" * 70
HOME_EVERY = 250  # events
PATIENCE = 20  # seconds
STORED = Path(__file__).parents[1] / "fixtures" / "0.1.0"


class Monkey:
    def __init__(self, window, seed, files, patience):
        self.window, self.rng, self.files = window, random.Random(seed), files
        self.visited, self.tried, self.patience = Counter(), Counter(), patience
        self.tricks = {
            self.menu_key: 40,
            self.other_key: 20,
            self.choose_something_new: 12,
            self.click: 10,
            self.pad: 12,
            self.wheel: 2,
            self.type: 2,
            self.wait: 4,
            self.interrupt: 0.5,
            self.resize: 0.3,
            self.drop: 0.3,
            self.teach: 0.2,
        }

    def run(self, events):
        for number in range(1, events + 1):
            self.rng.choices(list(self.tricks), list(self.tricks.values()))[0]()
            self.window.frames()
            if self.rng.random() < 0.2:
                self.sit_out()
            self.visited[type(self.window.top).__name__] += 1
            if number % HOME_EVERY == 0:
                self.go_home()

    def go_home(self):
        """No dead end: going back, and leaving where that is offered, always gets there."""
        for _ in range(60):
            self.window.until(lambda: not isinstance(self.window.top, Erasing))  # no way back
            if len(self.window.app.screens) == 2:
                assert isinstance(self.window.top, Home)
                return
            self.window.wait(0.5)
            exits = [key for key in self._targets() if key in ("Leave", "Discard")]
            if exits:
                self.window.top.focus.key = exits[0]
            self.window.key("return" if exits else "escape")
        raise AssertionError(f"a dead end: {self.window.app.screens}")

    def menu_key(self):
        self._tap(self.rng.choice(MENU_KEYS))

    def other_key(self):
        self._tap(self.rng.choice(OTHER_KEYS.split()))

    def choose_something_new(self):
        """The less a widget has been tried, the likelier, so that deep screens are reached."""
        screen = self.window.top
        if targets := [(type(screen), key) for key in self._targets()]:
            [chosen] = self.rng.choices(targets, [(1 + self.tried[t]) ** -2 for t in targets])
            self.tried[chosen] += 1
            screen.focus.key = chosen[1]
            self._tap("return")

    def drop(self):
        self.window.drop(self.rng.choice(self.files))

    def teach(self):
        for _ in range(45):
            self._tap(self.rng.choice("jf"))
            self.window.frames(1, 0.45)

    def sit_out(self):
        """Some screens come only after a job."""
        deadline = time.monotonic() + self.patience
        while isinstance(self.window.top, Working) and time.monotonic() < deadline:
            time.sleep(0.1)
            self.window.frames()

    def click(self):
        place = [self.rng.randrange(-20, size + 20) for size in self.window.app.window.size]
        self.window.post(pygame.MOUSEMOTION, pos=place)
        button = self.rng.choice([pygame.BUTTON_LEFT] * 5 + [pygame.BUTTON_RIGHT])
        for kind in [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP][: self.rng.choice((1, 2, 2))]:
            self.window.post(kind, pos=place, button=button)

    def pad(self):
        pad, button = self.rng.randrange(3), self.rng.choice(list(PAD_BUTTONS.values()))
        if self.rng.random() < 0.2:
            axis, value = self.rng.randrange(6), self.rng.choice((0, 0, -32768, 32767))
            self.window.post(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=axis, value=value)
            return
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            self.window.post(kind, instance_id=pad, button=button)

    def wheel(self):
        self.window.post(pygame.MOUSEWHEEL, y=self.rng.randint(-5, 5))

    def type(self):
        self.window.post(pygame.TEXTINPUT, text=self.rng.choice(WORDS))

    def wait(self):
        self.window.frames(4, self.rng.choice((0.2, 0.45, 0.45, 5)))

    def interrupt(self):
        kinds = pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED, pygame.CONTROLLERDEVICEADDED
        self.window.post(self.rng.choice(kinds), instance_id=self.rng.randrange(3), device_index=0)

    def resize(self):
        self.window.app.window.size = self.rng.choice(SIZES)

    def _tap(self, name):
        self.window.hold(name)
        if self.rng.random() < 0.97:
            self.window.hold(name, down=False)

    def _targets(self):
        return list(self.window.top.focus.targets)


class Faults(logging.Handler):
    """The window logs a fault and carries on. The monkey must not."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record))


@contextmanager
def caged(folder):
    """It can browse only its own folder, and opens no other program."""

    def inside(method):
        return lambda self, path: method(self, path if folder in path.resolve().parents else folder)

    with (
        patch.object(FolderBrowser, "go", inside(FolderBrowser.go)),
        patch.object(FolderBrowser, "_choose", inside(FolderBrowser._choose)),
        patch.dict(os.environ, NUMBA_CACHE_DIR=str(cache_folder())),
        patch.dict(os.environ, HOME=str(folder), UNDERSTUDY_HOME=str(folder / "data")),
        patch("click.launch"),
        patch("game.league.desktop.show"),
    ):
        yield


def furnish(folder):
    """A computer that has been played on. Returns files to drop on the window."""
    (folder / "data").mkdir()
    shutil.copy(STORED / "understudy.db", folder / "data")
    (league := folder / "league").mkdir()
    for player in ("Ada", "Bo"):
        for step in (("join", league), ("enter", "tetris tamer")):
            assert understudy("league", *step, "--player", player).code == 0
    (league / "half-synced.understudy").write_text("{", "utf-8")
    log = understudy("export", "--player", "Ada", "--game", "tetris").out
    (folder / "log.jsonl").write_text(log, "utf-8")
    study = written(folder / "study", 'folder = "."\nconditions = ["active-social"]')
    return [*sorted(STORED.iterdir()), league, folder / "log.jsonl", study, study]


def screens(kind=Screen):
    """The names of the screens that no other is built on."""
    return {name for sub in kind.__subclasses__() for name in screens(sub) or [sub.__name__]}


def let_loose(folder, events, seed, in_step=False):
    """Returns how many events each kind of screen got. `in_step`, it waits for no job."""
    logging.root.addHandler(faults := Faults())
    try:
        with caged(folder):
            files = furnish(folder)
            with running(in_step=in_step) as window:
                (monkey := Monkey(window, seed, files, 0 if in_step else PATIENCE)).run(events)
    finally:
        logging.root.removeHandler(faults)
    assert not faults.found, "\n\n".join(set(faults.found))
    return monkey.visited


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    os.environ.update(
        SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1"
    )
    with tempfile.TemporaryDirectory() as cage:
        visited = let_loose(Path(cage), **vars(parser.parse_args()))
    print(visited, f"Not reached: {sorted(screens() - set(visited))}", sep="\n")
