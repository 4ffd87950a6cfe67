"""What the agent in the first seat intends, senses and has been told, drawn on the floor."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import pygame
from pygame import FRect

from game.tron.arena import STEPS, WAYS
from game.tron.decision import Turn
from game.tron.front.floor import Floor
from game.tron.front.neon import ACCENT, COLOURS, FLOOR, draw_arrow
from game.tron.survey import BEARINGS, territories
from game.ui.front import MARK_SECONDS, Mark
from game.ui.kit.theme import GROUND, LABEL, MUTED, RAISED, TEXT, WHITE, Colour, mix
from learners.events import Chose

SURE_VALUE = 1000  # values beyond this stand for a certain win or loss
SMALLEST = 22  # arrows and signs are drawn as if cells were at least this large


def draw_intent(floor: Floor, chose: Chose, scores: np.ndarray | None) -> None:
    """An arrow on the cell that it will ride into, and fainter ones on its other options."""
    turn = cast(Turn, chose.decision)
    ranked = [] if scores is None else np.argsort(-scores, kind="stable").tolist()
    for rank, way in enumerate(turn.ways[n] for n in ranked if n != chose.option):
        ink = mix(FLOOR, TEXT, 0.3 if rank else 0.5)
        draw_arrow(floor.canvas, _ahead(floor, turn, way), way, 0.19 * _size(floor), ink)
    for along in (0.0, 0.22, 0.44):
        floor.canvas.circle(_along(floor, chose, along), _size(floor) / 16, WHITE)
    draw_choice(floor, chose, WHITE)


def draw_choice(floor: Floor, chose: Chose, colour: Colour) -> None:
    at = _along(floor, chose, 1)
    floor.canvas.circle(at, 0.42 * _size(floor), colour, ring=2)
    draw_arrow(floor.canvas, at, WAYS.index(chose.move), 0.2 * _size(floor), colour)


def draw_marks(floor: Floor, marks: Sequence[Mark]) -> None:
    """Each credited move is lit, and gets a sign that is larger for a larger share."""
    for mark in _of_this_round(floor, marks):
        colour = mix(FLOOR, mark.colour, (MARK_SECONDS - mark.age) * 3)
        for eighth in range(9):
            floor.canvas.circle(_along(floor, mark.chose, eighth / 8), 0.19 * floor.cell, colour)
        x, y = _along(floor, mark.chose, 0.5)
        radius = _size(floor) * (0.22 + 0.2 * min(abs(mark.total), 1))
        floor.canvas.circle((x, y), radius, colour)
        arms = [(1.1 * radius, 0.3 * radius), (0.3 * radius, 1.1 * radius)]
        for width, height in arms[: 1 + (mark.total >= 0)]:
            floor.canvas.box(FRect(x - width / 2, y - height / 2, width, height), GROUND, 0)


def draw_total(floor: Floor, marks: Sequence[Mark], intent: Chose | None) -> None:
    """A figure for the move with most of the last press, on the side away from the next move."""
    if here := _of_this_round(floor, marks):
        mark = max(here, key=lambda mark: (-mark.age, abs(mark.total)))
        x, y = _along(floor, mark.chose, 0.5)
        below = intent is not None and _along(floor, intent, 1)[1] < y
        mark.badge(floor.canvas, (x, y + 16 + (1 if below else -1) * (_size(floor) / 2 + 18)))


def _of_this_round(floor: Floor, marks: Sequence[Mark]) -> list[Mark]:
    return [m for m in marks if cast(Turn, m.chose.decision).position.arena is floor.arena]


def _size(floor: Floor) -> float:
    return max(floor.cell, SMALLEST)


def _ahead(floor: Floor, turn: Turn, way: int) -> tuple[float, float]:
    return floor.at(turn.rider.cell, way, 1)


def _along(floor: Floor, chose: Chose, share: float) -> tuple[float, float]:
    return floor.at(cast(Turn, chose.decision).rider.cell, WAYS.index(chose.move), share)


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
    turn, canvas, size = cast(Turn, chose.decision), floor.canvas, _size(floor)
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
