import shutil

import pytest

from tests.ui.real_window import RealWindow, display, tour

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

OWN_AGENTS_WATCHED = """
    SELECT count(DISTINCT game_id) FROM choices c JOIN agents a ON a.id = c.agent_id
    JOIN games g ON g.id = game_id WHERE mode = 'watch' AND kind != 'bot'
"""


def test_play_teach_watch_clone_and_challenge_then_restart(home):
    with display() as screen:
        with RealWindow(screen, home) as window:
            tour(window)

        with RealWindow(screen, home) as window:
            assert window.value("SELECT count(DISTINCT mode) FROM games") == 4
            window.key("Return")
            window.reach("Falling Blocks – Understudy")
            window.key("Right", "Right", "Return")
            window.reach("Watch")
            window.until(lambda: window.value(OWN_AGENTS_WATCHED) == 2)
