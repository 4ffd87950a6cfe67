"""What a taught agent sees. Nothing here but the expert's column can tell where the goal is."""

from typing import TYPE_CHECKING

import numpy as np

from game.gridworld.rules import ICE, MOST_SIDE, PIT, SLIPPERY, STEPS, Level, Position
from learners.decision import Feature

if TYPE_CHECKING:
    from game.gridworld.decision import PuzzleDecision

BUMP_FEATURES = (
    *(
        Feature(f"{m} at {x},{y}")
        for m in STEPS
        for y in range(MOST_SIDE)
        for x in range(MOST_SIDE)
    ),
    Feature("bias"),
)
BIAS = 0.1
NARROWNESS = 4.0  # a bump is exp(-4 d^2) high at d cells from its centre
_ALONG = np.exp(-NARROWNESS * np.subtract.outer(np.arange(MOST_SIDE), np.arange(MOST_SIDE)) ** 2.0)
_ALONG[_ALONG < 1e-3] = 0.0

PLAIN_FEATURES = (
    Feature("stays", "moves that go nowhere"),
    Feature("falls", "falls and mishaps"),
    Feature("returns", "turning back"),
    Feature("revisits", "going where it has been"),
    Feature("repeats", "keeping straight on"),
    Feature("walls", "staying beside walls"),
    Feature("pits", "walking beside pits"),
    Feature("slick", "ice and slippery floor"),
    Feature("uses", "using keys and filling pits"),
    Feature("pushes", "pushing crates"),
    Feature("up", "going up"),
    Feature("down", "going down"),
    Feature("left", "going left"),
    Feature("right", "going right"),
)
EXPERT_FEATURES = (Feature("moves wasted"),)
MOST_WASTED = 20.0  # what the expert makes of a fall or a dead end


def bumps(decision: "PuzzleDecision") -> np.ndarray:
    """Knox's features: a narrow Gaussian bump on each cell, for each move, and a bias."""
    level, options = decision.puzzle, np.arange(len(decision.options))
    rows = np.zeros((len(options), len(BUMP_FEATURES)))
    rows[:, -1] = BIAS
    if not isinstance(level, Level):
        rows[options, decision.state * len(options) + options] = 1.0
        return rows
    # A small level leaves room for copies of itself, which tell apart where keys and crates are.
    (width, height), (x, y) = level.size, decision.position.cell
    across, down = MOST_SIDE // width, MOST_SIDE // height
    row, column = divmod(level.arrangement(decision.position) % (across * down), across)
    bump = np.outer(_ALONG[y + row * height], _ALONG[x + column * width]).ravel()
    for option in options:
        rows[option, option * len(bump) : (option + 1) * len(bump)] = bump
    return rows


def plain(decision: "PuzzleDecision") -> np.ndarray:
    puzzle, here = decision.puzzle, decision.position
    been = [state for state, _ in decision.trail]
    rows = np.zeros((len(decision.options), len(PLAIN_FEATURES)))
    for row, move in zip(rows, decision.options, strict=True):
        after = decision.intended(move)
        moved = after != here
        row[:5] = (
            not moved,
            puzzle.verdict(after) is False,
            moved and [after] == been[-1:],
            moved and after in been,
            moved and move == decision.heading,
        )
        if moved and isinstance(puzzle, Level):
            row[5:] = *_surroundings(puzzle, here, after), *(move == way for way in STEPS)
    return rows


def _surroundings(level: Level, here: Position, after: Position) -> tuple[bool, ...]:
    exits = level.exits[after.cell].values()
    return (
        len(exits) < len(STEPS),
        any(level.tile(cell, after) == PIT for cell in exits),
        level.tiles[after.cell] in (ICE, SLIPPERY),
        after.gone != here.gone,
        after.crates != here.crates,
    )


def expert(decision: "PuzzleDecision") -> np.ndarray:
    costs = decision.puzzle.solution.costs[decision.state]
    return -np.minimum(costs - costs.min(), MOST_WASTED)[:, None]
