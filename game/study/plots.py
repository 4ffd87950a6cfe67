"""A study's figures: box plots, and mean offline performance as training goes on."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

import numpy as np

from game.lab import drawing
from game.lab.drawing import BOTTOM, COLOURS, LEFT, TOP, text
from game.lab.report import Chart, Curve, mean
from game.study import offline
from game.study.analysis import EFFORT, Analysis
from game.study.recorder import interval_ends
from game.study.statistics import box

RIGHT, BOX_WIDTH = 860, 64


def box_plots(analysis: Analysis, label: str) -> str:
    """`label` goes before each title."""
    panels = []
    for factor, levels in analysis.factors.items():
        for measure, title in analysis.measures.items():
            groups = {level: analysis.values(factor, level, measure) for level in levels}
            unit = title if measure in EFFORT else analysis.game.score_unit.capitalize()
            panels.append("".join(_box_panel(f"{label}{title}, by {factor}", unit, groups)))
    return drawing.stacked(panels)


def curves(analysis: Analysis, label: str) -> str:
    longest = max(max(scores) for scores in analysis.scores.values())
    ends = [*takewhile(lambda end: end < longest, interval_ends()), longest]
    charts = []
    for factor, levels in analysis.factors.items():
        for part, ending in enumerate(["", " with bonus"][: 1 + bool(analysis.game.bonuses)]):
            lines = [
                _curve(level, [analysis.scores[row["participant"]] for row in group], ends, part)
                for level in levels
                if (group := analysis.group(factor, level))
            ]
            title = f"{label}Mean offline score{ending}, by {factor}"
            charts.append(
                Chart(title, "Steps trained", analysis.game.score_unit.capitalize(), lines)
            )
    return drawing.svg(charts)


def _curve(level: str, group: list[offline.Scores], ends: list[int], part: int) -> Curve:
    means = np.array([[offline.mean_at(scores, end)[part] for scores in group] for end in ends])
    possible = 0 if means.min() >= 0 else -math.inf, math.inf
    return Curve(level, ends, [mean(at_end, possible) for at_end in means])


def _box_panel(title: str, unit: str, groups: Mapping[str, Sequence[float]]) -> Iterator[str]:
    values = [value for group in groups.values() for value in group]
    logged = min(values) >= 0 and max(values) > 5 * max(float(np.median(values)), 2)
    scale = np.log1p if logged else np.asarray  # log1p has room for a score of 0
    levels = _decades(values) if logged else drawing.ticks(min(0, *values), max(values))

    def height(value: float) -> float:
        return round(float(np.interp(scale(value), scale(levels[[0, -1]]), (BOTTOM, TOP))), 1)

    yield drawing.titled(title, f"{unit} (log scale)" if logged else unit)
    for level in levels:
        yield f'<path d="M{LEFT} {height(level)}H{RIGHT}" stroke="#ddd"/>'
        yield text(LEFT - 8, height(level) + 4, f"{level:,g}", "end")
    for number, (name, group) in enumerate(groups.items()):
        x = round(LEFT + (number + 0.5) * (RIGHT - LEFT) / len(groups))
        yield text(x, BOTTOM + 20, name) + text(x, BOTTOM + 38, f"n = {len(group)}")
        if group:
            *five, outliers = box(group)
            ys = [height(value) for value in (*five, *outliers)]
            yield _box(x, COLOURS[number], *ys)


def _decades(values: Sequence[float]) -> np.ndarray:
    """The fewest of 0, 1, 10, 100... that span the values."""
    marks = np.array([0, *10.0 ** np.arange(math.ceil(math.log10(max(values))) + 1)])
    return marks[np.searchsorted(marks, min(values), "right") - 1 :]


def _box(x: int, colour: str, *heights: float) -> str:
    low, first, middle, third, high, *outliers = heights
    left, pen = x - BOX_WIDTH // 2, f'stroke="{colour}" stroke-width="1.5"'
    whiskers = f"M{x} {first}V{low}m-12 0h24M{x} {third}V{high}m-12 0h24"
    plusses = "".join(f"M{x - 4} {y}h8m-4 -4v8" for y in outliers)
    return (
        f'<path d="M{left} {first}V{third}h{BOX_WIDTH}V{first}z" fill="{colour}" '
        f'fill-opacity="0.2" {pen}/><path d="{whiskers}{plusses}" fill="none" {pen}/>'
        f'<path d="M{left} {middle}h{BOX_WIDTH}" stroke="black" stroke-width="2.5"/>'
    )
