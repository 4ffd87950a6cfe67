"""A level, and how a walker moves in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from game.gridworld.puzzle import Outcomes, Puzzle

FLOOR, WALL, START, GOAL = ".", "#", "S", "G"
PIT, SLIPPERY, ICE, KEY, DOOR, CRATE = "O", "~", "*", "K", "D", "C"
TILES = FLOOR + WALL + START + GOAL + PIT + SLIPPERY + ICE + KEY + DOOR + CRATE

MOST_SIDE = 32
MOST_CRATES = 20
SKID = 1 / 6  # the chance of going to each side instead, on leaving slippery floor
STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}
SIDES = {"U": "LR", "D": "RL", "L": "DU", "R": "UD"}  # to the walker's left, then right

Cell = tuple[int, int]  # x, then y counted downwards
Edge = tuple[Cell, Cell]  # two neighbours, the lesser first


def beside(cell: Cell, move: str) -> Cell:
    return cell[0] + STEPS[move][0], cell[1] + STEPS[move][1]


def edge(one: Cell, other: Cell) -> Edge:
    return min(one, other), max(one, other)


class Position(NamedTuple):
    cell: Cell
    crates: frozenset[Cell] = frozenset()
    gone: frozenset[Cell] = frozenset()
    """Keys taken, doors opened and pits filled."""


@dataclass(frozen=True)
class Level(Puzzle):
    rows: tuple[str, ...]
    thin_walls: frozenset[Edge] = frozenset()
    title: str = ""
    idea: str = ""
    family: str = ""
    """Levels of one family are one place to a learner, so what it knows carries over."""
    stranded: Position | None = None
    """Where a walker stood when the level changed round it, perhaps cut off from the start."""

    moves = tuple(STEPS)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    @cached_property
    def tiles(self) -> dict[Cell, str]:
        return {(x, y): tile for y, row in enumerate(self.rows) for x, tile in enumerate(row)}

    def cells(self, kinds: str) -> Iterator[Cell]:
        return (cell for cell, tile in self.tiles.items() if tile in kinds)

    @cached_property
    def start(self) -> Position:
        return Position(next(self.cells(START)), frozenset(self.cells(CRATE)))

    @cached_property
    def goal(self) -> Cell:
        return next(self.cells(GOAL))

    @cached_property
    def exits(self) -> dict[Cell, dict[str, Cell]]:
        """From each cell, the neighbours that no wall shuts off, by move."""
        return {
            cell: {
                move: near
                for move in STEPS
                if self.tiles.get(near := beside(cell, move), WALL) != WALL
                and not (self.thin_walls and edge(cell, near) in self.thin_walls)
            }
            for cell in self.tiles
        }

    def tile(self, cell: Cell, position: Position) -> str:
        return FLOOR if cell in position.gone else self.tiles[cell]

    def keys_held(self, position: Position) -> int:
        gone = [self.tiles[cell] for cell in position.gone]
        return gone.count(KEY) - gone.count(DOOR)

    def outcomes(self, state: Position, move: str) -> Outcomes:
        if self.tiles[state.cell] != SLIPPERY:
            return ((self.step(state, move), 1.0),)
        skids = [(self.step(state, side), SKID) for side in SIDES[move]]
        return [(self.step(state, move), 1 - 2 * SKID), *skids]

    def step(self, position: Position, move: str) -> Position:
        """The position after going this way. A blocked move stays put."""
        cell = self.exits[position.cell].get(move)
        if cell is None or self.tile(position.cell, position) == PIT:
            return position
        if cell in position.crates:
            return self._push(position, cell, move)
        if self.tile(cell, position) == DOOR and not self.keys_held(position):
            return position
        cell = self._slide(position, cell, move, stoppers=DOOR)
        if self.tile(cell, position) in (KEY, DOOR):
            return Position(cell, position.crates, position.gone | {cell})
        return Position(cell, position.crates, position.gone)

    def _push(self, position: Position, crate: Cell, move: str) -> Position:
        cell = self._free(position, crate, move, stoppers=DOOR + KEY)
        if cell is None:
            return position
        cell = self._slide(position, cell, move, stoppers=DOOR + KEY)
        others = position.crates - {crate}
        if self.tile(cell, position) == PIT:
            return Position(crate, others, position.gone | {cell})
        return Position(crate, others | {cell}, position.gone)

    def _slide(self, position: Position, cell: Cell, move: str, stoppers: str) -> Cell:
        while self.tiles[cell] == ICE and (ahead := self._free(position, cell, move, stoppers)):
            cell = ahead
        return cell

    def _free(self, position: Position, cell: Cell, move: str, stoppers: str) -> Cell | None:
        """The next cell this way, unless a wall, a crate or one of `stoppers` is there."""
        ahead = self.exits[cell].get(move)
        if ahead is None or ahead in position.crates or self.tile(ahead, position) in stoppers:
            return None
        return ahead

    def verdict(self, state: Position) -> bool | None:
        return {GOAL: True, PIT: False}.get(self.tile(state.cell, state))

    def key(self, state: Position) -> str:
        key = f"{self.family}:{state.cell[0]},{state.cell[1]}"
        for mark, cells in (("c", state.crates), ("g", state.gone)):
            if cells:
                key += "".join([f" {mark}{x},{y}" for x, y in sorted(cells)])
        return key

    def place(self, state: Position) -> tuple[int, ...]:
        """The cell, then a number for the arrangement of everything else if any of it can move."""
        if not self._changeable:
            return state.cell
        return *state.cell, self.arrangement(state)

    def arrangement(self, position: Position) -> int:
        """0 at the start. Each set of keys and doors has its own; crates get theirs by hashing."""
        gone = sum(self._changeable[cell] for cell in position.gone)
        moved = position.crates ^ self.start.crates
        return gone + sum(1 + (x * 7919 + y * 104729) ** 2 % 9973 for x, y in moved)

    @cached_property
    def _changeable(self) -> dict[Cell, int]:
        cells = [*self.cells(KEY + DOOR), *(self.cells(PIT + CRATE) if self.start.crates else ())]
        return {cell: 1 << number % 40 for number, cell in enumerate(cells)}

    def roots(self) -> list[Position]:
        return [self.start, self.stranded or self.start]

    def painted(self, cell: Cell, tile: str) -> "Level":
        """This level with one tile changed. A start or a goal moves here from where it was."""
        rows = [row.replace(tile, FLOOR) if tile in (START, GOAL) else row for row in self.rows]
        x, y = cell
        rows[y] = rows[y][:x] + tile + rows[y][x + 1 :]
        return replace(self, rows=tuple(rows))
