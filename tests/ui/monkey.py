"""Random keys, clicks, pad events and resizes, across every screen.

python -m tests.ui.monkey --events 100000 --seed 1
"""

import argparse
import logging
import os
import random
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pygame

from game.ui.kit.inputs import PAD_BUTTONS
from game.ui.league.browser import FolderBrowser
from game.ui.screens.home import Home
from tests.ui.driver import running

MENU_KEYS = ["up", "down", "down", "left", "right", "right", "return", "return", "tab"]
OTHER_KEYS = "space escape backspace minus equals period f11 delete lshift 1 2 " + " ".join(
    "abcdefghijklmnopqrstuvwxyz"
)
SIZES = (640, 360), (1024, 600), (1280, 720), (700, 900), (1366, 768)
WORDS = "a", "Zoë", "学校", "'; --", " ", "../..", "=1+1", "\u202e", "😀" * 70
HOME_EVERY = 250  # events


class Monkey:
    def __init__(self, window, seed):
        self.window, self.rng, self.visited = window, random.Random(seed), Counter()
        self.tricks = {
            self.menu_key: 40,
            self.other_key: 20,
            self.choose_anything: 8,
            self.click: 10,
            self.pad: 12,
            self.wheel: 2,
            self.type: 2,
            self.wait: 4,
            self.interrupt: 0.5,
            self.resize: 0.3,
        }

    def run(self, events):
        for number in range(1, events + 1):
            self.rng.choices(list(self.tricks), list(self.tricks.values()))[0]()
            self.window.frames()
            self.visited[type(self.window.top).__name__] += 1
            if number % HOME_EVERY == 0:
                self.go_home()

    def go_home(self):
        """No dead end: going back, and leaving where that is offered, always gets there."""
        for _ in range(60):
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

    def choose_anything(self):
        if targets := self._targets():
            self.window.top.focus.key = self.rng.choice(targets)
            self._tap("return")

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
        patch.dict(os.environ, HOME=str(folder), UNDERSTUDY_HOME=str(folder / "data")),
        patch("click.launch"),
        patch("game.league.desktop.show"),
    ):
        yield


def let_loose(folder, events, seed, in_step=False):
    """Returns how many events each kind of screen got."""
    logging.root.addHandler(faults := Faults())
    try:
        with caged(folder), running(in_step=in_step) as window:
            (monkey := Monkey(window, seed)).run(events)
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
        print(let_loose(Path(cage), **vars(parser.parse_args())))
