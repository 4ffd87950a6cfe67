"""Sparks for a clear, a crash or a win."""

import math
import random
from dataclasses import dataclass

from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.theme import Colour

MOST = 260


@dataclass(slots=True)
class Spark:
    x: float
    y: float
    dx: float
    dy: float
    life: float
    colour: Colour


class Particles:
    def __init__(self) -> None:
        self._sparks: list[Spark] = []

    def burst(self, at: Point, colour: Colour, count: int, speed: float = 220) -> None:
        for _ in range(min(count, MOST - len(self._sparks))):
            angle, push = random.uniform(0, math.tau), random.uniform(0.2, 1) * speed
            dx, dy = math.cos(angle) * push, math.sin(angle) * push - speed / 3
            self._sparks.append(Spark(at[0], at[1], dx, dy, random.uniform(0.3, 0.8), colour))

    def draw(self, canvas: Canvas, seconds: float) -> None:
        """Move on by so many seconds, and draw."""
        self._sparks = [spark for spark in self._sparks if spark.life > seconds]
        for spark in self._sparks:
            spark.life -= seconds
            spark.dy += 520 * seconds
            spark.x += spark.dx * seconds
            spark.y += spark.dy * seconds
            size = canvas.px(min(spark.life * 14, 5))
            canvas.surface.fill(spark.colour, (*canvas.pixel((spark.x, spark.y)), size, size))
