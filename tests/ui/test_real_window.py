import shutil
import time

import pytest

from tests.ui.real_window import RealWindow, display

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

SPREAD = ["Left"] * 4, ["Left"] * 2, [], ["Right"] * 2, ["Right"] * 4
OWN_MOVES = "SELECT count(*) FROM choices WHERE player_id"
OWN_AGENTS_WATCHED = """
    SELECT count(DISTINCT game_id) FROM choices c JOIN agents a ON a.id = c.agent_id
    JOIN games g ON g.id = game_id WHERE mode = 'watch' AND kind != 'bot'
"""


def leave(window):
    window.key("Escape")
    window.reach("Paused")
    window.key("Down", "Down", "Down", "Down", "Down", "Down", "Return")
    window.reach("Falling Blocks – Understudy")


def moves_in(mode):
    return f"SELECT total(moves) FROM games WHERE mode = '{mode}'"


def test_play_teach_watch_clone_and_challenge_then_restart(home):
    with display() as screen:
        with RealWindow(screen, home) as window:
            window.key("Return")
            window.reach("Falling Blocks – Understudy")
            window.key("Return")
            window.reach("Play")
            keys = [key for shift in SPREAD for key in (*shift, "space")] * 5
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

        with RealWindow(screen, home) as window:
            assert window.value("SELECT count(DISTINCT mode) FROM games") == 4
            window.key("Return")
            window.reach("Falling Blocks – Understudy")
            window.key("Right", "Right", "Return")
            window.reach("Watch")
            window.until(lambda: window.value(OWN_AGENTS_WATCHED) == 2)
