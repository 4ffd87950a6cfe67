"""How long puzzles keep a person waiting: drawing, replanning after a press, loading, and refusing.

python -m benchmarks.gridworld_speed
"""

import os
import random
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pygame

from game.gridworld import generator, library
from game.gridworld.definition import GAME
from game.gridworld.front import FRONT
from game.gridworld.rules import Level
from game.gridworld.text import parse
from game.gridworld.world import PuzzleWorld
from game.match import Match
from game.modes import TEACH
from game.refusal import Refusal
from game.seats import AgentSeat
from game.ui.front import Effects, Mark, Scene
from game.ui.kit.canvas import Canvas
from game.ui.settings import Settings
from game.ui.stage.stage import BOARD
from learners import methods
from learners.decision import EXPERT
from learners.events import Chose, Rewarded
from learners.reward.apprentice import Apprentice

SIDE = 30
PRESSES, FRAMES = 250, 1200
QUIET = Effects(Settings())


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    with suppress(Refusal):
        work()
    return 1000 * (time.process_time() - start)


def report(label: str, times: list[float]) -> None:
    middle, high = np.percentile(times, [50, 95])
    print(f"{label:<44} median {middle:7.2f} ms   95th percentile {high:7.2f} ms")


def large_level(tiles: str) -> Level:
    cells = random.Random(0).choices(tiles, k=SIDE * SIDE)
    text = "S" + "".join(cells[1:-1]) + "G"
    return parse("\n".join(text[at : at + SIDE] for at in range(0, len(text), SIDE)))


def verdict_on(chose: Chose) -> int:
    return 1 if chose.decision.features(EXPERT)[chose.option, 0] > -0.01 else -1


def replanning(name: str, level: Level) -> list[float]:
    """The work from one press to the next decision, in a lesson with a simulated trainer."""
    learner = methods.method(name)(GAME.traits)
    seat = AgentSeat(learner, np.random.default_rng(0), GAME.teaching_pace, learning=True)
    match = Match(PuzzleWorld(level), [seat], [learner.observe])

    def press_and_decide(value: int) -> None:
        match.emit(Rewarded(0, match.time + 0.5, value))
        match.advance(match.due[0])

    match.advance(0.0)
    times = []
    while len(times) < PRESSES and not match.world.over:
        times.append(milliseconds(partial(press_and_decide, verdict_on(match.showing[0]))))
    return times[5:]  # the first few compile kernels


def frames(level: Level, size: tuple[int, int]) -> list[float]:
    """Drawing a lesson, with the pupil's belief on the floor and a press on every move."""
    canvas, learner = Canvas(pygame.display.set_mode(size)), Apprentice(GAME.traits)
    seat = AgentSeat(learner, np.random.default_rng(0), GAME.teaching_pace, learning=True)
    match, view = Match(PuzzleWorld(level), [seat], [learner.observe]), FRONT.view(QUIET)

    def draw(scene: Scene) -> None:
        canvas.clear(FRONT.accent)
        view.draw(canvas, BOARD, scene)

    times, marks = [], []
    for frame in range(FRAMES):
        match.advance(frame / 60)
        if frame % 48 == 30 and (chose := match.showing.get(0)):
            marks = [Mark(chose, verdict_on(chose))]
            match.emit(Rewarded(0, frame / 60, marks[0].total))
        scene = Scene(match, frame / 60, 1 / 60, TEACH, policy=learner, marks=marks)
        times.append(milliseconds(partial(draw, scene)))
    return times


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.font.init()
    for size in ((1280, 720), (1920, 1080)):
        for name, level in (("6x6", library.find("loop-maze")), ("30x30", large_level("....~*#."))):
            report(f"frame at {size[0]}x{size[1]}, {name}", frames(level, size))
    for floor, tiles in (("dry", "." * 9 + "#"), ("slippery", "." * 7 + "~~#")):
        for name in methods.offered(methods.TEACHING, GAME.traits):
            report(f"press, {SIDE}x{SIDE} {floor}, {name}", replanning(name, large_level(tiles)))
    fresh = [replace(level) for level in library.campaign().values()]
    report("solve a campaign level", [milliseconds(level.check) for level in fresh])
    for kind in generator.KINDS:
        work = [partial(generator.generate, kind, seed) for seed in range(20)]
        report(f"generate {kind}", [milliseconds(each) for each in work])
    for what, top in (("crates", "S.C.C.C.C."), ("keys", "S.K.K.K.K.K.K.K.K.")):
        rows = ["." * SIDE, top.ljust(SIDE, "."), *["." * SIDE] * (SIDE - 3), "G".rjust(SIDE, ".")]
        report(f"refuse too many positions, {what}", [milliseconds(parse("\n".join(rows)).check)])


if __name__ == "__main__":
    main()
