"""What a grid level and the kitchen table have in common: few enough states to list them all."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from game.gridworld.solver import Solution
from game.refusal import Refusal
from learners.model import Model

MOST_STATES = 30_000
PAYOFFS = {True: 1.0, False: -1.0, None: -0.01}  # by verdict, as in Cruz's table cleaning

State = Any  # each kind of puzzle's own hashable type
Outcomes = Sequence[tuple[State, float]]


class Puzzle(ABC):
    title: str
    idea: str
    """A sentence for the player."""
    moves: tuple[str, ...]
    start: State

    @abstractmethod
    def outcomes(self, state: State, move: str) -> Outcomes:
        """Where a move may lead and with what chance, the intended state first."""

    @abstractmethod
    def verdict(self, state: State) -> bool | None:
        """True when solved, False when failed, None while play goes on."""

    @abstractmethod
    def key(self, state: State) -> str: ...

    @abstractmethod
    def place(self, state: State) -> tuple[int, ...]:
        """The state's coordinates."""

    def roots(self) -> list[State]:
        """The states from which all the others are found."""
        return [self.start]

    @property
    def states(self) -> list[State]:
        return self._explored[0]

    @property
    def numbers(self) -> dict[State, int]:
        return self._explored[1]

    @cached_property
    def model(self) -> Model:
        states, _, successors, chances = self._explored
        verdicts = [self.verdict(state) for state in states]
        return Model(
            successors,
            chances,
            ends=np.array([verdict is not None for verdict in verdicts]),
            payoffs=np.array([PAYOFFS[verdict] for verdict in verdicts]),
            start=0,
            keys=[self.key(state) for state in states],
            places=np.array([self.place(state) for state in states], float),
        )

    @cached_property
    def solution(self) -> Solution:
        return Solution(self.model)

    def check(self) -> None:
        if not self.solution.solvable:
            raise Refusal("there is no way from the start to the goal")

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @cached_property
    def _explored(self) -> tuple[list[State], dict[State, int], np.ndarray, np.ndarray]:
        states = list(dict.fromkeys(self.roots()))
        numbers = {state: number for number, state in enumerate(states)}
        rows: list[Outcomes] = []
        for state in states:
            for move in self.moves:
                rows.append(self.outcomes(state, move))
                for after, _ in rows[-1]:
                    if numbers.setdefault(after, len(states)) == len(states):
                        states.append(after)
            if len(states) > MOST_STATES:
                raise Refusal(
                    f"the level has more than {MOST_STATES:,} positions; "
                    "use fewer crates or keys, or less open floor"
                )
        if (width := max(map(len, rows))) > 1:
            rows = [[*row, *[(row[0][0], 0.0)] * (width - len(row))] for row in rows]
        successors = np.array([numbers[after] for row in rows for after, _ in row], np.int64)
        chances = np.array([chance for row in rows for _, chance in row])
        shape = len(states), len(self.moves), width
        return states, numbers, successors.reshape(shape), chances.reshape(shape)
