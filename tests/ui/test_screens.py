"""Each screen does what it says, by keyboard, mouse or pad."""

from concurrent.futures import Future
from dataclasses import replace

import pygame
import pytest

from game.cast import deal
from game.record import Record
from game.store import agents, games, players, statistics
from game.ui.screens.agent_actions import Scores, Versions
from game.ui.screens.dialogs import NameBox, Question
from game.ui.screens.home import MENU, Home
from game.ui.screens.lobby import Lobby
from game.ui.screens.replay import Replay
from game.ui.screens.roster import Roster
from game.ui.screens.settings import Rebinding
from game.ui.stage.first_lesson import PRESSES, PROMPTS, FirstLesson, Graduation
from game.ui.stage.results import Results
from game.ui.stage.stage import Stage, start
from tests.sittings import lineup_for
from tests.ui.driver import running


def teach_a_little(window):
    stage = window.start("tetris", "teach")
    for key in "fjf":
        window.wait(2.7)
        window.key(key)
    window.key("escape")
    window.choose("Leave")
    return stage.session.cast.pupil.entry


def test_every_menu_opens_and_closes_by_pad(window):
    for label in MENU:
        window.top.focus.key = label
        window.pad("A")
        window.frames(10)
        assert not isinstance(window.top, Home)
        window.pad("B")
        assert isinstance(window.top, Home)


def test_the_mouse_alone_starts_a_game_and_switches_its_mode(window):
    window.click(240, 300)
    window.until(lambda: isinstance(window.top, Lobby) and window.top.mine)
    window.click(400, 610)
    stage = window.until(Stage)
    world = stage.session.match.world
    window.click(640, 32)
    window.until(lambda: window.top is stage and stage.session.mode.learning)
    assert stage.session.match.world is world


def test_a_lost_game_shows_its_results_and_its_replay(window):
    stage = window.start("tetris")
    window.key(*["space"] * 30)
    window.until(Results)
    window.wait(1)
    assert list(window.ask(players.bests, window.app.player.id, "tetris")) == ["Marathon"]
    window.choose("Replay")
    replay = window.until(Replay)
    window.key("right", "up", "down", "left", "return")
    window.wait(3)
    assert replay.playback.world.wells[0].board == stage.session.match.world.wells[0].board


def test_a_challenge_counts_in_the_statistics(window):
    window.start("tetris", "challenge")
    window.key(*["space"] * 30)
    window.until(Results)
    figures = window.ask(statistics.figures, window.app.player.id, "tetris")
    assert figures.rivalries == [("tetris/dellacherie", 0, 0, 1)]
    assert figures.totals.own_moves == figures.played["Versus"][0].moves


def test_a_failed_sprint_is_no_time_to_win(window):
    player = window.app.player.id
    for number, (seconds, won) in enumerate([(95.0, True), (4.0, False), (80.0, True)], 1):
        run = games.Listing(number, player, "tetris", "play", "Sprint", 0, seconds, 9, 9, True)
        window.app.clerk.write(games.add, replace(run, won=won), Record({}))
    window.choose("Statistics")
    window.top.focus.key = "Measured in"
    window.key("right")
    assert window.top.measure == "Time to win" and "lowest 80, highest 95" in window.words()


def test_the_roster_renames_duplicates_tests_and_deletes(window):
    teach_a_little(window)
    window.choose("Agents")
    window.choose("Rename")
    window.until(NameBox)
    window.type("Moth")
    window.key("return")
    window.until(lambda: window.top.entries[0].name == "Moth")
    window.choose("Duplicate")
    window.until(lambda: window.top.entries[0].name == "Moth 2")
    for label, box in (("Test", Scores), ("Versions", Versions)):
        window.choose(label)
        window.until(box)
        window.key("escape")
    window.choose("Delete")
    window.choose("Delete")
    window.until(Roster)
    assert [(e.name, e.presses) for e in window.ask(agents.roster)] == [("Moth", 3)]


def test_a_new_key_and_a_new_player_outlast_a_restart():
    with running() as window:
        window.choose("profile")
        window.choose("New player")
        window.type("Bo")
        window.key("return")
        window.until(lambda: window.app.player.name == "Bo")
        window.key("escape")
        window.until(Home)
        window.choose("Settings")
        window.key("right", "right")
        window.choose(("tetris", 3))
        window.until(Rebinding)
        window.key("g", "escape")
    with running() as window:
        stage = window.start("tetris", rules="relaxed")
        window.key("space", "g")
        assert (window.app.player.name, stage.session.match.moves) == ("Bo", 1)


def test_flat_out_watching_logs_nothing_and_slowing_down_logs_a_whole_replay(window):
    stage = window.start("tetris", "watch", rules="classic")
    window.key(*["equals"] * 7)
    before = stage.session.journal.listing.moves
    window.frames(120)
    assert stage.session.match.moves > before + 20
    assert stage.session.journal.listing.moves == before
    window.key("minus", "minus")
    window.wait(1)
    [listing] = window.ask(games.listings, window.app.player.id, "tetris")
    assert window.ask(games.record, listing).choices[before].snapshot


def test_the_first_lesson_leads_to_a_taught_agent(window):
    window.choose("First lesson")
    lesson = window.until(FirstLesson)
    for _ in range(4 * PRESSES):
        if window.top is lesson:
            window.frames(4, 0.45)
            window.key("f")
    assert lesson.prompt == len(PROMPTS)
    assert isinstance(window.top, Graduation)
    window.choose("Challenge it")
    [pupil] = window.until(lambda: window.top.mine).mine.roster
    assert pupil.presses >= PRESSES
    assert window.top.lineup.rivals == [pupil.id]


@pytest.mark.parametrize("name", ["notes.txt", "photo.png", "log.jsonl", "card.understudy"])
def test_dropping_a_stray_file_says_so(window, tmp_path, name):
    (tmp_path / name).write_bytes(b"\x89PNG nothing of use")
    window.drop(tmp_path / name)
    if isinstance(window.top, Question):
        window.key("return")
    window.until(lambda: name in " ".join(window.said()))
    assert isinstance(window.top, Home)


def test_closing_the_window_quits(window):
    window.post(pygame.QUIT)
    window.frames()
    assert not window.app.running


def test_a_restart_waits_for_a_thinker_to_make_the_next_puzzle(window, monkeypatch):
    stage = window.start("gridworld", level="endless-mazes")
    first, dealt = stage.session.match, Future()
    monkeypatch.setattr(window.app.thinker, "submit", lambda *work: dealt)
    window.key("r", "r", "up", "down", "left", "right")
    assert (stage.session.match, first.moves) == (first, 0)
    dealt.set_result(opening := deal(stage.session.lineup))
    window.frames()
    assert stage.session.match.world is opening.world


def test_down_from_the_first_game_is_the_first_lesson(window):
    window.key("down")
    assert window.top.focus.key == "First lesson"


def test_a_toast_leaves_a_page_and_its_heading_clear(window):
    window.choose("Settings")
    window.wait(1)
    page = window.app.window.get_surface().subsurface(0, 0, 1280, 676)
    before = pygame.image.tobytes(page, "RGB")
    window.app.say("Something has happened")
    window.wait(1)
    assert window.said()
    assert pygame.image.tobytes(page, "RGB") == before


def test_the_longest_pause_menu_fits_the_window(window):
    lineup = lineup_for("gridworld", "teach")
    lineup.method = "tamer-rl"
    start(window.app, lineup)
    window.until(Stage).pause_items |= dict.fromkeys(["Next trainer", "Enter it"], print)
    window.key("escape")
    places = list(window.top.focus.targets.values())
    assert len(places) > 10
    assert pygame.FRect(0, 90, 1280, 560).contains(places[0].unionall(places))
