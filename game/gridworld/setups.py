"""A puzzle game's setup, as the log holds it: the level's whole text, never a file's name."""

from functools import lru_cache

from game.gridworld.puzzle import Puzzle
from game.gridworld.rules import Level
from game.gridworld.table import TABLE
from game.gridworld.text import parse, written
from game.gridworld.world import PuzzleWorld
from game.record import Setup

FEWEST_ALLOWED = 300  # moves, as in Knox's experiment
ALLOWED_PER_PAR = 6


def setup_for(puzzle: Puzzle, seats: int = 1, forgiving: bool = False, name: str = "") -> Setup:
    limit = max(FEWEST_ALLOWED, ALLOWED_PER_PAR * puzzle.solution.par)
    return unlimited(puzzle) | {
        "seats": seats,
        "limit": limit,
        "forgiving": forgiving,
        "name": name,
    }


def unlimited(puzzle: Puzzle) -> Setup:
    """The setup under which any logged run can be replayed."""
    text = written(puzzle) if isinstance(puzzle, Level) else None
    return {"level": text, "seats": 1, "limit": None, "forgiving": True, "name": ""}


@lru_cache(64)
def puzzle_in(text: str | None) -> Puzzle:
    return TABLE if text is None else parse(text)


def start(setup: Setup, seed: int) -> PuzzleWorld:
    puzzle = puzzle_in(setup["level"])
    return PuzzleWorld(
        puzzle, seed, setup["seats"], setup["limit"], setup["forgiving"], setup["name"]
    )
