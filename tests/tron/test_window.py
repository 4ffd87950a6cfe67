"""Light Cycles in the whole window, played by its keys."""

from game.agent import bot_entries
from game.modes import GUEST, Lineup
from game.tron import arena_files
from game.tron.definition import GAME
from game.tron.front import FRONT
from game.tron.front.arena_picker import ArenaPicker
from game.ui.screens.lobby import Lobby
from game.ui.stage.results import Results
from game.ui.stage.stage import Stage, start

PICKS = {"arena": "walled", "size": "small", "speed": 8}
YARD = "name: Yard\n#####\n#1.2#\n#...#\n"


def test_four_people_share_the_keyboard_to_the_end_of_a_round(window):
    start(window.app, Lineup("tron", "play", PICKS, rivals=[GUEST] * 3))
    stage = window.until(Stage)
    while stage.hands.countdown.running:
        window.frames()
    window.key("up", "s", "l", "v")
    window.until(Results)
    assert [moves[0] for moves in stage.session.match.world.moves()] == list("UDRL")


def test_a_press_in_the_rerun_goes_to_the_move_on_show(window):
    rival = bot_entries(GAME)[1].id
    start(window.app, Lineup("tron", "teach", {"arena": "walled", "size": "small"}, rivals=[rival]))
    stage = window.until(Stage)
    while stage.session.ended_at is None:
        window.frames(1, 0.4)
    window.wait(1.4)
    window.key("f")
    (mark,) = stage.trainer.marks
    moves = stage.session.match.world.position.riders[0].moves
    assert (mark.total, mark.chose.decision.rider.moves) == (-1, max(moves - 3, 0))


def test_a_dropped_arena_is_added_once_and_chosen(window, tmp_path):
    file = tmp_path / "Yard.txt"
    for text in (YARD, YARD, YARD.replace("...", ".#.")):
        file.write_text(text)
        window.drop(file)
    assert sorted(f.name for f in arena_files.own_folder().iterdir()) == ["Yard 2.txt", "Yard.txt"]
    assert window.app.settings.lineups["tron play"].picks["arena"] == "yard 2"


def test_a_dropped_file_is_refused_with_its_line_or_left_to_another_game(window, tmp_path):
    file = tmp_path / "yard.txt"
    file.write_text(YARD.replace("...", ".?."))
    window.drop(file)
    assert "yard.txt, line 4: '?'" in window.said()[-1]
    for text in ("title: Part 1...\n\nS . #\n. . G\n", "# Notes\n1. Milk\nversion 0.1.2", ""):
        file.write_text(text)
        assert not FRONT.open_file(window.app, file)
    assert not arena_files.own_folder().exists()


def test_the_picker_passes_over_a_broken_arena(window):
    arena_files.own_folder().mkdir(parents=True)
    (arena_files.own_folder() / "bad.txt").write_text("1.?2")
    window.app.open(lobby := Lobby(window.app, "tron"))
    window.until(lambda: lobby.mine)
    window.choose("Arena")
    picker = window.until(ArenaPicker, 10)
    window.key(*["down"] * len(arena_files.knob().choices), "return")
    assert (window.top, picker.viewed) == (picker, "bad")
    window.key("up", "up", "return")
    assert (window.top, lobby.lineup.picks["arena"]) == (lobby, "stadium")


def test_a_pupil_that_hears_no_presses_gets_no_rerun(window):
    picks, rival = {"arena": "walled", "size": "small"}, bot_entries(GAME)[1].id
    start(window.app, Lineup("tron", "teach", picks, rivals=[rival], method="sarsa"))
    stage = window.until(Stage)
    match = stage.session.match
    while stage.session.ended_at is None:
        window.frames(1, 0.4)
    window.wait(2.5)
    assert stage.session.match is not match


def test_freezing_stops_the_rerun_and_a_press_is_for_the_move_on_show(window):
    stage = window.start("tron", "teach")
    while stage.session.ended_at is None:
        window.frames(1, 0.4)
    match = stage.session.match
    while (stage.view._rerun.progress(stage.scene()) or 0) < 1:
        window.frames()
    window.key("p")
    window.wait(6)
    window.key("f")
    assert stage.session.match is match
    assert [mark.chose for mark in stage.trainer.marks] == [stage.view._rerun.moves[1]]


def test_riders_of_one_name_are_told_apart(window):
    start(window.app, Lineup("tron", "play", PICKS, rivals=[bot_entries(GAME)[1].id] * 3))
    assert window.until(Stage).names()[1:] == ["Cruiser", "Cruiser 2", "Cruiser 3"]
