"""Laying out a report's charts, and drawing them as one SVG picture."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import numpy as np

from game.lab.report import Chart, Curve

WIDTH, HEIGHT = 900, 360  # of each chart
LEFT, RIGHT, TOP, BOTTOM = 70, 670, 44, 304
# Okabe and Ito's colours. Dashes differ too, so that colour is never the only signal.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
DASHES = ("none", "8 4", "2 3", "10 3 2 3")

Marks = list[tuple[str, float]]  # each one's label and place
Points = list[list[float]]


def ticks(low: float, high: float) -> np.ndarray:
    """A few round numbers that span a range."""
    rough = (high - low or 1.0) / 7
    unit = 10.0 ** np.floor(np.log10(rough))
    step = next(n * unit for n in (1, 2, 5, 10) if n * unit >= rough)
    first = np.floor(low / step)
    return step * np.arange(first, max(np.ceil(high / step), first + 1) + 1)


def svg(charts: Sequence[Chart]) -> str:
    return stacked(["".join(_panel(chart)) for chart in charts])


def stacked(drawn: Sequence[str]) -> str:
    """One picture of panels, each HEIGHT high."""
    panels = [
        f'<g transform="translate(0 {number * HEIGHT})">{panel}</g>'
        for number, panel in enumerate(drawn)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT * len(drawn)}" '
        'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(panels)
        + "\n</svg>\n"
    )


def laid_out(
    chart: Chart, across: tuple[float, float], up: tuple[float, float]
) -> tuple[Marks, Marks, list[tuple[Points, Points]]]:
    """The marks on each axis, and each curve's line and band, on a plot with these edges."""
    xs = [x for curve in chart.curves for x in curve.xs]
    ys = [y for curve in chart.curves for point in curve.points for y in point]
    columns = np.arange(len(chart.names)) if chart.names else ticks(min(xs), max(xs))
    # A wide early interval must not take the axis of a count below zero.
    negative = any(point.measured < 0 for curve in chart.curves for point in curve.points)
    levels = ticks(min(ys) if negative else max(min(ys), 0), max(ys))

    def place(x: Any, y: Any) -> Points:
        both = np.interp(x, columns[[0, -1]], across), np.interp(y, levels[[0, -1]], up)
        return np.column_stack(both).round(1).tolist()

    shapes = []
    for curve in chart.curves:
        middle, low, high = (place(curve.xs, side) for side in zip(*curve.points, strict=True))
        shapes.append((middle, low + high[::-1]))
    return _marks(columns, across, chart.names), _marks(levels, up), shapes


def _marks(values: np.ndarray, edges: tuple[float, float], names: Sequence[str] = ()) -> Marks:
    places = np.linspace(*edges, len(values)).round(1).tolist()
    return list(zip(names or [f"{value:g}" for value in values], places, strict=True))


def _panel(chart: Chart) -> Iterator[str]:
    across, up, shapes = laid_out(chart, (LEFT, RIGHT), (BOTTOM, TOP))
    yield titled(chart.title, chart.y_label)
    yield text((LEFT + RIGHT) / 2, BOTTOM + 40, chart.x_label)
    for label, y in up:
        yield f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>'
        yield text(LEFT - 8, y + 4, label, "end")
    for label, x in across:
        yield text(x, BOTTOM + 20, label)
    for number, (curve, shape) in enumerate(zip(chart.curves, shapes, strict=True)):
        yield _curve(curve, number, *shape)


def _curve(curve: Curve, number: int, line: Points, band: Points) -> str:
    colour, key = COLOURS[number % len(COLOURS)], TOP + 6 + 22 * number
    pen = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{DASHES[number % 4]}"'
    line_points, band_points = (" ".join(f"{x} {y}" for x, y in shape) for shape in (line, band))
    return (
        f'<polygon points="{band_points}" fill="{colour}" opacity="0.13"/>'
        f'<polyline points="{line_points}" {pen}/><path d="M{RIGHT + 20} {key}h32" {pen}/>'
        + text(RIGHT + 60, key + 4, curve.label, "start")
    )


def titled(title: str, y_label: str) -> str:
    heading = text(LEFT, TOP - 18, title, "start", 'font-size="16" font-weight="bold"')
    return heading + text(-(TOP + BOTTOM) / 2, 20, y_label, "middle", 'transform="rotate(-90)"')


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {more}>{escape(words)}</text>'
