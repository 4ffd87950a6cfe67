"""A walker's choice: where it stands, and the way it came."""

from collections.abc import Sequence

import numpy as np

from game.gridworld import features, habits
from game.gridworld.puzzle import Puzzle, State
from learners.decision import EXPERT, PAPER, PLAIN, RICH
from learners.model import Model, ModelDecision

REMEMBERED = 64  # moves

Trail = tuple[tuple[State, str], ...]  # each earlier state and the move made there, oldest first


class PuzzleDecision(ModelDecision):
    def __init__(self, puzzle: Puzzle, position: State, trail: Trail = ()) -> None:
        super().__init__()
        self.puzzle, self.position, self.trail = puzzle, position, trail

    @property
    def options(self) -> Sequence[str]:
        return self.puzzle.moves

    @property
    def key(self) -> str:
        return self.puzzle.key(self.position)

    @property
    def model(self) -> Model:
        return self.puzzle.model

    @property
    def state(self) -> int:
        return self.puzzle.numbers[self.position]

    @property
    def heading(self) -> str:
        """The last move; empty before the first."""
        return self.trail[-1][1] if self.trail else ""

    def at(self, state: int) -> "PuzzleDecision":
        return PuzzleDecision(self.puzzle, self.puzzle.states[state])

    def intended(self, move: str) -> State:
        return self.puzzle.outcomes(self.position, move)[0][0]

    def after(self, move: str, position: State) -> "PuzzleDecision":
        trail = (*self.trail[1 - REMEMBERED :], (self.position, move))
        return PuzzleDecision(self.puzzle, position, trail)

    def features(self, name: str) -> np.ndarray:
        # The bumps are quick to make, and too wide to keep for every move of a long lesson.
        return self.measure(name) if name == PAPER else super().features(name)

    def measure(self, name: str) -> np.ndarray:
        return _MEASURES[name](self)


_MEASURES = {
    PAPER: features.bumps,
    PLAIN: features.plain,
    RICH: habits.rich,
    EXPERT: features.expert,
}
