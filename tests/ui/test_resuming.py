"""One game, taken up twice: from a lobby that opened over it, or in a second window."""

import pytest

from game.record import replay
from game.store import games
from game.tetris.definition import GAME
from game.ui.screens.lobby import Lobby
from game.ui.stage.stage import Stage, start


def logged(window):
    return window.ask(games.listings, window.app.player.id, "tetris")


def board_in_log(window, listing):
    record = window.ask(games.record, listing)
    world = GAME.start(record.setup, record.seed)
    assert len(list(replay(record, world))) == listing.moves
    return world.wells[0].board


@pytest.fixture
def stage(window):
    stage = window.start("tetris", rules="relaxed")
    window.key("space", "space")
    return stage


def test_a_game_that_went_on_elsewhere_keeps_both_of_its_endings(window, stage):
    window.app.open(lobby := Lobby(window.app, "tetris"))
    window.choose("Resume last game")
    other = window.until(Stage)
    window.wait(2)
    window.key("left", "left", "space")
    window.app.close(lobby)
    window.wait(2)
    window.key("right", "right", "space", "space")
    branch, trunk = logged(window)
    assert (trunk.moves, branch.moves) == (3, 2)
    for listing, played in ((trunk, other), (branch, stage)):
        assert board_in_log(window, listing) == played.session.match.world.wells[0].board


def test_resuming_from_an_outdated_list_goes_on_from_the_last_move(window, stage):
    [outdated] = logged(window)
    window.key("space")
    window.app.close(stage)
    start(window.app, stage.session.lineup, outdated)
    resumed = window.until(Stage)
    window.wait(2)
    window.key("left", "space")
    [listing] = logged(window)
    assert listing.moves == 4
    assert board_in_log(window, listing) == resumed.session.match.world.wells[0].board
