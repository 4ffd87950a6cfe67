"""Fresh puzzles from a seed: scatter tiles a few times over, and keep the most interesting."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from game.gridworld.rules import FLOOR, GOAL, START, STEPS, WALL, Cell, Level, beside
from game.gridworld.text import digest

Tiles = dict[Cell, str]


def _maze(rng: random.Random) -> Tiles:
    """Open ground with pieces of wall, so that there are many ways and habits show."""
    side = 11
    tiles = {(x, y): FLOOR for x in range(side) for y in range(side)}
    for _ in range(11):
        cell, way = rng.choice(list(tiles)), rng.choice("UDLR")
        for _ in range(rng.randint(3, 6)):
            if cell in tiles:
                tiles[cell] = WALL
            way = way if rng.random() < 0.7 else rng.choice(list(STEPS))
            cell = beside(cell, way)
    x, y = rng.choice((0, side - 1)), rng.choice((0, side - 1))
    tiles[x, y] = START
    tiles[abs(side - 1 - x - rng.randint(0, 3)), abs(side - 1 - y - rng.randint(0, 3))] = GOAL
    return tiles


@dataclass(frozen=True)
class Kind:
    title: str
    idea: str
    scatter: Callable[[random.Random], Tiles]


KINDS = {"mazes": Kind("Endless mazes", "Find the shortest way through.", _maze)}


def _level(tiles: Tiles) -> Level:
    width, height = (1 + most for most in max(tiles))
    return Level(tuple("".join(tiles[x, y] for x in range(width)) for y in range(height)))


@lru_cache(64)
def generate(name: str, seed: int) -> Level:
    kind, rng = KINDS[name], random.Random(f"{name} {seed}")
    while True:
        level = _level(kind.scatter(rng))
        if level.solution.solvable and level.solution.par >= 20:
            return replace(level, title=kind.title, idea=kind.idea, family=digest(level))
