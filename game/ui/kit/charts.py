"""Bars and lines."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.theme import FAINT, LABEL, LINE, MUTED, SMALL, TEXT, Colour, mix


class Series(NamedTuple):
    points: Sequence[Point]
    colour: Colour
    name: str = ""


def short(value: float) -> str:
    """A number in about four characters."""
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if abs(value) >= 10 * size or (letter == "M" and abs(value) >= size):
            return f"{value / size:.3g}{letter}"
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def caption(canvas: Canvas, area: FRect, words: str, figure: str = "") -> FRect:
    """A chart's heading. Returns the room left under it."""
    used = canvas.text(figure, (area.right, area.top + 8), LABEL, TEXT, "midright")
    canvas.text(words.upper(), (area.left, area.top + 8), LABEL, MUTED, widest=area.w - used - 6)
    return FRect(area.left, area.top + 24, area.width, area.height - 24)


def empty(canvas: Canvas, area: FRect, words: str) -> None:
    canvas.box(FRect(area.left, area.bottom, area.width, 1), LINE, 0)
    canvas.paragraph(words, area.move(0, area.height / 2 - 22), SMALL, FAINT, centred=True)


def bars(canvas: Canvas, area: FRect, values: Sequence[float], colour: Colour, slots: int) -> None:
    """The last bar is the bright one."""
    width, top = area.width / slots, max(values, default=0)
    base = 1.15 * min(values, default=0) if min(values, default=0) < 0 else 0
    canvas.box(FRect(area.left, area.bottom, area.width, 1), LINE, 0)
    for number, value in enumerate(values):
        height = max((area.height - 18) * (value - base) / ((top - base) or 1), 2)
        last = number == len(values) - 1
        bar = FRect(area.left + number * width, area.bottom - height, width * 0.78, height)
        canvas.box(bar, colour if last else mix(FAINT, colour, 0.3), min(3, width / 4))
        if width > 30 or last or (value == top and values.index(top) == number):
            canvas.text(short(value), bar.midtop, LABEL, TEXT if last else MUTED, "midbottom")


def lines(canvas: Canvas, area: FRect, series: Sequence[Series], log: bool = False) -> None:
    """With `log`, equal steps up are equal multiples. Named lines are labelled at their ends."""
    points = [point for line in series for point in line.points]
    left, right = min(x for x, _ in points), max(x for x, _ in points)
    low, high = min(0, *(y for _, y in points)), max(y for _, y in points)
    margin = max(canvas.width_of(line.name, LABEL) for line in series)
    plot = FRect(area.left + 36, area.top + 6, area.width - 44 - margin, area.height - 22)

    def place(x: float, y: float) -> Point:
        height = math.log1p if log else float
        up = height(y - low) / (height(high - low) or 1)
        return plot.left + plot.w * (x - left) / ((right - left) or 1), plot.bottom - plot.h * up

    for level in {low, high}:
        y = place(left, level)[1]
        canvas.box(FRect(plot.left, y, plot.width, 1), LINE, 0)
        canvas.text(short(level), (plot.left - 6, y), LABEL, FAINT, "midright")
    for x, anchor in {right: "topright", left: "topleft"}.items():
        canvas.text(short(x), (place(x, low)[0], plot.bottom + 3), LABEL, FAINT, anchor)
    label_top = -math.inf
    for line in sorted((s for s in series if s.points), key=lambda s: -s.points[-1][1]):
        stride = max(len(line.points) // 60, 1)
        drawn = [place(*point) for point in [*line.points[:-1:stride], line.points[-1]]]
        canvas.line(drawn, line.colour)
        canvas.circle(drawn[-1], 4, line.colour)
        label_top = max(drawn[-1][1], label_top + 14)
        canvas.text(line.name, (plot.right + 8, label_top), LABEL, line.colour)
