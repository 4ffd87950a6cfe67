import pytest

from game.cloning.groups import STYLE
from game.cloning.review import review
from game.store import games
from game.ui.screens.groups import Groups
from game.ui.screens.lobby import Lobby
from game.ui.screens.report_card import ReportCard
from game.ui.screens.review import ReviewScreen, open_review
from tests.cloning.owners import GAMES, add_player, games_of, walks


def opened(window, screen):
    window.app.open(screen)
    return screen


def test_the_report_card_leads_to_a_challenge_by_keyboard(window, tmp_path):
    window.ask(add_player, tmp_path, window.app.player.name, walks("zigzags"))
    screen = opened(window, ReportCard(window.app, "gridworld"))
    window.until(lambda: screen.reports)
    assert screen.reports[screen.period].match > 0.9
    window.key("down", "return")
    lobby = window.until(Lobby)
    window.until(lambda: lobby.mine)
    assert lobby.mode.contest
    assert [entry.origin.refresh for entry in lobby.mine.roster] == [True]


def test_a_group_is_cloned_and_challenged(window, tmp_path):
    for name, habit in (("Ada", "zigzags"), ("Bo", "zigzags"), ("Cy", "vertical first")):
        window.ask(add_player, tmp_path, name, walks(habit))
    screen = opened(window, Groups(window.app, "gridworld"))
    window.until(lambda: screen.found)
    window.key("right")
    assert screen.way == STYLE
    window.choose("Style B")
    window.until(lambda: screen.roster)
    window.choose("Style B")
    assert window.until(Lobby).lineup.rivals == [screen.roster["Style B (Grid Puzzles)"].id]


def test_a_review_opens_from_the_log(window, tmp_path):
    player = window.ask(add_player, tmp_path, "Ada", walks("zigzags")[:1])
    open_review(window.app, window.ask(games.listings, player.id, "gridworld")[0])
    screen = window.until(ReviewScreen)
    assert screen.review.agreed == len(walks("zigzags")[0].choices)
    window.choose("Done")
    assert window.top is not screen


@pytest.mark.parametrize("name", GAMES)
def test_a_review_shows_both_moves_in_turn(window, name):
    found = review(GAMES[name], max(games_of(name)[0], key=lambda each: len(each.choices)))
    listing = games.Listing(1, 1, name, "play", "A game", 0)
    screen = opened(window, ReviewScreen(window.app, listing, found))
    window.wait(2.5)
    assert screen.playback.played
    assert not screen.experts
    window.wait(1)
    assert screen.experts
    window.key("down")
    assert (screen.moment, screen.experts) == (found.moments[1], False)
    window.key("return")
    assert screen.experts
