"""What real desks, displays and operating systems do to the window."""

import logging
import sys
from contextlib import closing

import pygame
import pytest

from game.store import database, games
from game.ui import launch
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import code_label
from game.ui.kit.sound import Speaker
from game.ui.screens.dialogs import NameBox, Question
from game.ui.screens.home import Home
from game.ui.stage.menus import PauseMenu
from tests.ui.driver import running


def test_with_no_sound_device_it_is_silent(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonsense")
    speaker = Speaker()
    speaker.open()
    speaker.volume = 1
    speaker.play("win")
    assert pygame.mixer.get_init() is None


def test_a_crash_with_no_console_leaves_a_log_and_a_message_box(monkeypatch, home):
    boxes = []
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(pygame, "quit", lambda: None)
    monkeypatch.setattr(
        pygame.display, "message_box", lambda title, words, kind: boxes.append(words)
    )
    monkeypatch.setattr(Home, "draw", lambda self, ui: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        launch.launch()
    assert "ZeroDivisionError" in (home / "understudy.log").read_text()
    assert "understudy.log" in boxes[0]


def test_a_key_acts_by_its_place_whatever_it_types(window):
    stage = window.start("tetris", rules="relaxed")
    window.post(pygame.KEYDOWN, scancode=pygame.KSCAN_C, key=ord("с"))  # a Russian layout
    window.frames()
    assert stage.people[0].piece.held
    assert [code_label(code) for code in (pygame.KSCAN_C, pygame.KSCAN_LEFT)] == ["C", "←"]


def test_text_input_is_on_only_in_a_name_box(window, monkeypatch):
    typing, names = [], []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: typing.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: typing.append(False))
    window.app.open(NameBox(window.app, "Name", "old", names.append))
    window.type("Zoë 学校")
    assert typing[-1]
    window.key("return")
    window.start("tetris")
    assert (typing[-1], names) == (False, ["Zoë 学校"])


@pytest.mark.parametrize("size", [(1024, 600), (1366, 768), (3840, 2160), (700, 900)])
def test_the_whole_layout_fits_any_display_at_its_real_resolution(window, size):
    window.app.window.size = size
    window.frames(2)
    canvas = Canvas(window.app.window.get_surface())
    assert canvas.surface.size == size
    assert canvas.surface.get_rect().contains(canvas.pixels(pygame.FRect(0, 0, 1280, 720)))
    window.click(*canvas.pixel((1090, 68)))
    assert type(window.top).__name__ == "Profiles"


@pytest.mark.parametrize("event", [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
def test_losing_the_focus_or_a_pad_pauses_and_lets_go_of_the_keys(window, event):
    stage = window.start("tetris", rules="relaxed")
    window.hold("left")
    window.frames()
    pose = stage.people[0].piece.pose
    window.post(event, instance_id=7)
    window.until(PauseMenu)
    window.pad("A")
    window.wait(3)
    assert window.top is stage
    assert stage.people[0].piece.pose == pose


def test_pads_come_and_go(window):
    stage = window.start("tetris", rules="relaxed")
    for _ in range(2):
        window.post(pygame.CONTROLLERDEVICEADDED, device_index=0)
    window.pad("↑")
    assert stage.session.match.moves == 1


def test_a_tap_within_one_frame_counts(window):
    stage = window.start("tetris", rules="relaxed")
    for _ in range(3):
        window.hold("space")
        window.hold("space", down=False)
    window.frames(2)
    assert stage.session.match.moves == 3


def test_a_stalled_frame_brings_no_burst_and_no_stray_reward(window):
    stage = window.start("tron", "teach")
    window.wait(1)
    moves = stage.session.match.moves
    window.hold("j")
    window.frames(seconds=5)
    assert stage.session.match.moves <= moves + 2
    assert stage.session.cast.pupil.entry.presses == 0


@pytest.mark.parametrize("game", ["tetris", "tron", "gridworld"])
def test_a_press_shows_on_its_move_and_is_stamped_on_the_moves_clock(window, game):
    stage = window.start(game, "teach")
    window.until(lambda: window.wait(0.1) or stage.session.cast.pupil.entry.moves)
    window.wait(0.4)
    window.key("f")
    assert stage.trainer.marks
    assert all(mark.total < 0 for mark in stage.trainer.marks)
    record = window.ask(games.record, stage.session.journal.listing)
    landed = next(choice.landed for choice in record.choices if choice.seat == 0)
    assert record.presses[0].time - landed == pytest.approx(0.5, abs=0.15)


def test_frames_go_on_while_another_copy_locks_the_database(window):
    stage = window.start("tetris", rules="relaxed")
    with closing(database.connect()) as other:
        other.execute("BEGIN IMMEDIATE")
        window.key(*["space"] * 30)
        window.until(lambda: window.app.clerk.trouble)
        assert stage.session.match.ended
    [listing] = window.ask(games.listings, window.app.player.id, "tetris")
    assert listing.finished


def test_a_damaged_save_is_explained_and_the_backup_offered():
    with running() as window:
        window.start("tetris", rules="relaxed")
        window.key("space")
    database.back_up_daily()
    database.path().write_bytes(b"junk" * 1000)
    with running(Question) as window:
        assert "damaged" in window.top.words
        window.choose("Use the last backup")
        window.until(Home)
        assert len(window.ask(games.listings, window.app.player.id, "tetris")) == 1
