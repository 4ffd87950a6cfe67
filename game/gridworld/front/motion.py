"""A walker as the eye sees it: a little behind the rules, so that each move can be followed."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.gridworld.decision import PuzzleDecision
from game.gridworld.puzzle import State

MOST_BEHIND = 4  # moves


@dataclass
class Stride:
    before: State
    after: State
    move: str
    """Empty when a move is taken back."""
    seconds: float = 0.0
    age: float = 0.0

    @property
    def share(self) -> float:
        return min(self.age / self.seconds, 1.0) if self.seconds else 1.0


def between(one: Sequence[float], other: Sequence[float], share: float) -> tuple[float, float]:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


class Motion:
    def __init__(self, moves: int, decision: PuzzleDecision) -> None:
        self.moves, self.position = moves, decision.position
        """Where it is bound for."""
        before, move = decision.trail[-1] if decision.trail else (self.position, "")
        self.stride = Stride(before, self.position, move)
        self._next: deque[Stride] = deque(maxlen=MOST_BEHIND)

    def head_for(
        self, moves: int, position: State, move: str, timing: Callable[[Stride], float]
    ) -> None:
        stride = Stride(self.position, position, move if moves >= self.moves else "")
        stride.seconds = timing(stride)
        self.moves, self.position = moves, position
        self._next.append(stride)

    def advance(self, seconds: float) -> tuple[Stride | None, Stride | None]:
        """Let time pass, faster when behind. Returns any stride that ended, and any that began."""
        ended = began = None
        if self.stride.share < 1:
            self.stride.age += seconds * (1 + 2 * len(self._next))
            ended = self.stride if self.stride.share == 1 else None
        if self.stride.share == 1 and self._next:
            began = self.stride = self._next.popleft()
            began.age = min(seconds, began.seconds / 2)  # a key shows in the frame that it is hit
        return ended, began
