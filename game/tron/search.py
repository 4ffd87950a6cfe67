"""Looking ahead from a turn: to a fixed depth, or as far as a budget allows."""

import math
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from game.tron import sampling, trees
from game.tron.bitboards import FAR, ORDER, Kit, flip
from game.tron.judgement import SURE_CELL
from game.tron.trees import (
    ALPHA,
    BEST,
    BETA,
    CELL,
    CUT_SHORT,
    DEPTH,
    FIRST,
    HASH,
    HINTS,
    PLY,
    TRIED,
    UNKNOWN,
    WIN,
    WORK,
)

if TYPE_CHECKING:
    from game.tron.decision import Turn

DEEPEST = 120  # moves
SLICE = 40_000  # positions times cells between two looks at the clock: well under a millisecond
CELLS_A_POSITION = 100  # counting the chambers of so many cells is the effort of one position
DEEPENING_SHARE = 0.2  # of the budget, while there is still ground to fight for
BLUNDER = 5 * SURE_CELL  # an option this far below the best is dropped
GAMBLE = 8 - WIN  # in a crowd, risking a head-on crash is as bad as losing within four moves
CRASH = -float(UNKNOWN)


@dataclass(frozen=True)
class Budget:
    effort: float = math.inf
    """Positions to judge. Unlike a time, it gives the same move on every run."""
    seconds: float = math.inf


class Search:
    """Weighs a rider's options against its nearest rival. Any other rival is taken to stay put."""

    def __init__(self, turn: "Turn", budget: Budget = Budget()) -> None:
        self._started, self._budget, self._share = time.perf_counter(), budget, 1.0
        self._turn, self._arena = turn, turn.position.arena
        self._kit, self._cells = Kit.of(self._arena), self._arena.width * self._arena.height
        self._hints = np.zeros(HINTS, np.int8)
        self._stack = np.zeros((2 * DEEPEST + 3, HASH + 1), np.int64)
        self._progress = np.zeros(CUT_SHORT + 1, np.int64)
        tightest_first = np.argsort(turn.seen.exits, kind="stable").tolist()
        self._safe: list[int] = [option for option in tightest_first if turn.seen.safe[option]]
        self._alone = all(
            turn.seen.meeting[option] == FAR and not self._contested(option)
            for option in self._safe
        )

    def at_depth(self, depth: int) -> np.ndarray:
        """Every option's value in cells of lead, looking this many moves ahead."""
        values = np.full(len(self._turn.ways), CRASH)
        for option in self._safe:
            values[option] = self._value(option, depth, -UNKNOWN)
        return values / SURE_CELL

    def best(self) -> np.ndarray:
        """Scores whose highest is the best option that the budget can find."""
        if self._alone:
            return self._deepening(margin=0) / SURE_CELL
        self._share = DEEPENING_SHARE
        values = self._deepening(BLUNDER)
        sound = [option for option in self._safe if values[option] > values.max() - BLUNDER]
        # In a crowd, a rider who cannot beat its nearest rival can still outlast the others.
        holding_out = len(self._turn.rivals) > 1 and values.max() < -WIN / 2
        if len(sound) < 2 or values.max() > WIN / 2 or holding_out:
            return values / SURE_CELL
        self._share = 1.0
        return self._sample(sound) + self._turn.seen.safe

    def _deepening(self, margin: int) -> np.ndarray:
        """The values at the last depth to finish. Any `margin` below the best may be lower."""
        seen, depth = self._turn.seen, 1
        values = np.where(seen.safe, SURE_CELL * (seen.ride - seen.exits / 4), CRASH)
        while len(self._safe) > 1 and depth <= DEEPEST:
            deeper, best = values.copy(), -UNKNOWN
            self._progress[CUT_SHORT] = 0
            for option in sorted(self._safe, key=lambda option: -values[option]):
                value = self._value(option, depth, best - margin)
                if value is None:
                    return values
                deeper[option] = value - (value == best)
                best = max(best, value)
            values = deeper
            if not self._progress[CUT_SHORT] or abs(best) > WIN / 2:
                break
            depth += 1 + depth // 3 * self._alone
        return values

    def _value(self, option: int, depth: int, floor: int) -> int | None:
        """An option's value if it is above `floor`; None if the budget ran out first."""
        free = np.array(self._turn.position.free, np.int64)
        flip(free, self._turn.targets[option])
        self._progress[PLY], self._stack[1, TRIED] = 1, 0
        return (self._fill if self._alone else self._duel)(free, option, depth, floor)

    def _duel(self, free: np.ndarray, option: int, depth: int, floor: int) -> int | None:
        stack, target, rivals = self._stack, self._turn.targets[option], self._turn.rivals
        stack[1, CELL], stack[2, CELL] = rivals[0], target
        stack[1, HASH], stack[1, FIRST] = target, self._hints[target]
        stack[1, ALPHA], stack[1, BETA], stack[1, BEST] = -UNKNOWN, -floor, -UNKNOWN
        self._progress[DEPTH] = 2 * depth
        tools = (np.array(rivals, np.int64), self._kit, self._hints, stack, self._progress)
        while not trees.duel(free, *tools, self._allowance()):
            if self._spent():
                return None
        value = -int(stack[1, BEST])
        # With more than two riders a head-on crash is no draw: it hands the round to the others.
        return min(value, GAMBLE) if rivals[1:] and self._contested(option) else value

    def _fill(self, free: np.ndarray, option: int, depth: int, floor: int) -> int | None:
        stack = self._stack
        stack[0, BETA], stack[1, CELL] = FAR, self._turn.targets[option]
        stack[1, BEST], self._progress[DEPTH] = max(floor // SURE_CELL, 0), depth
        while not trees.fill(free, self._kit, stack, self._progress, self._allowance()):
            if self._spent():
                return None
        return SURE_CELL * int(min(stack[1, BEST], stack[1, BETA]))

    def _sample(self, options: list[int]) -> np.ndarray:
        """Each option's share of the visits."""
        turn, tree = self._turn, sampling.Tree.empty()
        free = np.array(turn.position.free, np.int64)
        heads = np.array([turn.rider.cell, *turn.rivals], np.int64)
        allowed = sum(1 << turn.ways[option] for option in options)
        tools = (self._kit, tree, self._progress)
        while not sampling.grow(free, heads, allowed, *tools, self._allowance()):
            if self._spent():
                break
        visits = tree.visits[0, 0, turn.ways].astype(float)
        return visits / visits.sum()

    def _contested(self, option: int) -> bool:
        target = self._turn.targets[option]
        return any(self._arena.distance(target, cell) == 1 for cell in self._turn.rivals)

    def _allowance(self) -> int:
        return int(self._progress[WORK]) + SLICE // self._cells + 1

    def _spent(self) -> bool:
        effort = self._progress[WORK] + self._kit.notes[0, ORDER] / CELLS_A_POSITION
        seconds, budget = time.perf_counter() - self._started, self._budget
        return effort >= self._share * budget.effort or seconds >= self._share * budget.seconds
