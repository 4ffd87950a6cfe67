import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.modes import CHALLENGE
from game.refusal import Refusal
from game.store.players import Player
from game.ui.screens.lobby import Lobby
from game.ui.screens.settings import SettingsScreen
from game.ui.settings import LONGEST, read_settings
from tests.cli.test_commands import JSON

PLACES = [
    ["volume"],
    ["handling", "das"],
    ["keys", "tetris", "left"],
    *(["lineups", "tetris challenge", key] for key in ("mode", "rivals", "skill", "agent")),
    ["lineups", "tetris challenge", "picks", "pace"],
]


def test_any_stored_value_is_used_or_explained(window):
    app = window.app

    @given(st.sampled_from(PLACES), JSON)
    def check(place, value):
        stored = inner = {"lineups": {"tetris challenge": {"game": "tetris", "mode": "challenge"}}}
        for key in place[:-1]:
            inner = inner.setdefault(key, {})
        inner[place[-1]] = value
        app.become(Player(app.player.id, app.player.name, json.dumps(stored)))
        for screen in (SettingsScreen(app, "tetris"), lobby := Lobby(app, "tetris", CHALLENGE)):
            app.open(screen)
            window.until(lambda screen=screen: screen is not lobby or lobby.mine)
            assert screen.focus.targets
            app.close(screen)

    check()
    assert "settings are back to the usual" in window.said()[0]


def test_overlong_settings_are_refused():
    with pytest.raises(Refusal, match="longer"):
        read_settings(" " * LONGEST + "{}")
