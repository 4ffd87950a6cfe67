"""What an agent would do everywhere in a puzzle, worked out a little at a time."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from game.gridworld.decision import PuzzleDecision
from game.gridworld.puzzle import State
from game.gridworld.rules import Cell, Level
from learners.policy import Policy

LONGEST_ROUTE = 200
FAINTEST = 0.02  # of its strongest preference; anything weaker is not worth an arrow


@dataclass(frozen=True)
class Leaning:
    moves: str
    """The best moves from a cell; none if it has no opinion there."""
    strength: float
    heat: float
    """How good it thinks the cell is, from 0 for the worst to 1 for the best."""


@dataclass(frozen=True)
class Route:
    states: tuple[State, ...] = ()
    moves: str = ""
    loops_from: int | None = None
    """The place in `states` that it comes back to, if it goes round for ever."""


class Belief:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.leanings: dict[Cell, Leaning] = {}
        self.route = Route()
        self._work: Iterator[None] = iter(())

    def think(self, decision: PuzzleDecision, seconds: float) -> None:
        """Carry on with the survey for about this long, or start the next from this decision."""
        deadline = time.perf_counter() + seconds
        for _ in self._work:
            if time.perf_counter() > deadline:
                return
        self._work = self._survey(decision)

    def _survey(self, decision: PuzzleDecision) -> Iterator[None]:
        yield from self._follow(decision)
        level, scores = decision.puzzle, {}
        if isinstance(level, Level):
            for cell in level.tiles:
                state = level.numbers.get(decision.position._replace(cell=cell))
                if state is not None and not level.model.ends[state]:
                    scores[cell] = self.policy.scores(decision.at(state))
                    yield
        self.leanings = _leanings(scores)

    def _follow(self, decision: PuzzleDecision) -> Iterator[None]:
        """Walk its likeliest moves, as far as it has an opinion."""
        states, moves, loops_from = [decision.position], "", None
        while decision.puzzle.verdict(states[-1]) is None and len(moves) < LONGEST_ROUTE:
            scores = self.policy.scores(decision)
            if loops_from is not None or scores.max() == scores.min():
                break
            moves += decision.options[int(scores.argmax())]
            decision = decision.after(moves[-1], decision.intended(moves[-1]))
            if decision.position in states:
                loops_from = states.index(decision.position)
            states.append(decision.position)
            yield
        self.route = Route(tuple(states), moves, loops_from)


def _leanings(scores: dict[Cell, np.ndarray]) -> dict[Cell, Leaning]:
    if not scores:
        return {}
    table = np.nan_to_num(np.array(list(scores.values()), float), neginf=-1e3)
    best = table.max(axis=1)
    margin = best - np.median(table, axis=1)
    strength = margin / (margin.max() or 1)
    heat = (best - best.min()) / (np.ptp(best) or 1)
    tied = (table > best[:, None] - 1e-9) & (strength[:, None] > FAINTEST)
    moves = ["".join(compress(Level.moves, row)) for row in tied.tolist()]
    return dict(zip(scores, map(Leaning, moves, strength.tolist(), heat.tolist()), strict=True))
