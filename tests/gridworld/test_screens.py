"""The picker and the editor, in the whole window."""

import pygame
import pytest

from game.gridworld import library
from game.gridworld.front import FRONT, workbench
from game.gridworld.front.board import Board
from game.gridworld.front.editor import LEVEL_AREA, Editor
from game.gridworld.front.picker import Picker
from game.gridworld.front.shelves import CAMPAIGN, YOURS
from game.gridworld.text import parse
from game.ui.kit.canvas import Canvas
from game.ui.screens.dialogs import NameBox, Question
from game.ui.screens.lobby import Lobby
from game.ui.stage.results import Results
from game.ui.stage.stage import Stage
from tests.ui.driver import running


@pytest.fixture
def editor(window):
    window.app.open(Editor(window.app, parse("title: Tiny\nS...\n....\n...G")))
    return window.until(Editor)


def browse(window):
    window.choose("Puzzle")
    window.until(lambda: isinstance(window.top, Picker) and window.top.shelves)
    return window.top


def lobby(window):
    window.app.open(Lobby(window.app, "gridworld"))
    return window.until(lambda: window.top.mine)


def spot(window, editor, cell):
    canvas = Canvas(window.app.window.get_surface())
    return Board(canvas, LEVEL_AREA, editor.draft.level).centre(cell)


def pad(window, *buttons):
    for button in buttons:
        number = getattr(pygame, f"CONTROLLER_BUTTON_{button}")
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            window.post(kind, button=number, instance_id=0)
        window.frames(2)


def test_stars_earned_in_play_show_in_the_picker(window):
    lobby(window)
    window.choose("Start")
    window.until(Stage)
    ways = {"R": "right", "L": "left", "U": "up", "D": "down"}
    window.key(*(ways[move] for move in "RLRRDDRRUURRDD"))
    window.wait(2)
    window.until(Results).back()
    picker = browse(window)
    assert [picker.stars(card) for card in picker.shelves[CAMPAIGN][:2]] == [2, 0]
    window.key("down", "down", "down", "down", "right", "return")
    assert window.top.lineup.picks["level"] == "frozen-vault"


def test_a_broken_file_is_listed_beside_a_good_one(window):
    library.save(parse("title: Good\nS.G"))
    (library.folder() / "broken.txt").write_text("S.\n.?\n.G")
    picks = lobby(window).lineup.picks
    picker = browse(window)
    window.key("e", "e", "return")
    assert (window.top, picker.section) == (picker, YOURS)
    assert window.said()[-1].startswith("broken.txt, line 2: '?'")
    window.key("right", "return")
    assert picks["level"] == "mine/good-1"


def test_a_level_is_painted_by_keys_checked_played_and_saved(window, editor):
    window.key("up")
    window.hold("return")
    window.key("down", "down")
    window.hold("return", down=False)
    assert editor.draft.level.rows == ("S.#.", "..#.", "..#G")
    window.until(lambda: editor.verdict)
    window.key("p")
    assert (window.top, window.said()) == (editor, ["There is no way from the start to the goal."])
    window.key("return", "p")
    stage = window.until(Stage)
    assert stage.session.match.world.puzzle.rows == ("S.#.", "..#.", "...G")
    window.key("escape")
    window.choose("Leave")
    window.key("s", "z", "s")
    assert [entry.level.rows for entry in library.mine()] == [("S.#.", "..#.", "..#G")]


def test_a_quick_drag_leaves_no_gaps_and_is_one_undo(window, editor):
    window.key("6")
    window.post(pygame.MOUSEBUTTONDOWN, pos=spot(window, editor, (0, 1)), button=1)
    window.frames()
    window.post(pygame.MOUSEMOTION, pos=spot(window, editor, (3, 1)))
    window.frames()
    window.post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    assert editor.draft.level.rows[1] == "****"
    window.key("z")
    assert not editor.unsaved
    window.key("y", "2")
    window.click(*spot(window, editor, (1, 1.4)))
    assert editor.draft.level.rows[1] == "****"
    assert editor.draft.level.thin_walls == {((1, 1), (1, 2))}


def test_a_pad_paints_and_resizes(window, editor):
    pad(window, "RIGHTSHOULDER", "A")
    assert editor.draft.level.thin_walls == {((2, 1), (3, 1))}
    pad(window, "DPAD_RIGHT", "DPAD_RIGHT")
    assert editor.focus.key != workbench.LEVEL
    editor.focus.key = "Height"
    pad(window, "DPAD_LEFT", "DPAD_LEFT")
    assert editor.draft.level.rows == ("S...", "...G")


def test_leaving_asks_first(window, editor):
    window.choose("idea")
    window.until(NameBox)
    window.type("Mind: the gap")
    window.key("return", "escape")
    window.until(Question)
    window.choose("Keep editing")
    window.key("escape")
    window.choose("Save")
    assert editor not in window.app.screens
    assert [entry.level.idea for entry in library.mine()] == ["Mind: the gap"]


def test_a_failed_save_keeps_the_editor_open_and_discarding_saves_nothing(window, editor):
    library.folder().write_text("in the way")
    window.key("return", "escape")
    window.choose("Save")
    assert window.top is editor
    library.folder().unlink()
    window.key("escape")
    window.choose("Discard")
    assert (editor in window.app.screens, library.mine()) == (False, [])


def test_shutting_the_window_keeps_unsaved_work():
    with running() as window:
        window.app.open(Editor(window.app))
        window.key("return")
    assert [entry.level.title for entry in library.mine()] == ["Unsaved: My level"]


def test_a_dropped_level_opens_and_other_text_is_left_alone(window, tmp_path):
    path = tmp_path / "Homework.TXT"
    for other in ("1....\n....2", "Shopping list\neggs, goose fat", ""):
        path.write_text(other)
        assert not FRONT.open_file(window.app, path)
    path.write_text("S..\n.G")
    window.drop(path)
    assert window.said() == ["Homework.TXT, line 2: this row has 2 cells, but the first has 3"]
    path.write_text("s..\n..g")
    window.drop(path)
    assert window.until(Editor).draft.level.title == "Homework"


def test_an_own_level_is_deleted_only_after_asking(window, editor):
    editor.save()
    other = library.save(parse("title: Z\nS.G"))
    window.choose("Open")
    picker = window.until(Picker)
    window.until(lambda: picker.shelves)
    window.key("delete")
    window.until(Question)
    window.key("return")
    assert (window.top, len(library.mine())) == (picker, 2)
    window.key("delete")
    window.choose("Delete")
    window.until(lambda: len(picker.shelves[YOURS]) == 1)
    window.key("q", "q", "delete")
    assert window.top is picker
    window.key("escape")
    assert ([entry.name for entry in library.mine()], editor.name) == ([other], None)
