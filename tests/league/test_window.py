"""The league as a player meets it. Jobs run in other processes, so the calendar is the real one."""

import pytest

from game.league import cards
from game.league.tournament import FORFEITED, Duel, Entrant, Tournament
from game.store import agents, games, players
from game.store import league as store
from game.ui.league.beside import around_you
from game.ui.league.browser import FolderBrowser
from game.ui.league.cards import export_card
from game.ui.league.notifications import Notifications
from game.ui.league.parts import Picker
from game.ui.league.projector import Projector
from game.ui.league.screen import League
from game.ui.league.tournament import Ratings
from game.ui.screens.dialogs import NameBox, Question
from game.ui.screens.home import Home
from game.ui.screens.lobby import Lobby
from tests.league.field import FAIR, STRONG, WEAK, Player, taught
from tests.sittings import lineup_for, play, sitting


@pytest.fixture
def calendar():
    """In place of the fixed one."""


def test_a_dropped_card_can_be_challenged_and_passed_on(window, tmp_path, home):
    (path := tmp_path / "Pip.UNDERSTUDY").write_bytes(cards.encode(card := taught("gridworld")))
    window.drop(path)
    window.until(Question)
    window.choose("Challenge")
    (entry,) = window.ask(agents.roster)
    assert window.until(Lobby).lineup.rivals == [entry.id]
    export_card(window.app, entry)
    window.until(Question)
    assert cards.decode(next((home / "cards").iterdir()).read_bytes())[0] == card


def test_a_pad_can_choose_a_folder_to_join(window, shared):
    window.choose("League")
    window.choose("Join or change league")
    window.until(Picker)
    window.choose(("options", 1))
    browser = window.until(FolderBrowser)
    (inner := shared / "Class").mkdir()
    browser.go(shared)
    for path in (shared, inner):
        window.until(lambda path=path: browser.here and browser.here.path == path)
        window.pad("A")
    window.until(Question)
    window.pad("A")
    window.until(lambda: window.ask(store.folders, window.app.player.id) == {str(inner): ""})
    assert not any(inner.iterdir())


def test_a_class_from_joining_to_the_final(window, shared, joined, home):
    app = window.app
    joined("Bo", STRONG), joined("Cy", WEAK)
    window.drop(shared)
    window.choose("Join")
    window.until(lambda: window.ask(store.folders, app.player.id))
    Player(home, app.player.name).run("enter", FAIR)
    app.open(League(app, "gridworld"))
    window.until(lambda: app.post.unread == 1)
    window.choose((("gridworld", "everyone"), 0))
    window.choose("Star")
    window.choose("Friends")
    assert len(window.ask(store.stars, app.player.id)) == 1
    assert [look.board for look in window.ask(store.looks, app.player.id)] == [
        "everyone",
        "friends",
    ]
    window.choose("Inbox")
    window.until(lambda: isinstance(window.top, Notifications) and window.top.notices)
    (notice,) = window.ask(store.notices, app.player.id)
    assert notice.opened and notice.text.startswith("You passed Cy")
    window.key("escape")
    window.choose("Tournament")
    assert len(window.until(Ratings).held.entrants) == 3
    window.choose("Play the final")
    projector = window.until(Projector)
    window.wait(4)
    while not projector.decided:
        window.key("right")
    assert projector.held.champion.player != "Cy"


def test_a_final_between_agents_of_one_name_says_whose_won(window):
    entrants = [Entrant("Ada", "Comet"), Entrant("Bo", "Comet")]
    held = Tournament("tetris", entrants, [Duel((0, 1), 1, None, FORFEITED)] * 2)
    window.app.open(Projector(window.app, held))
    window.frames()
    window.key("right")
    assert "Bo wins game 1" in window.words()


def test_turns_are_credited_and_a_game_that_is_left_is_finished_and_ranked(window):
    first = window.app.player.id
    stage = window.start("tetris", "teach")
    window.key("escape")
    window.choose("Take turns")
    window.choose("Add someone")
    window.until(NameBox)
    window.type("Bo")
    window.key("return")
    window.until(lambda: len(window.top.chosen) == 2)
    window.choose("Start")
    window.wait(3)
    window.key("j", "escape")
    window.choose("Next trainer")
    stage.restart()
    window.wait(3)
    window.key("f", "f")
    for _ in stage.panel.pages:
        window.key("n")
    pupil, second = stage.session.cast.pupil.entry, window.ask(players.named, "Bo").id
    assert window.ask(store.presses_by_trainer, pupil.id, "tetris") == {first: 1, second: 2}
    assert len(window.ask(store.looks, first)) == 2
    window.app.close(window.app.screens[1], then=Home(window.app))
    window.until(lambda: any(e.day for e in window.ask(store.contenders, store.LOCAL, "tetris")))
    assert window.ask(games.listings, first, "tetris")[0].title.endswith("finished alone")


def test_another_trainers_demonstration_is_not_the_players_own_play():
    with sitting(lineup_for("tetris", "teach")) as session:
        session.demonstrate(True)
        play(session, 2)
        session.journal.trainer_id += 1
        play(session, 3)
        assert (session.journal.listing.moves, session.journal.listing.own_moves) == (5, 2)


def test_a_lesson_says_when_it_replaces_the_entry_and_an_idle_one_does_not(window):
    def lesson(*keys):
        stage = window.start("tetris", "teach")
        window.wait(3)
        window.key(*keys)
        window.app.close(stage)
        (entry,) = window.ask(store.contenders, store.LOCAL, "tetris")
        return stage.session.cast.pupil.entry.id == entry.agent_id

    assert lesson("j") and not lesson() and lesson("f")
    window.until(lambda: any("as your league entry" in words for words in window.said()))


def test_a_class_is_added_in_a_row_and_everyone_takes_a_turn(window):
    def add(name):
        window.choose("New player")
        window.type(name)
        window.key("return")

    window.choose("profile")
    for name in ("Zed", "ada"):
        add(name)
        window.until(lambda name=name: name in [player.name for player in window.top.everyone])
    assert [player.name for player in window.top.everyone] == ["ada", "Player 1", "Zed"]
    add("ZED")
    window.until(Question)
    assert window.app.player.name == "ada"
    window.choose("That is me")
    window.until(Home)
    stage = window.start("tetris", "teach")
    window.key("escape")
    for label in ("Take turns", "Everyone", "Start"):
        window.choose(label)
    window.until(lambda: window.top is stage)
    assert stage.session.trainer_id == window.ask(players.named, "Zed").id
    window.key("return")
    assert stage.session.trainer_id == window.ask(players.named, "ada").id


def test_the_small_board_always_shows_the_leader_and_you():
    class Row:
        you = False

    for count in range(1, 12):
        for place in range(count):
            rows = [Row() for _ in range(count)]
            rows[place].you = True
            shown = around_you(rows, 6)
            assert len(set(shown)) == min(count, 6) and {rows[0], rows[place]} <= set(shown)
