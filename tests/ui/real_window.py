"""The game as its own process on a virtual X display, driven by xdotool."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

MAIN = Path(__file__).parents[2] / "main.py"
# In this order, three rounds of drops cannot reach the top.
SPREAD = ["Left"] * 4, [], ["Right"] * 4, ["Left"] * 2, ["Right"] * 2
OWN_MOVES = "SELECT count(*) FROM choices WHERE player_id"


@contextmanager
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class RealWindow:
    def __init__(self, display, home, command=(sys.executable, MAIN), first_place="Home"):
        self.first_place = first_place
        self.command, self.database = command, home / "understudy.db"
        self.environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def __enter__(self):
        self.game = subprocess.Popen(self.command, env=self.environment)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--class", "Understudy")
        self.xdotool("mousemove", "1", "1", "windowfocus", self.window)
        self.reach(self.first_place)
        return self

    def __exit__(self, *error):
        self.game.kill()
        self.game.wait()

    def xdotool(self, *arguments):
        ran = subprocess.run(
            ["xdotool", *arguments],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=60,
        )
        return ran.stdout.strip()

    def key(self, *keys):
        self.xdotool("key", "--delay", "120", *keys)

    def until(self, condition, meanwhile=()):
        deadline = time.monotonic() + 180
        while not condition():
            assert self.game.poll() is None, "the game has closed"
            assert time.monotonic() < deadline, f"still at {self.title!r}"
            self.key(*meanwhile) if meanwhile else time.sleep(0.1)

    def reach(self, place, meanwhile=()):
        self.until(lambda: place in self.title, meanwhile)
        time.sleep(0.5)

    @property
    def title(self):
        return self.xdotool("getwindowname", self.window)

    def value(self, query):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute(query).fetchone()[0]


def leave(window):
    window.key("Escape")
    window.reach("Paused")
    window.key("Down", "Down", "Down", "Down", "Down", "Down", "Return")
    window.reach("Falling Blocks – Understudy")


def moves_in(mode):
    return f"SELECT total(moves) FROM games WHERE mode = '{mode}'"


def tour(window):
    """From a first start: play, teach, watch, and challenge the clone that the play gave."""
    window.key("Return")
    window.reach("Falling Blocks – Understudy")
    window.key("Return")
    window.reach("Play")
    keys = [key for shift in SPREAD for key in (*shift, "space")] * 3
    while window.value(OWN_MOVES) < 100:
        time.sleep(1.4)  # the countdown
        window.xdotool("key", "--delay", "15", *keys, "r")
    leave(window)

    window.key("Right", "Return")
    window.reach("Teach")
    window.until(lambda: window.value("SELECT count(*) FROM presses") >= 6, ["j", "f"])
    window.until(lambda: window.value(moves_in("teach")))
    leave(window)

    window.key("Right", "Return")
    window.reach("Watch")
    window.until(lambda: window.value(moves_in("watch")))
    leave(window)

    window.key("Right", "Return")
    window.reach("Challenge")
    window.until(lambda: window.value("SELECT count(*) FROM rivals"), ["space"])
    rival = "SELECT kind FROM rivals JOIN agents ON agents.id = agent_id"
    assert window.value(rival) == "clone"
