"""A puzzle being played: by one walker, or by two in a race."""

import random
from dataclasses import dataclass, field, replace
from typing import Any

from game.gridworld.decision import PuzzleDecision
from game.gridworld.puzzle import PAYOFFS, Puzzle, State
from game.gridworld.rules import FLOOR, GOAL, WALL, Cell, Level
from game.gridworld.solver import Solution
from game.gridworld.text import shared
from game.refusal import Refusal
from game.world import Best, World

UNDO = "Z"
STAR = "★"
GRACE = 4.0  # seconds that a race goes on once one walker is done


def change(tile: str, cell: Cell) -> str:
    """The move that puts the goal, a wall or floor on a cell in mid-run."""
    return f"{tile} {cell[0]} {cell[1]}"


@dataclass
class Walker:
    now: PuzzleDecision
    earlier: list[PuzzleDecision] = field(default_factory=list)
    """What undo can go back to."""
    moves: int = 0
    earned: float = 0.0
    finished: float | None = None
    """When its run ended."""

    @property
    def verdict(self) -> bool | None:
        return self.now.puzzle.verdict(self.now.position)


class PuzzleWorld(World):
    pace = 0.25
    puzzle: Puzzle
    _closes: float

    def __init__(
        self,
        puzzle: Puzzle,
        seed: int = 0,
        seats: int = 1,
        limit: int | None = None,
        forgiving: bool = False,
        name: str = "",
    ) -> None:
        """A run ends after `limit` moves. If `forgiving`, a fall waits to be undone."""
        self.original, self.seed, self.seats, self.name = puzzle, seed, seats, name
        self.limit, self.forgiving = limit, forgiving
        self.restore([])

    @property
    def changed(self) -> bool:
        return self.puzzle is not self.original

    @property
    def solution(self) -> Solution:
        """What sets par: the level as it stands, unless a change has cut off its start."""
        return self.puzzle.solution if self.puzzle.solution.solvable else self.original.solution

    def waiting(self, seat: int) -> bool:
        return self.walkers[seat].finished is None

    def decision(self, seat: int) -> PuzzleDecision:
        return self.walkers[seat].now

    def outcome(self, seat: int, move: str) -> State:
        """Where a move will lead. Luck goes by the move count, so undo cannot roll it again."""
        walker = self.walkers[seat]
        states, chances = zip(*self.puzzle.outcomes(walker.now.position, move), strict=True)
        if len(states) == 1:
            return states[0]
        return random.Random(f"{self.seed} {walker.moves}").choices(states, chances)[0]

    def play(self, seat: int, move: str, time: float) -> None:
        walker = self.walkers[seat]
        if move in self.puzzle.moves:
            walker.earlier.append(walker.now)
            walker.now = walker.now.after(move, self.outcome(seat, move))
            walker.moves += 1
            walker.earned += PAYOFFS[walker.verdict]
        elif move != UNDO:
            self._change(move)
        elif walker.earlier:
            walker.now = walker.earlier.pop()
            walker.moves -= 1
        self._played.append((seat, move, time))
        fallen = walker.verdict is False and not self.forgiving
        if walker.verdict or fallen or walker.moves == self.limit:
            walker.finished = time
            self._closes = min(self._closes, time + GRACE)
            self.over = not any(map(self.waiting, range(self.seats)))

    def tick(self, time: float) -> None:
        self.over = self.over or time > self._closes

    def changeable(self, cell: Cell) -> bool:
        """Whether a wall or the goal can be put on this cell, or a wall taken off it."""
        if not isinstance(self.puzzle, Level) or self.puzzle.tiles.get(cell) not in (FLOOR, WALL):
            return False
        position = self.walkers[0].now.position
        return self.seats == 1 and cell != position.cell and cell not in position.crates

    def altered(self, move: str) -> Level:
        """The level that a `change` would leave."""
        match move.split():
            case [tile, x, y] if tile in (GOAL, WALL, FLOOR) and (x + y).isdecimal():
                if isinstance(self.puzzle, Level) and self.changeable(cell := (int(x), int(y))):
                    position = self.walkers[0].now.position
                    return shared(replace(self.puzzle.painted(cell, tile), stranded=position))
        raise Refusal(f"{move[:20]!r} is not a move here; use {' '.join(self.puzzle.moves)}")

    def changes_from(self, earlier: World) -> Any:
        if not isinstance(earlier, PuzzleWorld) or earlier.original is not self.original:
            return None
        was, now = self.original, earlier.puzzle
        if not (isinstance(was, Level) and isinstance(now, Level)) or was.rows == now.rows:
            return None
        # The goal goes first, since nothing can be put where it still stands.
        moves = [change(GOAL, now.goal)] * (now.goal != was.goal)
        tiles = was.painted(now.goal, GOAL).tiles
        moves += [change(tile, cell) for cell, tile in now.tiles.items() if tile != tiles[cell]]
        return [[0, move, 0.0] for move in moves]

    def _change(self, move: str) -> None:
        self.puzzle, walker = self.altered(move), self.walkers[0]
        walker.now = PuzzleDecision(self.puzzle, walker.now.position, walker.now.trail)
        walker.earlier.clear()

    def earned(self, seat: int) -> float:
        return self.walkers[seat].earned

    def score(self, seat: int) -> float:
        """100 for par, 50 for twice as many moves, and 0 for never arriving."""
        walker = self.walkers[seat]
        return round(100 * self.solution.par / walker.moves, 2) if walker.verdict else 0.0

    def stars(self, seat: int) -> int:
        walker = self.walkers[seat]
        return self.solution.stars(walker.moves) if walker.verdict else 0

    def won(self, seat: int) -> bool | None:
        if self.seats == 1:
            return self.walkers[0].verdict if self.over else None
        own, rival = self._standing(seat), self._standing(1 - seat)
        return own > rival if self.over and own != rival else None

    def _standing(self, seat: int) -> tuple[bool, bool, float]:
        walker = self.walkers[seat]
        if walker.verdict and walker.finished is not None:
            return True, True, -walker.finished
        return False, walker.verdict is None, 0.0

    def summary(self, seat: int) -> dict[str, str]:
        walker = self.walkers[seat]
        figures = {"Moves": str(walker.moves), "Par": str(self.solution.par)}
        if not walker.verdict:
            return {"Result": "Failed" if walker.verdict is False else "Unfinished"} | figures
        time = {"Time": f"{walker.finished:.1f} s"}
        if self.seats > 1:
            rival = self.walkers[1 - seat]
            arrived = f"{rival.finished:.1f} s" if rival.verdict else "Did not arrive"
            return time | {"Rival’s time": arrived} | figures
        return figures | {"Stars": (STAR * self.stars(seat)).ljust(3, "☆")} | time

    def best(self) -> Best | None:
        if not (self.name and self.seats == 1 and self.stars(0)) or self.changed:
            return None
        moves = self.walkers[0].moves
        return Best(self.name, self.score(0), f"{moves} moves {STAR * self.stars(0)}")

    def snapshot(self) -> Any:
        return [list(played) for played in self._played]

    def restore(self, snapshot: Any) -> None:
        self.puzzle = self.original
        start = PuzzleDecision(self.puzzle, self.puzzle.start)
        self.walkers = [Walker(start) for _ in range(self.seats)]
        self.over, self._closes = False, float("inf")
        self._played: list[tuple[int, str, float]] = []
        for seat, move, time in snapshot:
            self.play(seat, move, time)
