"""Text as pictures, at the window's real resolution."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count

import pygame

from game.ui.kit.theme import BOLD, DISPLAY, Colour

_BEYOND_DISPLAY = re.compile("[^ -\u017e–—‘’“”•…−]")
_BEYOND_BUNDLED = re.compile("[^\0-\u052f\u1e00-\u2bff]")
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


def font_for(text: str, name: str, pixels: int) -> pygame.Font:
    if _BEYOND_BUNDLED.search(text):
        name = next(fonts for script, fonts in _SYSTEM_FONTS.items() if re.search(script, text))
    elif name == DISPLAY and _BEYOND_DISPLAY.search(text):
        name = BOLD
    return _font(name, max(pixels, 1))


@lru_cache(maxsize=600)
def picture(text: str, name: str, pixels: int, colour: Colour, widest: int) -> pygame.Surface:
    """One line, cut short with an ellipsis if it is wider than `widest` (0: any width)."""
    font = font_for(text, name, pixels)
    while widest and len(text) > 1 and (width := font.size(text)[0]) > widest:
        text = text[: min(len(text) - 2, len(text) * widest // width)].rstrip() + "…"
    if font.size(text)[0] == 0:
        return pygame.Surface((0, font.get_height()))
    return font.render(text, True, colour)


@lru_cache(maxsize=200)
def wrapped(text: str, name: str, pixels: int, widest: int) -> tuple[str, ...]:
    font, lines = font_for(text, name, pixels), []
    for paragraph in text.split("\n"):
        line = ""
        for word in _pieces(paragraph, font, widest):
            if line and font.size(f"{line} {word}")[0] > widest:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return tuple(lines)


def _pieces(paragraph: str, font: pygame.Font, widest: int) -> Iterator[str]:
    """Its words, with one that no line can hold, such as a path or Chinese, cut to fit."""
    for word in paragraph.split():
        while font.size(word)[0] > widest and len(word) > 1:
            fit = next(n for n in count(1) if font.size(word[: n + 1])[0] > widest)
            yield word[:fit]
            word = word[fit:]
        yield word


def forget() -> None:
    """Fonts do not outlive pygame, so a new window starts afresh."""
    _font.cache_clear()
