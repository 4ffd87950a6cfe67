"""What the solver makes of a level that is being edited. It is worked out in another process."""

from dataclasses import dataclass

from game.gridworld.rules import Cell
from game.gridworld.text import parse
from game.refusal import Refusal
from learners.learner import Progress, unwatched


@dataclass(frozen=True)
class Verdict:
    words: str
    route: tuple[Cell, ...] = ()
    """A shortest way; empty if the level cannot be played."""


def judge(text: str, progress: Progress = unwatched) -> Verdict:
    try:
        level = parse(text)
        level.check()
    except Refusal as refusal:
        return Verdict(f"{str(refusal)[0].upper()}{str(refusal)[1:]}.")
    solution = level.solution
    words = f"Par is {solution.par}, among {len(level.states):,} positions."
    if (chance := solution.arrivals[-1]) < 0.995:
        words += f" Even the best play arrives only {chance:.0%} of the time."
    return Verdict(words, tuple(level.states[state].cell for state in solution.route))
