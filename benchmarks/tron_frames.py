"""CPU time to draw Light Cycles through a long round: four riders, a large arena, the overlay."""

import os
import time

import numpy as np
import pygame

from game.match import Match
from game.seats import AgentSeat
from game.tron.definition import GAME
from game.tron.front import FRONT
from game.ui.front import Effects, Scene
from game.ui.kit.canvas import Canvas
from game.ui.settings import Settings
from game.ui.stage.stage import WHOLE

FRAME = 1 / 60


def frame_times(size: tuple[int, int]) -> tuple[np.ndarray, int]:
    """Milliseconds for each frame, and the moves that the riders made in all."""
    canvas, view = Canvas(pygame.display.set_mode(size)), FRONT.view(Effects(Settings()))
    world, hunter = GAME.start(GAME.trial("wrap:large", 4, 0), 0), GAME.bots["hunter"].policy()
    match = Match(world, [AgentSeat(hunter, np.random.default_rng(0)) for _ in range(4)])
    times: list[float] = []
    while not match.ended:
        match.advance(now := len(times) * FRAME)
        scene = Scene(match, now, FRAME, names=["Hunter"] * 4, overlay=True)
        if chose := match.showing.get(0):
            scene.scores = hunter.scores(chose.decision)
        started = time.process_time()
        view.draw(canvas, WHOLE, scene)
        times.append(time.process_time() - started)
    return 1000 * np.array(times), match.moves


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.font.init()
    GAME.warm_up()
    for size in ((1280, 720), (1920, 1080)):
        times, moves = frame_times(size)
        first, *_, last = np.array_split(times, 4)
        print(
            f"{size[0]}x{size[1]}, {moves} moves: {first.mean():.2f} ms in the first quarter, "
            f"{last.mean():.2f} in the last, 99% under {np.percentile(times, 99):.2f}"
        )


if __name__ == "__main__":
    main()
