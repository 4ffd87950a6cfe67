"""A player who reads nothing is led on to the next thing."""

import pytest

from game.ui.screens.lobby import OWN_CLONE, Lobby
from game.ui.stage.results import INVITATION, Results
from game.ui.stage.stage import Stage


def enter_lobby(window, game):
    window.choose(game)
    return window.until(lambda: window.top.mine)


def test_the_results_invite_a_challenge_once_there_is_enough_play(window):
    lobby = enter_lobby(window, "tetris")
    window.key("down", "return")
    stage = window.until(Stage)
    while INVITATION not in window.top.focus.targets:
        if isinstance(window.top, Results):
            window.choose("Play again")
        window.wait(1.5)
        while not stage.session.match.ended:
            window.key("space")
        window.until(Results)
        window.ask(lambda db: None)
        window.wait(0.5)
    window.choose(INVITATION)
    assert (window.top, lobby.mode.contest, lobby.lineup.rivals) == (lobby, True, [OWN_CLONE])
    assert "Rival's speed" not in lobby.focus.targets


def test_the_next_lesson_goes_on_with_the_same_agent(window):
    lobby = enter_lobby(window, "tetris")
    window.key("right", "return")
    pupil = window.until(Stage).session.cast.pupil.entry
    window.wait(3)
    window.key("j", "escape")
    window.choose("Leave")
    window.until(lambda: isinstance(window.top, Lobby) and lobby.mine.roster)
    window.key("return")
    assert window.until(Stage).session.cast.pupil.entry.id == pupil.id


@pytest.mark.parametrize(("game", "knob"), [("tron", "Arena"), ("gridworld", "Puzzle")])
def test_the_lobby_shows_the_chosen_map(window, game, knob):
    lobby = enter_lobby(window, game)
    first = window.until(lambda: lobby.side._preview) and lobby.side._preview
    lobby.focus.key = knob
    window.key("right")
    window.until(lambda: lobby.side._preview is not first)
    assert lobby.side._previewed == lobby.lineup


def test_the_lobby_shows_the_keys_of_the_chosen_rules(window):
    lobby = enter_lobby(window, "tetris")
    assert "Hold" in [hint.words for hint in lobby.front.hints(lobby.mode, lobby.side.world)]


def test_pages_open_at_the_game_that_was_last_visited(window):
    enter_lobby(window, "tron")
    for page in ("Agents", "Statistics", "Replays"):
        window.key("escape")
        window.choose(page)
        assert window.top.game == "tron"
