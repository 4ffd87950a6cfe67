"""Text as pictures, at the window's real resolution."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count

import pygame

from game.ui.kit.theme import BOLD, DISPLAY, Colour

_BEYOND_DISPLAY = re.compile("[^ -\u017e–—‘’“”•…−]")
_FOREIGN = "[^\0-\u052f\u1e00-\u2bff]"
_BEYOND_BUNDLED = re.compile(f"({_FOREIGN}(?:[ \u200c\u200d]*{_FOREIGN})*)")
_SYSTEM_FONTS = {
    "[\u1100-\u11ff\uac00-\ud7af]": "malgungothic,applesdgothicneo,notosanscjkkr,notosanscjksc",
    "[\u2e80-\u9fff\uff00-\uffef]": "microsoftyahei,pingfangsc,hiraginosansgb,notosanscjksc,"
    "notosanscjkjp,wenquanyizenhei,wenquanyimicrohei,droidsansfallback",
    "[\u0900-\u0dff]": "nirmalaui,kohinoordevanagari,notosansdevanagari,freesans",
    ".": "segoeui,arialunicodems,dejavusans,freesans",
}


@lru_cache(maxsize=64)
def _font(name: str, pixels: int) -> pygame.Font:
    bundled = files("assets") / "fonts" / f"{name}.ttf"
    return pygame.Font(str(bundled) if bundled.is_file() else _system_font(name), pixels)


@cache
def _system_font(names: str) -> str | None:
    return pygame.font.match_font(names)


def _runs(text: str, name: str, pixels: int) -> list[tuple[str, pygame.Font]]:
    """Each stretch of a line in a font that has its letters, as a system's may have no Latin."""
    name = BOLD if name == DISPLAY and _BEYOND_DISPLAY.search(text) else name
    runs = []
    for number, run in enumerate(_BEYOND_BUNDLED.split(text)):
        fonts = (fonts for script, fonts in _SYSTEM_FONTS.items() if re.search(script, run))
        runs.append((run, _font(next(fonts) if number % 2 else name, max(pixels, 1))))
    return runs


def _width(text: str, name: str, pixels: int) -> int:
    return sum(font.size(run)[0] for run, font in _runs(text, name, pixels))


@lru_cache(maxsize=600)
def picture(text: str, name: str, pixels: int, colour: Colour, widest: int) -> pygame.Surface:
    """One line, cut short with an ellipsis if it is wider than `widest` (0: any width)."""
    while widest and len(text) > 1 and (width := _width(text, name, pixels)) > widest:
        text = text[: min(len(text) - 2, len(text) * widest // width)].rstrip() + "…"
    runs = [(run, font) for run, font in _runs(text, name, pixels) if font.size(run)[0]]
    baseline = max((font.get_ascent() for _, font in runs), default=0)
    drawn = [(font.render(run, True, colour), baseline - font.get_ascent()) for run, font in runs]
    height = max((top + piece.height for piece, top in drawn), default=0)
    line, left = pygame.Surface((_width(text, name, pixels), height), pygame.SRCALPHA), 0
    for piece, top in drawn:
        left += line.blit(piece, (left, top)).width
    return line


@lru_cache(maxsize=200)
def wrapped(text: str, name: str, pixels: int, widest: int) -> tuple[str, ...]:
    def fits(words: str) -> bool:
        return _width(words, name, pixels) <= widest

    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _pieces(paragraph, fits):
            if line and not fits(f"{line} {word}"):
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return tuple(lines)


def _pieces(paragraph: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Its words, with one that no line can hold, such as a path or Chinese, cut to fit."""
    for word in paragraph.split():
        while not fits(word) and len(word) > 1:
            fit = next(n for n in count(1) if not fits(word[: n + 1]))
            yield word[:fit]
            word = word[fit:]
        yield word


def forget() -> None:
    """Fonts do not outlive pygame, so a new window starts afresh."""
    _font.cache_clear()
