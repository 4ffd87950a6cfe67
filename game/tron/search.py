"""Iterative deepening over the two tree searches, within a depth, a work limit or a time."""

import math
import time

import numpy as np

from game.tron import trees
from game.tron.bitboards import FAR, cell_notes, flip, shape_of, workspace
from game.tron.rules import Position
from game.tron.survey import Survey
from game.tron.trees import (
    ALPHA,
    BEST,
    BETA,
    CELL,
    CELL_WORTH,
    CUT_SHORT,
    DEPTH,
    HASH,
    HINTS,
    PLY,
    TRIED,
    UNKNOWN,
    WIN,
    WORK,
)

DEEPEST = 120  # moves
SLICE = 100_000  # work between two looks at the clock: about a third of a millisecond
CRASH = -float(UNKNOWN)


class Search:
    """Values a rider's options, in cells of lead over its nearest rival."""

    def __init__(
        self,
        position: Position,
        seat: int,
        ways: list[int],
        seen: Survey,
        effort: float = math.inf,
        deadline: float = math.inf,
    ) -> None:
        """`effort` is positions judged times cells in the arena; `deadline` is a perf_counter."""
        arena, me = position.arena, position.riders[seat].cell
        rivals = [position.riders[other].cell for other in position.living if other != seat]
        self._rivals = sorted(rivals, key=lambda cell: arena.distance(me, cell))
        self._position, self._arena, self._seen = position, arena, seen
        self._targets = [arena.step(me, way) for way in ways]
        self._safe: list[int] = np.flatnonzero(seen.safe).tolist()
        self._alone = all(
            seen.meeting[option] == FAR and not self._contested(option, rivals)
            for option in self._safe
        )
        cells = arena.width * arena.height
        self._most_work, self._slice, self._deadline = effort / cells, SLICE // cells + 1, deadline
        self._work, self._notes = workspace(arena), cell_notes(arena)
        self._hints = np.zeros(HINTS, np.int8)
        self._stack = np.zeros((2 * DEEPEST + 3, HASH + 1), np.int64)
        self._progress = np.zeros(CUT_SHORT + 1, np.int64)

    def at_depth(self, depth: int) -> np.ndarray:
        """Every option's exact value, looking this many moves ahead."""
        values = np.full(len(self._targets), CRASH)
        for option in self._safe:
            values[option] = self._value(option, depth, -UNKNOWN)
        return values / CELL_WORTH

    def deepening(self) -> np.ndarray:
        """Look further until the limit. Only the best value is exact; the others may be less."""
        values = np.where(self._seen.safe, self._seen.ride - self._seen.exits / 4, CRASH)
        depth = 1
        while self._deepen(values, depth) and len(self._safe) > 1:
            depth += 1 + depth // 3 * self._alone
            if depth > DEEPEST or not self._progress[CUT_SHORT] or abs(values.max()) > WIN / 2:
                break
        return values / CELL_WORTH

    def _deepen(self, values: np.ndarray, depth: int) -> bool:
        """Bring the values up to a depth, the favourite first. False if the limit came first."""
        self._progress[CUT_SHORT], best = 0, -UNKNOWN
        for option in sorted(self._safe, key=lambda option: -values[option]):
            value = self._value(option, depth, best)
            if value is None:
                return False
            if value > best:
                values[self._safe] = np.minimum(values[self._safe], value - 1)
                values[option] = best = value
            else:
                values[option] = min(value, best - 1)
        return True

    def _value(self, option: int, depth: int, floor: int) -> int | None:
        """An option's value if it is above `floor`; None if the limit came first."""
        free = np.array(self._position.free, np.int64)
        flip(free, self._targets[option])
        search = self._fill if self._alone else self._duel
        return search(free, option, depth, floor)

    def _duel(self, free: np.ndarray, option: int, depth: int, floor: int) -> int | None:
        stack, target = self._stack, self._targets[option]
        stack[1, CELL], stack[2, CELL], stack[1, HASH] = self._rivals[0], target, target
        stack[1, TRIED], stack[1, BEST] = 0, -UNKNOWN
        stack[1, trees.FIRST] = self._hints[target]
        stack[1, ALPHA], stack[1, BETA] = -UNKNOWN, -floor
        self._progress[PLY], self._progress[DEPTH] = 1, 2 * depth
        rivals, links, shape = np.array(self._rivals), self._arena.links, shape_of(self._arena)
        tools = (self._work, self._notes, self._hints, stack, self._progress)
        while not trees.duel(free, rivals, links, shape, *tools, self._allowance()):
            if self._spent():
                return None
        value = -int(stack[1, BEST])
        # Meeting a third rider head-on hands the round to the others.
        return min(value, -WIN // 4) if self._contested(option, self._rivals[1:]) else value

    def _fill(self, free: np.ndarray, option: int, depth: int, floor: int) -> int | None:
        stack, links, shape = self._stack, self._arena.links, shape_of(self._arena)
        stack[0, BETA], stack[1, CELL], stack[1, TRIED] = FAR, self._targets[option], 0
        stack[1, BEST] = max(floor // CELL_WORTH, 0)
        self._progress[PLY], self._progress[DEPTH] = 1, depth
        tools = (self._notes, stack, self._progress)
        while not trees.fill(free, links, shape, *tools, self._allowance()):
            if self._spent():
                return None
        return CELL_WORTH * int(min(stack[1, BEST], stack[1, BETA]))

    def _contested(self, option: int, rivals: list[int]) -> bool:
        return any(self._arena.distance(self._targets[option], cell) == 1 for cell in rivals)

    def _allowance(self) -> int:
        return int(self._progress[WORK]) + self._slice

    def _spent(self) -> bool:
        return self._progress[WORK] >= self._most_work or time.perf_counter() >= self._deadline
