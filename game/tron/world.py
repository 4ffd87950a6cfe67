"""One round. Moves are held back until every living rider has made one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from game.refusal import Refusal
from game.tron.arena import WAYS, Arena
from game.tron.decision import Turn
from game.tron.rules import Position
from game.world import World

SURVIVAL_REWARD = 0.01  # a move; winning is worth 1 and losing -1


class Round(World):
    def __init__(self, arena: Arena, pace: float) -> None:
        self.arena, self.pace, self.seats = arena, pace, len(arena.starts)
        self.position = Position.opening(arena)
        self.stepped = 0.0
        """When the riders last moved."""
        self._pending: dict[int, int] = {}

    def waiting(self, seat: int) -> bool:
        return not (self.over or seat in self._pending or self.position.riders[seat].crashed)

    def decision(self, seat: int) -> Turn:
        return Turn(self.position, seat)

    def play(self, seat: int, move: str, time: float) -> None:
        self._pending[seat] = WAYS.index(move)
        if len(self._pending) == len(self.position.living):
            self.position, self._pending = self.position.after(self._pending), {}
            self.stepped, self.over = time, self.position.over

    def earned(self, seat: int) -> float:
        rider = self.position.riders[seat]
        result = 2 * self.score(seat) - 1 if self.over or rider.crashed else 0.0
        return SURVIVAL_REWARD * (rider.moves - rider.crashed) + result

    def score(self, seat: int) -> float:
        """The share of its rivals that it has outlasted. A tie counts half."""
        lasted = self._lasted()
        mine = lasted.pop(seat)
        return sum((mine > theirs) + (mine == theirs) / 2 for theirs in lasted) / len(lasted)

    def won(self, seat: int) -> bool | None:
        lasted = self._lasted()
        if lasted[seat] < max(lasted):
            return False
        return True if self.position.living == [seat] else None

    def summary(self, seat: int) -> dict[str, str]:
        lasted, floor = self._lasted(), sum(row.bit_count() for row in self.arena.floor)
        cells, trail = lasted[seat], self.position.riders[seat].history()[1:]
        return {
            "Trail": f"{cells:,}",
            "Arena covered": f"{(cells + 1) / floor:.0%}",
            "Turns": f"{sum(one.way != other.way for one, other in pairwise(trail)):,}",
            "Rivals outlasted": f"{sum(cells > theirs for theirs in lasted)} of {self.seats - 1}",
        }

    def moves(self) -> list[str]:
        """Each rider's moves so far, as the log writes them."""
        trails = (rider.history()[1:] for rider in self.position.riders)
        return ["".join(WAYS[step.way] for step in trail) for trail in trails]

    def snapshot(self) -> Any:
        pending = [[seat, WAYS[way]] for seat, way in self._pending.items()]
        return {"moves": self.moves(), "pending": pending, "stepped": self.stepped}

    def restore(self, snapshot: Any) -> None:
        self.position, self._pending = played(self.arena, snapshot["moves"]), {}
        self.stepped, self.over = snapshot["stepped"], self.position.over
        for seat, move in snapshot["pending"]:
            self.play(seat, move, self.stepped)

    def _lasted(self) -> list[int]:
        return [rider.moves - rider.crashed for rider in self.position.riders]


def played(arena: Arena, moves: Sequence[str]) -> Position:
    """The position after each rider's string of moves, which must fit the rules."""
    position = Position.opening(arena)
    for tick in range(max(map(len, moves))):
        living = position.living
        if len(living) < 2:
            raise Refusal(f"the round ends at move {tick}, but the moves go on")
        for seat, letters in enumerate(moves):
            if seat in living and len(letters) <= tick:
                raise Refusal(f"rider {seat + 1} is still riding, but has no move {tick + 1}")
            if seat not in living and len(letters) > tick:
                raise Refusal(f"rider {seat + 1} crashes at move {tick}, but its moves go on")
        position = position.after({seat: WAYS.index(moves[seat][tick]) for seat in living})
    return position
