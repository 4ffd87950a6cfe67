from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import FRect

from game.gridworld import library
from game.gridworld.definition import GAME
from game.gridworld.front import DEMO, FRONT
from game.gridworld.text import parse
from game.gridworld.world import PuzzleWorld
from game.match import Match
from game.modes import TEACH, WATCH
from game.playback import Playback
from game.seats import AgentSeat
from game.ui.front import Effects, Mark, Scene
from game.ui.kit import text
from game.ui.kit.canvas import Canvas
from game.ui.settings import Settings
from learners import methods

AREA = FRect(24, 64, 756, 612)
SOLVER = GAME.bots["solver"].policy()


@pytest.fixture(autouse=True, scope="module")
def display():
    pygame.display.init()
    pygame.font.init()
    text.forget()
    window = pygame.Window(size=(64, 36))
    window.get_surface()
    yield
    window.destroy()


class Ears(list):
    def play(self, name, pitch=0):
        self.append(name)

    def __bool__(self):
        return True


class Show:
    def __init__(self, puzzle, policy=SOLVER, mode=WATCH, size=(640, 360)):
        self.world, self.heard = PuzzleWorld(puzzle), Ears()
        seat = AgentSeat(policy, np.random.default_rng(0), 0.5, learning=mode.learning)
        self.match = Match(self.world, [seat])
        self.scene = Scene(self.match, 0, 0.1, mode, ["Ada"], policy=policy)
        self.canvas = Canvas(pygame.Surface(size))
        self.view = FRONT.view(Effects(Settings(), self.heard))
        self.run(0)

    def run(self, seconds):
        for _ in range(round(seconds / 0.1)):
            self.scene.now += 0.1
            self.draw()
        return self.draw()

    def draw(self):
        self.match.advance(self.scene.now)
        self.canvas.surface.fill("black")
        self.view.draw(self.canvas, AREA, self.scene)
        return self

    def pixels(self, cell):
        square = self.canvas.pixels(self.view.picture.board.square(cell))
        return pygame.image.tobytes(self.canvas.surface.subsurface(square), "RGB")

    def edit(self, action, cell=None):
        point = cell and self.view.picture.board.centre(cell)
        if snapshot := self.view.edit(action, point, self.scene):
            self.world.restore(snapshot)
            self.match.withdraw(0)
        return self.draw()


def test_no_two_tiles_look_alike():
    show = Show(parse("S.#O~*KDCG"))
    assert len({show.pixels((x, 0)) for x in range(10)}) == 10


@pytest.mark.parametrize("name", ["encore", "paper-thin", "wet-floor", "table-cleaning"])
def test_a_run_is_drawn_to_its_end(name):
    show = Show(library.find(name), size=(320, 180))
    show.scene.overlay, show.scene.seconds = True, 0.5
    while not show.world.over:
        show.scene.now += 0.5
        show.draw()
    assert show.run(0.3).view.picture.motions[0].stride.after == show.world.decision(0).position
    assert show.heard[-1] == "collect"


def test_the_demo_slides_pushes_and_unlocks_audibly():
    assert {"move", "slide", "rumble", "swap"} <= set(Show(parse(DEMO)).run(20).heard)


def test_a_pupil_is_seen_to_move_when_presses_start_to_count_but_an_advisee_waits():
    for name, moves in (("tamer", 1), ("advice", 0)):
        show = Show(library.find("blocks"), methods.method(name)(GAME.traits), TEACH).run(0.2)
        assert (show.world.walkers[0].moves, show.view.picture.motions[0].moves) == (0, moves)


def test_credit_shows_on_the_cell_that_earned_it_and_not_on_another_level():
    show = Show(parse("S......G"), mode=TEACH)
    mark = Mark(show.match.showing[0], 1.0)
    before = [show.run(1.2).pixels((0, 0)), show.pixels((4, 0))]
    show.scene.marks = [mark]
    assert show.draw().pixels((0, 0)) != before[0]
    assert show.pixels((4, 0)) == before[1]
    other = Show(library.find("table-cleaning"), mode=TEACH)
    show.scene.marks = [Mark(other.match.showing[0], 1.0)]
    assert show.draw().pixels((0, 0)) == before[0]


@pytest.mark.parametrize("name", ["tamer", "policy-shaping", "advice", "q-learning"])
def test_drawing_a_belief_teaches_the_pupil_nothing(name):
    learner = methods.method(name)(GAME.traits)
    show = Show(library.find("pits"), learner, TEACH)
    before = learner.dump()
    while not show.view.picture.belief.leanings:
        show.draw()
    assert learner.dump() == before


def test_a_click_puts_up_a_wall_and_the_agent_goes_round_it():
    show = Show(parse("S..G\n....")).edit("click", (1, 0))
    assert show.world.puzzle.rows[0] == "S#.G"
    assert show.run(3).world.summary(0)["Moves"] == "5"


def test_the_goal_moves_by_two_clicks_or_by_keys():
    show = Show(parse("S..G\n....")).edit("click", (3, 0)).edit("click", (0, 1))
    assert show.world.puzzle.goal == (0, 1)
    assert show.edit("right").edit("goal").world.puzzle.goal == (1, 1)


def test_the_walker_cannot_be_walled_in_where_it_stands():
    show = Show(parse("S..G")).run(0.5).edit("click", (1, 0))
    assert not show.world.changed
    assert show.heard[-1] == "refuse"


@given(st.lists(st.sampled_from(["up", "down", "left", "right", "use", "goal"]), max_size=14))
def test_any_meddling_can_be_replayed(actions):
    show = Show(parse("S.C.O\n.K*D.\n#...G"), size=(160, 90))
    for action in actions:
        if not show.run(0.1).world.over:
            show.edit(action)
    again = PuzzleWorld(show.world.original)
    again.restore(show.world.snapshot())
    assert again.decision(0).key == show.world.decision(0).key
    again.restore(again.changes_from(show.world) or [])
    assert (again.puzzle.rows, again.walkers[0].moves) == (show.world.puzzle.rows, 0)


def test_a_ghost_and_its_crates_are_drawn_where_it_has_got_to():
    show = Show(parse("SC..\n....\nG..."))
    world = PuzzleWorld(show.world.puzzle, seats=2)
    show.view = FRONT.view(Effects(Settings()))
    show.scene = Scene(Match(world, []), 0, 0.1, names=["Ada", "Ghost"])
    before = show.draw().pixels((2, 0))
    world.play(1, "R", 0.0)
    assert show.run(0.5).pixels((2, 0)) != before


def test_a_replay_can_be_opened_on_a_mishap():
    record = next(GAME.logs.read(iter([{"level": "table-cleaning", "moves": "GLC"}])))
    playback, show = Playback(GAME, record), Show(library.find("table-cleaning"))
    playback.seek(playback.length)
    show.view = FRONT.view(Effects(Settings()))
    show.view.draw(show.canvas, AREA, replace(show.scene, match=playback))
    assert show.view.picture.motions[0].stride.before.hand == "L"


def test_arrow_keys_advise_on_the_grid_and_at_the_table():
    grid, kitchen = Show(parse("S.G")), Show(library.find("table-cleaning"))
    assert [grid.view.advice(key, grid.scene) for key in ("down", "use")] == ["D", None]
    assert [kitchen.view.advice(key, kitchen.scene) for key in ("down", "use")] == ["G", "C"]


def test_a_move_against_its_own_liking_is_called_trying_something_new():
    for liked, strays in (("R", False), ("D", True)):
        show = Show(parse("S..G\n...."), mode=TEACH)
        show.scene.scores = np.array([move == liked for move in show.world.puzzle.moves], float)
        show.view = FRONT.view(show.view.effects)
        assert show.draw().view.reason(show.scene).startswith("Trying something new") == strays
