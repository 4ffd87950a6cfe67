"""What the agent in the first seat intends, senses and has been told, drawn on the floor."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import pygame
from pygame import FRect

from game.tron.arena import STEPS, WAYS
from game.tron.decision import Turn
from game.tron.floor import FLOOR, Floor
from game.tron.neon import ACCENT, COLOURS
from game.tron.survey import BEARINGS, territories
from game.ui.front import MARK_SECONDS, Mark
from game.ui.kit.theme import GOLD, GROUND, LABEL, MUTED, RAISED, TEXT, WHITE, Colour, mix
from learners.events import Chose

SURE_VALUE = 1000  # values beyond this stand for a certain win or loss
SMALLEST = 22  # arrows and signs are drawn as if cells were at least this large


def draw_intent(floor: Floor, chose: Chose, scores: np.ndarray | None) -> None:
    """An arrow on the cell that it will ride into, and fainter ones on its other options."""
    turn, size = cast(Turn, chose.decision), max(floor.cell, SMALLEST)
    if scores is not None:
        others = [n for n in np.argsort(-scores, kind="stable").tolist() if n != chose.option]
        for rank, option in enumerate(others):
            way, ink = turn.ways[option], mix(FLOOR, TEXT, 0.3 if rank else 0.55)
            floor.canvas.chevron(_ahead(floor, turn, way), STEPS[way], 0.17 * size, ink)
    way = WAYS.index(chose.move)
    for along in (0.2, 0.45):
        floor.canvas.circle(floor.at(turn.rider.cell, way, along), size / 14, WHITE)
    _draw_arrow(floor, turn, way, WHITE)


def draw_judged(floor: Floor, chose: Chose) -> None:
    """The move of a rerun that a press would be for."""
    _draw_arrow(floor, cast(Turn, chose.decision), WAYS.index(chose.move), GOLD)


def _draw_arrow(floor: Floor, turn: Turn, way: int, colour: Colour) -> None:
    at, size = _ahead(floor, turn, way), max(floor.cell, SMALLEST)
    floor.canvas.circle(at, 0.42 * size, colour, ring=2)
    floor.canvas.chevron(at, STEPS[way], 0.2 * size, colour)


def _ahead(floor: Floor, turn: Turn, way: int) -> tuple[float, float]:
    return floor.at(turn.rider.cell, way, 1)


def draw_marks(floor: Floor, marks: Sequence[Mark]) -> None:
    """Each credited move is lit and signed, by its share. The largest share gets a figure."""
    canvas, size = floor.canvas, max(floor.cell, SMALLEST)
    here = [mark for mark in marks if cast(Turn, mark.chose.decision).position.arena is floor.arena]
    for mark in here:
        cell, way = cast(Turn, mark.chose.decision).rider.cell, WAYS.index(mark.chose.move)
        colour = mix(FLOOR, mark.colour, (MARK_SECONDS - mark.age) * 3)
        radius = size * (0.2 + 0.22 * min(abs(mark.total), 1))
        for along in (0.0, 0.125, 0.25, 0.375, 0.625, 0.75, 0.875, 1.0):
            canvas.circle(floor.at(cell, way, along), 0.19 * floor.cell, colour)
        x, y = floor.at(cell, way, 0.5)
        canvas.circle((x, y), radius, colour)
        arms = [(1.1 * radius, 0.3 * radius), (0.3 * radius, 1.1 * radius)]
        for width, height in arms[: 1 + (mark.total >= 0)]:
            canvas.box(FRect(x - width / 2, y - height / 2, width, height), GROUND, 0)
    if here:
        mark = max(here, key=lambda mark: (-mark.age, abs(mark.total)))
        x, y = floor.at(
            cast(Turn, mark.chose.decision).rider.cell, WAYS.index(mark.chose.move), 0.5
        )
        mark.badge(canvas, (x, y - 0.5 * size))


class Overlay:
    """Whose ground is whose, what the sensors see, and what each option is worth."""

    def __init__(self) -> None:
        self.shares: list[float] = []
        """Of the ground that anyone would reach first, by seat."""
        self._turn: Turn | None = None
        self._tint = pygame.Surface((0, 0))

    def draw(self, floor: Floor, chose: Chose) -> None:
        turn = cast(Turn, chose.decision)
        if turn is not self._turn or self._tint.size != floor.box.size:
            self._turn = turn
            self._divide(floor, turn)
        floor.canvas.surface.blit(self._tint, floor.box, special_flags=pygame.BLEND_RGB_MAX)
        _draw_sensors(floor, turn)

    def _divide(self, floor: Floor, turn: Turn) -> None:
        owned = territories(turn.position)
        self.shares = (owned.sum(axis=(1, 2)) / max(owned.sum(), 1)).tolist()
        tints = [mix(FLOOR, COLOURS[seat], 0.12 if seat else 0.22) for seat in range(len(owned))]
        small = pygame.surfarray.make_surface((owned.T @ tints).astype(np.uint8)).convert()
        self._tint = pygame.transform.scale(small, floor.box.size)


def _draw_sensors(floor: Floor, turn: Turn) -> None:
    """A dot on each free cell along the eight rays, and a ring on the last."""
    arena, canvas, ink = floor.arena, floor.canvas, mix(FLOOR, ACCENT, 0.8)
    for bearing in range(len(BEARINGS)):
        cell, way = turn.rider.cell, (turn.rider.way + bearing // 2) % 4
        # Where the arena wraps, a slanting ray can go round many times.
        for _ in range(min(turn.seen.sensors[bearing], max(arena.width, arena.height))):
            cell = arena.step(cell, way)
            cell = arena.step(cell, (way + 1) % 4) if bearing % 2 else cell
            canvas.circle(floor.at(cell), max(floor.cell / 14, 2), ink)
        if cell != turn.rider.cell:
            canvas.circle(floor.at(cell), floor.cell / 4, ink, ring=1.5)


def draw_values(floor: Floor, chose: Chose, scores: np.ndarray) -> None:
    turn, canvas, size = cast(Turn, chose.decision), floor.canvas, max(floor.cell, SMALLEST)
    for option, way in enumerate(turn.ways):
        words = _value(scores[option]) if turn.seen.safe[option] else "crash"
        (x, y), (dx, dy) = _ahead(floor, turn, way), STEPS[way]
        tag = FRect(0, 0, canvas.width_of(words, LABEL) + 12, 20)
        tag.center = x + dx * (size + tag.width) / 2, y + dy * (size + tag.height) / 2
        tag, chosen = tag.clamp(floor.area.inflate(20, 20)), option == chose.option
        canvas.box(tag, TEXT if chosen else RAISED, 6)
        canvas.text(words, tag.center, LABEL, GROUND if chosen else MUTED, "center")


def _value(score: float) -> str:
    if abs(score) > SURE_VALUE:
        return "wins" if score > 0 else "loses"
    return f"{score:+.{1 if abs(score) >= 10 else 2}f}".replace("-", "−")
