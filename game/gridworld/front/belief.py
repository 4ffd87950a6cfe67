"""What an agent would do everywhere in a puzzle, worked out a little at a time."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from game.gridworld.decision import PuzzleDecision
from game.gridworld.puzzle import State
from game.gridworld.rules import Cell, Level
from learners.policy import Policy, best_options

LONGEST_ROUTE = 200
FAINTEST = 0.02  # of its strongest preference; anything weaker is not worth an arrow
HEATS, STRENGTHS = 12, 3  # the steps that the eye can tell apart


class Leaning(NamedTuple):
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

    def onward_from(self, state: State) -> "Route":
        """What is left for a walker that has got as far as this state."""
        done = self.states.index(state) if state in self.states else 0
        if self.loops_from is None:
            return Route(self.states[done:], self.moves[done:])
        done = min(done, self.loops_from)
        return Route(self.states[done:], self.moves[done:], self.loops_from - done)


class Belief:
    def __init__(self) -> None:
        self.leanings: dict[Cell, Leaning] = {}
        self.route = Route()
        self._following: Iterator[None] = iter(())
        self._surveying: Iterator[None] = iter(())

    def think(self, policy: Policy, decision: PuzzleDecision, seconds: float) -> None:
        """Carry on for about this long. Whatever is finished starts again from this decision."""
        if _finish(self._following, seconds / 2):
            self._following = self._follow(policy, decision)
        if _finish(self._surveying, seconds / 2):
            self._surveying = self._survey(policy, decision)

    def _survey(self, policy: Policy, decision: PuzzleDecision) -> Iterator[None]:
        level, scores = decision.puzzle, {}
        if isinstance(level, Level):
            for cell in level.tiles:
                state = level.numbers.get(decision.position._replace(cell=cell))
                if state is not None and not level.model.ends[state]:
                    scores[cell] = policy.scores(decision.at(state))
                    yield
        self.leanings = _leanings(scores)

    def _follow(self, policy: Policy, decision: PuzzleDecision) -> Iterator[None]:
        """Walk its likeliest moves, as far as it has an opinion."""
        states, moves, loops_from = [decision.position], "", None
        while decision.puzzle.verdict(states[-1]) is None and len(moves) < LONGEST_ROUTE:
            best = best_options(policy.scores(decision))
            if loops_from is not None or len(best) == len(decision.options):
                break
            moves += decision.options[best[0]]
            decision = decision.after(moves[-1], decision.intended(moves[-1]))
            if decision.position in states:
                loops_from = states.index(decision.position)
            states.append(decision.position)
            yield
        self.route = Route(tuple(states), moves, loops_from)


def _finish(work: Iterator[None], seconds: float) -> bool:
    """Do some of the work. True if none is left."""
    deadline = time.perf_counter() + seconds
    return not any(time.perf_counter() > deadline for _ in work)


def _leanings(scores: dict[Cell, np.ndarray]) -> dict[Cell, Leaning]:
    if not scores:
        return {}
    table = np.nan_to_num(np.array(list(scores.values()), float), neginf=-1e3)
    best = table.max(axis=1)
    margin = best - np.median(table, axis=1)
    strength = margin / (margin.max() or 1)
    # By rank, so that one dreadful cell does not wash out the rest.
    ranks = np.unique(best.round(6), return_inverse=True)[1]
    heat = np.round(HEATS * ranks / (ranks.max() or 1)) / HEATS
    tied = (table > best[:, None] - 1e-9) & (strength[:, None] > FAINTEST)
    moves = ["".join(compress(Level.moves, row)) for row in tied.tolist()]
    strength = np.round(STRENGTHS * strength) / STRENGTHS
    return dict(zip(scores, map(Leaning, moves, strength.tolist(), heat.tolist()), strict=True))
