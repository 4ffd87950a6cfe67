"""Colours and type. Sizes everywhere are in units of a 1280 x 720 layout."""

from typing import NamedTuple

Colour = tuple[int, int, int]

WIDTH, HEIGHT = 1280, 720

GROUND = (11, 14, 25)
PANEL = (21, 26, 44)
RAISED = (33, 40, 66)
LINE = (48, 57, 90)
FAINT = (104, 114, 148)
MUTED = (152, 162, 192)
TEXT = (235, 239, 250)
WHITE = (255, 255, 255)
BRAND = (156, 138, 255)
GOOD = (92, 227, 162)
BAD = (255, 108, 124)
GOLD = (255, 208, 96)


class Style(NamedTuple):
    font: str
    size: float


REGULAR, BOLD, DISPLAY = "Inter-Regular", "Inter-SemiBold", "Oxanium-Bold"

HUGE = Style(DISPLAY, 56)
TITLE = Style(DISPLAY, 32)
HEADING = Style(DISPLAY, 22)
NAME = Style(BOLD, 21)
STRONG = Style(BOLD, 17)
BODY = Style(REGULAR, 17)
SMALL = Style(REGULAR, 14)
LABEL = Style(BOLD, 12)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """From `one` at 0 to `other` at 1, in steps few enough for sprites to be cached."""
    share = round(min(max(share, 0.0), 1.0) * 32) / 32
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def ease(share: float) -> float:
    """Fast at first, settling gently at 1."""
    return 1 - (1 - min(max(share, 0.0), 1.0)) ** 3
