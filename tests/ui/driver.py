"""The whole game with no display, driven by the events that a keyboard and mouse would send."""

import time
from concurrent.futures import wait
from contextlib import contextmanager
from threading import Thread
from unittest.mock import patch

import pygame

from game.ui.app import App
from game.ui.arrival import arrive
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import PAD_BUTTONS
from game.ui.screens.home import Home
from game.ui.stage.stage import Stage, start
from game.ui.window import open_window
from tests.sittings import lineup_for

FRAME = 1 / 60


class Driver:
    def __init__(self, app):
        self.app = app

    @property
    def top(self):
        return self.app.top

    def frames(self, count=1, seconds=FRAME):
        for _ in range(count):
            self.app.frame(seconds)

    def wait(self, seconds):
        """Let game time pass, as fast as it can."""
        self.frames(round(seconds / 0.1), 0.1)

    def until(self, wanted, patience=180):
        """Run frames until a kind of screen is on top, or a function gives something true."""
        deadline = time.monotonic() + patience
        while not (isinstance(self.top, wanted) if isinstance(wanted, type) else wanted()):
            assert time.monotonic() < deadline, f"still on {self.top}, saying {self.said()}"
            self.frames()
            time.sleep(0.005)
        self.frames(2)
        return self.top

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def hold(self, name, down=True):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode)

    def key(self, *names):
        """Tap keys, named as after `pygame.KSCAN_`."""
        for name in names:
            self.hold(name)
            self.hold(name, down=False)
            self.frames(2)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frames(2)

    def click(self, x, y):
        self.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_LEFT)
        self.post(pygame.MOUSEBUTTONUP, pos=(x, y), button=pygame.BUTTON_LEFT)
        self.frames(3)

    def choose(self, key):
        """Move the focus to a widget, usually known by its label, and accept it."""
        self.until(lambda: self._focus_on(key), patience=60)
        self.top.focus.key = key  # something that loaded meanwhile may have taken it
        self.key("return")

    def start(self, game, mode="play", **picks):
        """Open a stage, past its countdown."""
        start(self.app, lineup_for(game, mode, **picks))
        stage = self.until(Stage)
        self.wait(1.5 * stage.hands.countdown.running)
        return stage

    def pad(self, *names):
        """Tap a pad's buttons."""
        for name in names:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.post(kind, instance_id=0, button=PAD_BUTTONS[name])
            self.frames(2)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frames(2)

    def said(self):
        return [toast.words for toast in self.app.toasts.showing]

    def words(self):
        """All the text in the next frame."""
        with patch.object(Canvas, "text", autospec=True, side_effect=Canvas.text) as text:
            self.frames()
        return " ".join(call.args[1] for call in text.call_args_list)

    def ask(self, errand, *arguments):
        """Read the database, once all that the game has written is in it."""
        return self.app.clerk.ask(errand, *arguments).result()

    def picture(self, path):
        pygame.image.save(self.app.window.get_surface(), path)

    def _focus_on(self, key):
        self.top.focus.key = key
        self.frames()
        return key in self.top.focus.targets


def _awaited(start):
    def started(*arguments, **named):
        wait([answer := start(*arguments, **named)])
        return answer

    return started


class _JoinedThread(Thread):
    def start(self):
        super().start()
        self.join()


@contextmanager
def running(first_screen=Home, in_step=True):
    """`in_step`, background threads answer by the next frame, however busy the machine is."""
    window = open_window()
    window.size = 1280, 720
    driver = Driver(app := App(window))
    if in_step:
        app.clerk.ask, app.thinker.submit = _awaited(app.clerk.ask), _awaited(app.thinker.submit)
    with patch("game.ui.background.Thread", _JoinedThread if in_step else Thread):
        try:
            pygame.event.clear()
            arrive(app)
            driver.until(first_screen)
            yield driver
        finally:
            app.shut_down()
            window.destroy()
