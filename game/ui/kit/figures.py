"""Figures at a glance: labelled tiles, stars and pips."""

from collections.abc import Mapping

from pygame import FRect

from game.ui.kit.canvas import Canvas, Point, columns
from game.ui.kit.theme import GOLD, GROUND, HEADING, LABEL, LINE, MUTED, PANEL, Colour, mix

TILE = 70  # a tile's height


def draw_tiles(canvas: Canvas, area: FRect, figures: Mapping[str, str], across: int = 0) -> None:
    """In one row, or so many `across`."""
    places = columns(FRect(area.topleft, (area.width, TILE)), across or len(figures) or 1, 10)
    for number, (label, figure) in enumerate(figures.items()):
        row, column = divmod(number, len(places))
        tile = places[column].move(0, row * (TILE + 10))
        canvas.box(tile, mix(GROUND, PANEL, 0.5))
        left, room = tile.left + 16, tile.width - 24
        canvas.text(label.upper(), (left, tile.top + 20), LABEL, MUTED, widest=room)
        canvas.text(figure, (left, tile.top + 47), HEADING, widest=room)


def draw_stars(canvas: Canvas, middle: Point, radius: float, lit: int) -> None:
    """Three stars. Those not earned are small as well as dark."""
    for number in range(3):
        at = middle[0] + (number - 1) * 2.3 * radius, middle[1]
        canvas.star(
            at, *((radius, GOLD) if number < lit else (0.7 * radius, mix(LINE, MUTED, 0.2)))
        )


def draw_pips(canvas: Canvas, area: FRect, lit: int, count: int, colour: Colour) -> None:
    """A row of dots as tall as the area: so many full, and the rest hollow."""
    for number, place in enumerate(columns(area, count, 0)):
        if number < lit:
            canvas.circle(place.center, area.height / 2, colour)
        else:
            canvas.circle(place.center, area.height / 2, mix(LINE, MUTED, 0.3), ring=1.5)
