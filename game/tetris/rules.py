"""Rule sets, and the pieces that they deal."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

import msgspec
import numpy as np

DEAL = 7 * 1024  # pieces dealt at a time


class Rules(msgspec.Struct, frozen=True, omit_defaults=True):
    title: str
    summary: str = ""
    modern: bool = True
    """A bag, previews, hold, tucks, spins and rows above the top. Otherwise none of them."""
    height: int = 20
    gravity: bool = True
    first_level: int = 1
    speeds_up: bool = False
    garbage: bool = False
    goal: int | None = None
    """The lines that end the game."""
    seconds: float | None = None
    counts: Literal["lines", "points", "time", "attack"] = "lines"
    """What makes one game better than another."""

    @property
    def previews(self) -> int:
        return 5 if self.modern else 0


@cache
def rule_sets() -> dict[str, Rules]:
    text = files("levels").joinpath("tetris.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Rules])


@lru_cache(maxsize=8)
def deal(seed: int, bag: bool, number: int) -> np.ndarray:
    """The given stretch of a game's pieces. numpy keeps raw streams the same in every version."""
    raw = np.random.PCG64([seed, number]).random_raw(DEAL)
    pieces = raw.reshape(-1, 7).argsort(kind="stable").ravel() if bag else (raw >> 32) * 7 >> 32
    return pieces.astype(np.int64)


def garbage_gap(seed: int, batch: int) -> int:
    return int(np.random.PCG64([seed, batch, 1]).random_raw()) % 10


def seconds_per_row(level: int) -> float:
    steps = min(level, 20) - 1
    return (0.8 - 0.007 * steps) ** steps
