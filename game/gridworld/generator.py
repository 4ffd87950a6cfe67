"""Fresh puzzles from a seed: scatter tiles, then keep the swaps that make a better puzzle."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from game.gridworld.rules import (
    CRATE,
    DOOR,
    FLOOR,
    GOAL,
    ICE,
    KEY,
    PIT,
    START,
    WALL,
    Cell,
    Edge,
    Level,
    beside,
    edge,
)
from game.gridworld.text import digest


def _filled(width: int, height: int, tile: str) -> Level:
    return Level((tile * width,) * height)


def _scattered(level: Level, tiles: str, rng: random.Random, over: str = FLOOR + ICE) -> Level:
    for cell, tile in zip(rng.sample(list(level.cells(over)), len(tiles)), tiles, strict=True):
        level = level.painted(cell, tile)
    return level


def _maze(rng: random.Random) -> Level:
    """Open ground with pieces of wall, so that there are many ways and habits show."""
    last = 10
    level, walls = _filled(last + 1, last + 1, FLOOR), set()
    for _ in range(11):
        cell, way = (rng.randint(0, last), rng.randint(0, last)), rng.choice(level.moves)
        for _ in range(rng.randint(3, 6)):
            walls.add(cell)
            way = way if rng.random() < 0.7 else rng.choice(level.moves)
            cell = beside(cell, way)
    for cell in walls & level.tiles.keys():
        level = level.painted(cell, WALL)
    x, y = rng.choice((0, last)), rng.choice((0, last))
    goal = abs(last - x - rng.randint(0, 3)), abs(last - y - rng.randint(0, 3))
    return level.painted((x, y), START).painted(goal, GOAL)


def _rink(rng: random.Random) -> Level:
    return _scattered(_filled(9, 8, ICE), START + GOAL + WALL * 10 + PIT * 2 + FLOOR, rng)


def _vault(rng: random.Random) -> Level:
    """Corridors of thin walls with a few loops, and more doors than keys."""
    level = _filled(7, 6, FLOOR)
    walls: set[Edge] = {edge(a, b) for a in level.tiles for b in level.exits[a].values()}
    path, seen = [(0, 0)], {(0, 0)}
    while path:
        if fresh := [cell for cell in level.exits[path[-1]].values() if cell not in seen]:
            path.append(rng.choice(fresh))
            seen.add(path[-1])
            walls.remove(edge(*path[-2:]))
        else:
            path.pop()
    level = replace(level, thin_walls=frozenset(rng.sample(sorted(walls), len(walls) - 4)))
    return _scattered(level, START + GOAL + KEY * 2 + DOOR * 4, rng)


def _yard(rng: random.Random) -> Level:
    """A small room whose only way out is over a pit."""
    door = rng.randrange(5)
    rows = (FLOOR * 5 + (PIT + GOAL if y == door else WALL * 2) for y in range(5))
    return _scattered(Level(tuple(rows)), START + CRATE * 2 + WALL * 6, rng)


def _turns(cells: list[Cell]) -> int:
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)]
    return sum(one != other for one, other in pairwise(steps))


def interest(level: Level) -> float:
    """How much there is to work out: the best route's length, turns, pushes, keys and doors."""
    if not level.solution.solvable:
        return 0.0
    route = [level.states[state] for state in level.solution.route]
    pushes = [a.crates != b.crates for a, b in pairwise(route)]
    shoves = sum(now and not before for before, now in pairwise([False, *pushes]))
    turns = _turns([position.cell for position in route])
    return len(route) / 2 + turns / 2 + 3 * shoves + 4 * len(route[-1].gone)


@dataclass(frozen=True)
class Kind:
    title: str
    idea: str
    scatter: Callable[[random.Random], Level]
    enough: float
    """The `interest` at which to stop."""
    swaps: int = 0
    """How many to try on one scattering."""
    fixed: str = ""
    """Tiles that are never swapped."""


KINDS = {
    "mazes": Kind("Endless mazes", "Find the shortest way through.", _maze, 14),
    "ice": Kind("Endless ice", "You slide until something stops you.", _rink, 12, 150),
    "keys": Kind("Endless keys", "There are more doors than keys.", _vault, 32, 60),
    "crates": Kind("Endless crates", "Fill the pit to get out.", _yard, 26, 30, PIT + GOAL),
}


def swapped(level: Level, rng: random.Random, fixed: str = "") -> Level:
    """The level with two unlike tiles exchanged, clear of the `fixed` ones' columns."""
    kept = {x for x, _ in level.cells(fixed)}
    cells = [cell for cell in level.tiles if cell[0] not in kept]
    one = rng.choice(cells)
    other = rng.choice([cell for cell in cells if level.tiles[cell] != level.tiles[one]])
    return level.painted(one, level.tiles[other]).painted(other, level.tiles[one])


def sample(name: str) -> Level:
    """What a kind looks like, without the work of making sure that it can be solved."""
    kind = KINDS[name]
    return replace(kind.scatter(random.Random(1)), title=kind.title, idea=kind.idea)


@lru_cache(16)
def generate(name: str, seed: int) -> Level:
    kind, rng = KINDS[name], random.Random(f"{name} {seed}")
    while True:
        level = kind.scatter(rng)
        best = interest(level)
        for _ in range(kind.swaps if best else 0):
            if best >= kind.enough:
                break
            other = swapped(level, rng, kind.fixed)
            if (found := interest(other)) >= best:
                level, best = other, found
        if best >= kind.enough:
            return replace(level, title=kind.title, idea=kind.idea, family=digest(level))
