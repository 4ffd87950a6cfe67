"""Drawing in layout units, at the window's real resolution."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import pygame
from pygame import FRect, Rect

from game.ui.kit import sprites, text, theme
from game.ui.kit.theme import BODY, HEIGHT, TEXT, WIDTH, Colour, Style

Point = Sequence[float]

LEADING = 1.45


class Canvas:
    """The 1280 x 720 layout, scaled to fit a surface and centred in it.

    Anything drawn many times over, such as a board, is best built as a surface in pixels (see
    `pixels` and `px`), kept until it changes, and blitted to `surface`.
    """

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = max(min(width / WIDTH, height / HEIGHT), 0.05)
        self._left = (width - WIDTH * self.scale) // 2
        self._top = (height - HEIGHT * self.scale) // 2

    def px(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def pixels(self, area: FRect) -> Rect:
        (left, top), (right, bottom) = self.pixel(area.topleft), self.pixel(area.bottomright)
        return Rect(left, top, right - left, bottom - top)

    def point(self, pixel: Point) -> tuple[float, float]:
        """A pixel's place in the layout."""
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    @contextmanager
    def clipped(self, area: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(area).clip(before))
        yield
        self.surface.set_clip(before)

    def clear(self, accent: Colour) -> None:
        self.surface.blit(sprites.backdrop(self.surface.get_size(), accent))

    def dim(self, light: float, area: FRect | None = None) -> None:
        """Darken what has been drawn, to this share of its light."""
        grey = theme.mix((0, 0, 0), theme.WHITE, light)
        self.surface.fill(grey, self.pixels(area) if area else None, pygame.BLEND_RGB_MULT)

    def box(self, area: FRect, colour: Colour, radius: float = 10) -> None:
        box = self.pixels(area)
        corner = self._corners(box, radius, colour)
        self._fill(colour, box.inflate(0, -2 * corner))
        for top in (box.top, box.bottom - corner):
            self._fill(colour, Rect(box.left + corner, top, box.width - 2 * corner, corner))

    def outline(self, area: FRect, colour: Colour, radius: float = 10, width: float = 2) -> None:
        box, thick = self.pixels(area), self.px(width)
        corner = self._corners(box, radius, colour, thick)
        for top in (box.top, box.bottom - thick):
            self._fill(colour, Rect(box.left + corner, top, box.width - 2 * corner, thick))
        for left in (box.left, box.right - thick):
            self._fill(colour, Rect(left, box.top + corner, thick, box.height - 2 * corner))

    def panel(self, area: FRect, colour: Colour = theme.PANEL, radius: float = 16) -> None:
        self.box(area, colour, radius)
        self.outline(area, theme.mix(colour, theme.WHITE, 0.06), radius, 1)

    def circle(self, centre: Point, radius: float, colour: Colour, ring: float = 0) -> None:
        self.stamp(sprites.disc(self.px(radius), colour, self.px(ring) if ring else 0), centre)

    def glow(self, area: FRect, colour: Colour, strength: float = 0.5) -> None:
        """Soft light that fills an area. Each size is cached, so vary the strength instead."""
        light = theme.mix((0, 0, 0), colour, strength)
        sprite = sprites.glow(self.px(area.width), self.px(area.height), light)
        self.surface.blit(sprite, self.pixel(area.topleft), special_flags=pygame.BLEND_RGB_ADD)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        pixels = [self.pixel(point) for point in points]
        for start, end in pairwise(pixels):
            pygame.draw.aaline(self.surface, colour, start, end, self.px(width))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        pixels = [self.pixel(point) for point in points]
        pygame.draw.polygon(self.surface, colour, pixels)
        pygame.draw.aalines(self.surface, colour, True, pixels)

    def chevron(self, centre: Point, towards: Point, size: float, colour: Colour) -> None:
        (x, y), dx, dy = centre, towards[0] * size / 2, towards[1] * size / 2
        tips = [(x - dx - 2 * dy, y - dy + 2 * dx), (x - dx + 2 * dy, y - dy - 2 * dx)]
        self.line([tips[0], (x + dx, y + dy), tips[1]], colour, max(size / 3, 2))

    def star(self, centre: Point, radius: float, colour: Colour) -> None:
        spokes = ((n * math.pi / 5, radius * (0.45 if n % 2 else 1)) for n in range(10))
        x, y = centre
        self.polygon([(x + math.sin(a) * r, y - math.cos(a) * r) for a, r in spokes], colour)

    def stamp(self, sprite: pygame.Surface, centre: Point) -> None:
        self.surface.blit(sprite, sprite.get_rect(center=self.pixel(centre)))

    def text(
        self,
        words: str,
        at: Point,
        style: Style = BODY,
        colour: Colour = TEXT,
        anchor: str = "midleft",
        widest: float = 0,
        opacity: float = 1.0,
    ) -> float:
        """One line, with its `anchor` (a Rect attribute) at the point. Returns its width."""
        limit = self.px(widest) if widest else 0
        sprite = text.picture(words, style.font, self.px(style.size), colour, limit)
        sprite.set_alpha(round(255 * min(max(opacity, 0), 1)))
        self.surface.blit(sprite, sprite.get_rect(**{anchor: self.pixel(at)}))
        return sprite.get_width() / self.scale

    def width_of(self, words: str, style: Style = BODY) -> float:
        return text.picture(words, style.font, self.px(style.size), TEXT, 0).width / self.scale

    def height_of(self, words: str, width: float, style: Style = BODY) -> float:
        """Of a paragraph."""
        lines = text.wrapped(words, style.font, self.px(style.size), self.px(width))
        return len(lines) * style.size * LEADING

    def paragraph(
        self,
        words: str,
        area: FRect,
        style: Style = BODY,
        colour: Colour = theme.MUTED,
        centred: bool = False,
    ) -> float:
        """Wrapped text from the top of an area. Returns its height."""
        lines = text.wrapped(words, style.font, self.px(style.size), self.px(area.width))
        x, anchor = (area.centerx, "midtop") if centred else (area.left, "topleft")
        for number, line in enumerate(lines):
            at = x, area.top + number * style.size * LEADING
            self.text(line, at, style, colour, anchor, area.width)
        return len(lines) * style.size * LEADING

    def _fill(self, colour: Colour, box: Rect) -> None:
        if box.width > 0 and box.height > 0:
            self.surface.fill(colour, box.clip(self.surface.get_clip()))

    def _corners(self, box: Rect, radius: float, colour: Colour, ring: int = 0) -> int:
        size = min(round(radius * self.scale), box.width // 2, box.height // 2)
        if size <= 0:
            return 0
        disc = sprites.disc(size, colour, ring)
        for x, across in ((box.left, 0), (box.right - size, size)):
            for y, down in ((box.top, 0), (box.bottom - size, size)):
                self.surface.blit(disc, (x, y), (across, down, size, size))
        return size


def columns(area: FRect, count: int, gap: float = 12) -> list[FRect]:
    width = (area.width - gap * (count - 1)) / count
    return [FRect(area.x + n * (width + gap), area.y, width, area.height) for n in range(count)]


class Stack:
    """Hands out the rows of an area from the top down."""

    def __init__(self, area: FRect, gap: float = 8) -> None:
        self.rest, self.gap = area.copy(), gap

    def row(self, height: float = 44) -> FRect:
        row = FRect(self.rest.x, self.rest.y, self.rest.width, height)
        self.rest.y += height + self.gap
        self.rest.height -= height + self.gap
        return row
