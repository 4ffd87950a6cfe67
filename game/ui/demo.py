"""A game playing itself on a card."""

import secrets

import numpy as np
from pygame import FRect

from game import catalog
from game.match import Match
from game.seats import AgentSeat
from game.ui.front import Effects, Scene, front_of
from game.ui.kit.canvas import Canvas
from game.ui.settings import Settings
from learners.kernels import interpreted


class Demo:
    def __init__(self, game_name: str, settings: Settings) -> None:
        self.game, self.front = catalog.game(game_name), front_of(game_name)
        self._effects = Effects(settings)
        self._restart()

    def update(self, seconds: float, compiled: bool) -> None:
        self._now += seconds * self.front.demo_speed
        with interpreted(not compiled):
            self._match.advance(self._now)
        if self._match.ended and self._now > self._match.time + 1.5:
            self._restart()

    def draw(self, canvas: Canvas, area: FRect, seconds: float, compiled: bool) -> None:
        since_end = self._now - self._match.time if self._match.ended else None
        scene = Scene(self._match, self._now, seconds, bare=True, since_end=since_end)
        with canvas.clipped(area), interpreted(not compiled):
            self._view.draw(canvas, area, scene)
            self._effects.particles.draw(canvas, seconds)

    def _restart(self) -> None:
        bots, seed = self.front.demo_bots, secrets.randbits(32)
        world = self.world = self.game.start(
            self.game.setup(self.front.demo_picks, len(bots), seed), seed
        )
        seats = [AgentSeat(self.game.bots[bot].policy(), np.random.default_rng()) for bot in bots]
        self._now, self._view = 0.0, self.front.view(self._effects)
        self._match = Match(world, seats, [lambda event: self._view.observe(event, world)])
