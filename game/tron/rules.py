"""The rules: everyone moves at once, and whoever enters a cell that is not free crashes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from game.tron.arena import STEPS, STRIDE, Arena, cell_at


class Rider(NamedTuple):
    """A rider at one moment. Its trail is the chain of its earlier selves."""

    cell: int
    way: int
    moves: int = 0
    crashed: bool = False
    """Then `cell` is the last one that it reached, and `way` points at what it hit."""
    before: "Rider | None" = None

    def history(self) -> "list[Rider]":
        """Itself at the start and after each move."""
        chain = [self]
        while earlier := chain[-1].before:
            chain.append(earlier)
        return chain[::-1]

    def earlier(self, moves: int) -> "Rider":
        return self.before.earlier(moves - 1) if moves and self.before else self


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Position:
    arena: Arena
    free: tuple[int, ...]
    riders: tuple[Rider, ...]

    @classmethod
    def opening(cls, arena: Arena) -> "Position":
        free = list(arena.floor)
        cells = [cell_at(*start) for start in arena.starts]
        for cell in cells:
            free[cell // STRIDE] &= ~(1 << cell % STRIDE)
        empty = cls(arena, tuple(free), ())
        return cls(arena, empty.free, tuple(Rider(cell, empty._facing(cell)) for cell in cells))

    @property
    def living(self) -> list[int]:
        return [seat for seat, rider in enumerate(self.riders) if not rider.crashed]

    @property
    def over(self) -> bool:
        return len(self.living) < 2

    def is_free(self, cell: int) -> bool:
        return bool(self.free[cell // STRIDE] >> cell % STRIDE & 1)

    def run(self, cell: int, way: int) -> int:
        """How many free cells lie in a straight line from a cell."""
        length, ahead = 0, self.arena.step(cell, way)
        while self.is_free(ahead) and ahead != cell:
            length, ahead = length + 1, self.arena.step(ahead, way)
        return length

    def after(self, ways: Mapping[int, int]) -> "Position":
        """The position once each living rider has moved its way."""
        targets = {seat: self.arena.step(self.riders[seat].cell, ways[seat]) for seat in ways}
        entered = list(targets.values())
        free, riders = list(self.free), list(self.riders)
        for seat, target in targets.items():
            rider = riders[seat]
            crashed = not self.is_free(target) or entered.count(target) > 1
            cell = rider.cell if crashed else target
            riders[seat] = Rider(cell, ways[seat], rider.moves + 1, crashed, rider)
            # The wreck of a head-on crash blocks its cell for those who ride on.
            free[target // STRIDE] &= ~(1 << target % STRIDE)
        return Position(self.arena, tuple(free), tuple(riders))

    def __deepcopy__(self, memo: object) -> "Position":
        """It never changes, and its trails are chains too long to copy by recursion."""
        return self

    def _facing(self, cell: int) -> int:
        """Riders start facing the longest clear road, and of two such the one to the middle."""
        middle = cell_at(self.arena.width // 2, self.arena.height // 2)
        dx, dy = self.arena.offset(cell, middle)
        merits = [(self.run(cell, way), x * dx + y * dy) for way, (x, y) in enumerate(STEPS)]
        return merits.index(max(merits))
