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
        self._ahead: list[PuzzleDecision] = []
        self._following: Iterator[None] = iter(())
        self._surveying: Iterator[None] = iter(())

    def think(
        self, policy: Policy, decision: PuzzleDecision, seconds: float, chosen: str = ""
    ) -> None:
        """Carry on for about this long. Whatever is finished starts again from this decision.

        The route begins with the move that is already `chosen` there, if any.
        """
        if _finish(self._following, seconds / 2):
            self._following = self._follow(policy, decision, chosen)
        if _finish(self._surveying, seconds / 2):
            self._surveying = self._survey(policy, decision)

    def _survey(self, policy: Policy, decision: PuzzleDecision) -> Iterator[None]:
        """A move depends on the way that it came, so cells on its way are judged with that."""
        level, trail, scores = decision.puzzle, decision.trail, {}
        if isinstance(level, Level):
            came = {position: trail[:number] for number, (position, _) in enumerate(trail)}
            for cell in level.tiles:
                position = decision.position._replace(cell=cell)
                state = level.numbers.get(position)
                if state is not None and not level.model.ends[state]:
                    there = PuzzleDecision(level, position, came.get(position, ()))
                    scores[cell] = policy.scores(there)
                    yield
            for there in reversed(self._ahead):  # so that a cell shows its next visit
                if there.puzzle is level:
                    scores[there.position.cell] = policy.scores(there)
                    yield
        self.leanings = _leanings(scores)

    def _follow(self, policy: Policy, decision: PuzzleDecision, chosen: str) -> Iterator[None]:
        """Walk its likeliest moves, until it has no opinion or would repeat a step."""
        states, moves, loops_from, ahead = [decision.position], "", None, []
        steps: dict[tuple[State, str], int] = {}
        while decision.puzzle.verdict(states[-1]) is None and len(moves) < LONGEST_ROUTE:
            best = best_options(policy.scores(decision))
            if not chosen and len(best) == len(decision.options):
                break
            move = chosen or decision.options[best[0]]
            if (loops_from := steps.get((decision.position, move))) is not None:
                break
            steps[decision.position, move] = len(moves)
            ahead.append(decision)
            moves, chosen = moves + move, ""
            decision = decision.after(move, decision.intended(move))
            states.append(decision.position)
            yield
        self.route, self._ahead = Route(tuple(states), moves, loops_from), ahead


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
