"""An experiment's chart: a line and a band for each curve, named at its end."""

import numpy as np
import pygame
from pygame import FRect

from game.lab.drawing import laid_out
from game.lab.report import Chart
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import BAD, BRAND, FAINT, GOLD, GOOD, LABEL, LINE, MUTED, PANEL, TEXT, mix

COLOURS = (
    *((96, 200, 255), GOLD, GOOD, BAD, BRAND),
    *((255, 160, 92), (240, 150, 225), (190, 225, 100), TEXT, MUTED),
)
NAME_HEIGHT = 15


class Plot:
    """Keeps its picture until the chart changes."""

    def __init__(self) -> None:
        self._chart: Chart | None = None
        self._picture = pygame.Surface((0, 0))

    def draw(self, canvas: Canvas, area: FRect, chart: Chart) -> None:
        box = canvas.pixels(area)
        if chart is self._chart and self._picture.size == box.size:
            canvas.surface.blit(self._picture, box)
            return
        with canvas.clipped(area):
            _draw(canvas, area, chart)
        self._chart, self._picture = chart, canvas.surface.subsurface(box).copy()


def _draw(canvas: Canvas, area: FRect, chart: Chart) -> None:
    names = max(canvas.width_of(curve.label, LABEL) for curve in chart.curves) + 30
    plot = FRect(area.left + 48, area.top + 26, area.width - 48 - max(names, 60), area.height - 66)
    across, up, shapes = laid_out(chart, (plot.left, plot.right), (plot.bottom, plot.top))
    canvas.text(chart.y_label.upper(), (area.left + 6, area.top + 8), LABEL, MUTED)
    canvas.text(chart.x_label.upper(), (plot.centerx, area.bottom - 8), LABEL, MUTED, "center")
    for label, y in up:
        canvas.box(FRect(plot.left, y, plot.width, 1), mix(PANEL, LINE, 0.7), 0)
        canvas.text(label, (plot.left - 8, y), LABEL, FAINT, "midright")
    for label, x in across:
        canvas.text(label, (x, plot.bottom + 13), LABEL, FAINT, "center")
    colours = [COLOURS[number % len(COLOURS)] for number in range(len(shapes))]
    for (_, band), colour in zip(shapes, colours, strict=True):
        pygame.draw.polygon(canvas.surface, mix(PANEL, colour, 0.16), [*map(canvas.pixel, band)])
    heights = _spread([line[-1][1] for line, _ in shapes], area.bottom - 10)
    for curve, (line, _), colour, y in zip(chart.curves, shapes, colours, heights, strict=True):
        canvas.line(line, colour)
        canvas.line([line[-1], (plot.right + 20, y)], mix(PANEL, colour, 0.5), 1)
        for point in line if len(line) <= 10 else line[-1:]:
            canvas.circle(point, 3.5, colour)
        canvas.text(curve.label, (plot.right + 24, y), LABEL, colour)


def _spread(wanted: list[float], lowest: float) -> np.ndarray:
    """Heights for the names, in the same order as their lines and clear of each other."""
    order = np.argsort(wanted, kind="stable")
    steps = NAME_HEIGHT * np.arange(len(wanted))
    tops = np.minimum(np.maximum.accumulate(np.sort(wanted) - steps), lowest - steps[-1])
    return (tops + steps)[np.argsort(order)]
