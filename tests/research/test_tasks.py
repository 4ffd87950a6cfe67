from contextlib import closing
from copy import deepcopy

import numpy as np
import pytest

pytest.importorskip("gymnasium")

from game import catalog
from game.cli.main import run
from game.research.tasks.controls import TaskControls, keys_for
from game.research.tasks.launch import open_lesson, pupil
from game.simulation.family import MAZE_MANNER
from game.simulation.lesson import Lesson
from game.store import agents, database
from game.ui.stage.stage import Stage
from learners import methods

CAR = "gym:MountainCar-v0"


def with_the_roll(moment):
    """A trainer who wants the car to push the way that it is rolling."""
    return np.array([-1, 0, 1]) * np.sign(moment.observation[1])


@pytest.mark.parametrize("name", ["apprentice", "tamer"])
@pytest.mark.parametrize("seed", range(3))
def test_a_simulated_trainer_gets_the_car_up_the_hill_within_five_episodes(name, seed):
    game = catalog.game(CAR)
    lesson = Lesson(game, methods.method(name)(game.traits), with_the_roll, MAZE_MANNER, seed)
    lesson.run(games=5)
    assert any(world.won(0) for world in lesson.finished)


@pytest.mark.parametrize(("task", "won"), [("MountainCar-v0", None), ("CartPole-v1", False)])
def test_an_episode_replays_exactly_and_knows_how_it_ended(task, won):
    world = catalog.game(f"gym:{task}").start({}, 7)
    while not world.over:
        world.play(0, 0, 0.0)
    twin = deepcopy(world)
    assert (twin.decision(0).key, twin.score(0)) == (world.decision(0).key, world.score(0))
    assert world.won(0) is won


def test_a_name_needs_no_version_or_capitals():
    assert catalog.game("gym:cartpole") is catalog.game("gym:CartPole-v1")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["Nothing-v0"], "no task called"),
        (["os:Thing-v0"], "no task called"),
        (["Pendulum-v1"], "discrete actions"),
        (["Blackjack-v1"], "an observation"),
        (["CartPole-v1", "--learner", "vi-tamer"], "no method called"),
        (["CartPole-v1", "--name", " "], "a name needs"),
    ],
)
def test_what_cannot_be_taught_is_refused_in_a_line(options, cause, capsys):
    assert run(["teach", "--gym", *options]) != 0
    assert cause in capsys.readouterr().err


def test_actions_get_the_arrow_that_they_name():
    assert keys_for(["pushing left", "coasting", "pushing right"]) == ["left", "down", "right"]
    assert len(set(keys_for([f"action {n}" for n in range(8)]))) == 8


def test_a_quick_task_goes_on_without_a_key_and_a_slow_one_waits():
    car, lake = (catalog.game(name).start({}, 0) for name in (CAR, "gym:FrozenLake-v1"))
    controls = TaskControls()
    assert controls.plan(car, 0, 0, 0.01) is None
    assert controls.plan(car, 0, 0, 1).move == 1
    assert controls.plan(lake, 0, 0, 9) is None
    controls.push("right", True, 9)
    assert controls.plan(lake, 0, 0, 9).move == 2
    assert controls.plan(lake, 0, 9, 10) is None
    assert controls.plan(car, 0, 0, 1).move == 2


@pytest.mark.parametrize("task", [CAR, "gym:Taxi"])
def test_the_usual_teach_screen_teaches_and_saves(window, task):
    game = catalog.game(task)
    with closing(database.connect()) as db:
        open_lesson(window.app, pupil(db, game, "Rover", "tamer"))
        window.until(Stage)
        window.wait(2)
        window.key("j", "o")
        window.wait(2)
        assert window.ask(agents.find, "rover").presses == 1
        assert pupil(db, game, "ROVER", None).id == window.top.session.cast.pupil.entry.id
