"""The picture, drawn on a plain surface."""

from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from hypothesis import given
from pygame import FRect

from game.match import Match
from game.modes import TEACH
from game.playback import Playback
from game.seats import AgentSeat
from game.tron.arena import cell_at
from game.tron.definition import GAME
from game.tron.front.floor import Floor
from game.tron.front.motion import BEFORE_RERUN, REACTION, SLOW_MOTION
from game.tron.front.view import FOOT, TronView
from game.tron.survey import territories
from game.ui.demo import Demo
from game.ui.front import Effects, Mark, Scene
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import GOOD
from game.ui.settings import Settings
from tests.tron.rounds import drawn, small_rounds

AREA = FRect(24, 64, 756, 612)
CORRIDORS = "1....# ###### 2....."  # rider 1 hits the wall with its fifth move
PACE = 0.5


@pytest.fixture(autouse=True)
def display():
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_mode((8, 8))
    yield
    pygame.display.quit()


class Show:
    """A round between cruisers, and its view."""

    def __init__(self, world, **settings):
        self.heard, self.canvas = [], Canvas(pygame.Surface((1280, 720)))
        ears = SimpleNamespace(play=lambda name, pitch: self.heard.append(name))
        self.view = TronView(Effects(Settings(**settings), ears))
        cruiser, rng = GAME.bots["cruiser"].policy(), np.random.default_rng(0)
        seats = [AgentSeat(cruiser, rng, PACE) for _ in range(world.seats)]
        self.match = Match(world, seats, [lambda event: self.view.observe(event, world)])
        room = FRect(AREA.topleft, (AREA.width, AREA.height - FOOT))
        self.floor = Floor(self.canvas, room, world.arena)

    def at(self, now, **extras):
        self.match.advance(now)
        since_end = now - self.match.time if self.match.ended else None
        names = ["Rider"] * self.match.world.seats
        self.scene = Scene(self.match, now, 1 / 60, names=names, since_end=since_end, **extras)
        self.canvas.surface.fill("black")
        self.view.draw(self.canvas, AREA, self.scene)
        return pygame.surfarray.array3d(self.canvas.surface.subsurface(self.floor.box))

    def colour(self, x, y, way=0, along=0):
        pixel = self.canvas.pixel(self.floor.at(cell_at(x, y), way, along))
        return tuple(self.canvas.surface.get_at(pixel))[:3]

    def lit(self, *place):
        return max(self.colour(*place)) > 200


def test_riders_glide_evenly_and_arrive_as_the_next_move_lands():
    show, moments = Show(drawn(CORRIDORS)), []
    for quarter in range(4, 16):
        show.at(quarter * PACE / 4)
        moments.append(show.view.moment)
    assert moments == pytest.approx(np.arange(12) / 4)


def test_riders_finish_their_move_when_the_clock_stops():
    show = Show(drawn(CORRIDORS))
    for _ in range(15):
        show.at(2 * PACE)
    assert show.view.moment == 2


def test_a_trail_over_the_edge_shows_on_both_sides():
    show = Show(drawn("...1.. ###### ...2..", "RR", "RR", wrap=True))
    show.at(3 * PACE)
    assert show.lit(5, 0, 1, 0.45)
    assert show.lit(0, 0, 3, 0.45)
    assert not show.lit(2, 0)


@pytest.mark.parametrize("patterns", [False, True])
def test_a_trail_looks_the_same_however_many_frames_drew_it(patterns):
    world = [GAME.start(GAME.trial("wrap", 2, 1), 1) for _ in range(2)]
    steady, sudden = (Show(each, patterns=patterns) for each in world)
    for move in range(20):
        steady.at(move * PACE)
    difference = steady.at(20.5 * PACE).astype(int) - sudden.at(20.5 * PACE)
    assert (abs(difference) > 60).mean() < 0.001


def test_patterns_tell_trails_apart_without_colour():
    show = Show(drawn("1....... ######## 2......."), patterns=True)
    bright, size = show.at(7 * PACE).max(axis=2) > 200, show.floor.pixels
    first, second = (bright[2 * size : 3 * size, y * size : (y + 1) * size] for y in (0, 2))
    assert (first != second).sum() > 20


def test_a_crash_sounds_once_as_the_rider_gets_there():
    show = Show(drawn(CORRIDORS))
    for now in (4 * PACE, 5 * PACE, 5.3 * PACE):
        show.at(now)
    assert show.heard == []
    for now in (5.6 * PACE, 6 * PACE, 9 * PACE):
        show.at(now)
    assert show.heard == ["crash"]


def test_only_a_lesson_shows_the_next_move_and_takes_advice_that_can_be_followed():
    show = Show(drawn(CORRIDORS))
    show.at(1.1 * PACE)
    assert not show.lit(2, 0)
    show.at(1.2 * PACE, mode=TEACH)
    assert show.lit(2, 0)
    assert [show.view.advice(key, show.scene) for key in ("up", "left")] == ["U", None]


def test_credit_is_drawn_on_its_move_and_not_in_the_next_round():
    show, later = Show(drawn(CORRIDORS)), Show(drawn(CORRIDORS))
    show.at(1.5 * PACE)
    marks = [Mark(show.match.showing[0], 0.6)]
    for each in (show, later):
        each.at(4.9 * PACE, mode=TEACH, marks=marks)
    assert show.colour(1, 0, 1, 0.1) == GOOD
    assert GOOD not in (show.colour(0, 0), later.colour(1, 0, 1, 0.1))


def test_a_lesson_reruns_the_crash_and_presses_go_to_the_move_on_show():
    show, end, beat = Show(drawn(CORRIDORS)), 5 * PACE, SLOW_MOTION * PACE
    show.at(end, mode=TEACH)
    assert show.view.judged(show.scene) is None
    seen = []
    for seconds in (0.8, *(BEFORE_RERUN + REACTION + (n + 0.1) * beat for n in range(4))):
        show.at(end + seconds, mode=TEACH)
        seen.append((int(show.view.moment), show.view.judged(show.scene)))
    assert seen == [(5, 1), (2, 3), (3, 2), (4, 1), (4, 1)]
    assert show.heard == ["crash", "crash"]
    assert show.view.interlude(show.scene) > BEFORE_RERUN + 3 * beat
    show.at(end + 2)
    assert (show.view.moment, show.view.judged(show.scene)) == (5, None)


def test_territory_is_what_a_rider_reaches_first():
    owned = territories(drawn("1...2 ##.##").position)
    assert owned.tolist() == [[[0, 1, 0, 0, 0], [0] * 5], [[0, 0, 0, 1, 0], [0] * 5]]


@given(small_rounds())
def test_any_round_draws_to_its_end_under_the_overlay(world):
    show = Show(world)
    for now in (0, 1.5 * PACE):
        show.match.advance(now)
        chose = show.match.showing.get(0)
        scores = chose and GAME.bots["hunter"].policy().scores(chose.decision)
        assert show.at(now, mode=TEACH, overlay=True, scores=scores).max() > 200
    assert show.at(100, mode=TEACH).max() > 200


def test_a_long_replay_can_be_sought():
    half = ["." * 60] * 20
    grid = ["1" + "." * 59, *half, "2" + "." * 59, *half]
    moves = ("R" * 59 + "D" + "L" * 59 + "D") * 10
    (record,) = GAME.logs.read(iter([{"grid": grid, "moves": [moves, moves]}]))
    playback, canvas = Playback(GAME, record), Canvas(pygame.Surface((1280, 720)))
    for share in (0.9, 0.2):
        playback.seek(share * playback.length)
        view = TronView(Effects(Settings()))
        view.draw(canvas, AREA, Scene(playback, playback.time, 0))
        assert view.moment == pytest.approx(playback.time / playback.world.pace - 1, abs=0.01)


def test_the_home_card_needs_no_kernel(monkeypatch):
    monkeypatch.setattr("game.tron.decision.survey", None)
    demo, canvas = Demo("tron", Settings()), Canvas(pygame.Surface((640, 360)))
    for _ in range(30):
        demo.update(0.3, compiled=False)
        demo.draw(canvas, FRect(0, 0, 320, 296), 0.3, compiled=False)
    assert pygame.surfarray.array3d(canvas.surface).max() > 200
