"""One choice and one update of SARSA(lambda), for the window and the lab's compiled loops alike.

A guide (a teacher, or a model of the trainer's reward) may give each option a hint. Advice and
the TAMER+RL combinations differ only in where their `Recipe` lets the hints in.
"""

import math
from typing import NamedTuple

import numpy as np

from learners.kernels import jitable
from learners.policy import TIE

FINISHED, FAILED = -1, -2  # in place of the next row, when a game has ended
TRAIL_LENGTH = 24
FAINTEST = 0.01  # a trace below this is dropped


class View(NamedTuple):
    """A decision as sparse features, a row for each action."""

    cells: np.ndarray
    """Which weights a row uses."""
    amounts: np.ndarray
    hints: np.ndarray


class Trail(NamedTuple):
    """The latest rows that were played, in a ring: the eligibility traces."""

    cells: np.ndarray
    amounts: np.ndarray
    sizes: np.ndarray
    """Each row's squared length."""


class Recipe(NamedTuple):
    rate: float
    discount: float
    curiosity: float
    """The chance of a random move."""
    trace: float = 0.0
    off_policy: bool = False
    failure: float = math.nan
    """If a number, a losing move's value is set to it outright."""
    in_reward: float = 0.0
    in_value: float = 0.0
    in_choice: float = 0.0
    as_potential: float = 0.0
    feedback: float = 0.0
    """The chance that the best hint is offered as advice."""
    consistency: float = 1.0
    obedience: float = 1.0
    fade: float = 1.0
    """What each game leaves of `in_reward`, `in_choice` and `feedback`."""


@jitable
def value(weights: np.ndarray, view: View, row: int, recipe: Recipe) -> float:
    total = recipe.in_value * view.hints[row]
    for column in range(view.cells.shape[1]):
        total += weights[view.cells[row, column]] * view.amounts[row, column]
    return total


@jitable
def liking(weights: np.ndarray, view: View, row: int, recipe: Recipe, strength: float) -> float:
    """What choices go by. `strength` is what fading has left of the guide's weight."""
    return value(weights, view, row, recipe) + strength * recipe.in_choice * view.hints[row]


@jitable
def best_hint(view: View) -> int:
    best = 0
    for row in range(len(view.hints)):
        if view.hints[row] > view.hints[best]:
            best = row
    return best


@jitable
def pick(
    weights: np.ndarray, view: View, recipe: Recipe, strength: float, rng: np.random.Generator
) -> int:
    """The row to play: advice if it comes and is obeyed, or else epsilon-greedy."""
    rows = len(view.hints)
    advised = rng.random() < strength * recipe.feedback and rng.random() < recipe.obedience
    if rng.random() < (1 - recipe.consistency if advised else recipe.curiosity):
        return int(rng.random() * rows)
    best, most, ties = 0, -math.inf, 0
    for row in range(rows):
        liked = view.hints[row] if advised else liking(weights, view, row, recipe, strength)
        if liked > most + TIE:
            best, most, ties = row, liked, 1
        elif liked >= most - TIE:
            ties += 1
            if rng.random() * ties < 1:
                best = row
    return best


@jitable
def twin(weights: np.ndarray, view: View, option: int, recipe: Recipe) -> int:
    """Where the last row is an extra action that follows the guide: the row that `option` was.

    The two make the same move, so the events cannot tell them apart. The likelier one counts.
    """
    extra = len(view.hints) - 1
    likelier = value(weights, view, extra, recipe) >= value(weights, view, option, recipe)
    return extra if likelier and option == best_hint(view) else option


@jitable
def surprise(
    weights: np.ndarray,
    recipe: Recipe,
    strength: float,
    before: View,
    row: int,
    reward: float,
    after: View,
    next_row: int,
) -> float:
    """The temporal-difference error of playing `row`."""
    reward += strength * recipe.in_reward * before.hints[row]
    reward -= recipe.as_potential * before.hints[best_hint(before)]
    ahead = 0.0
    if next_row >= 0:
        ahead = value(weights, after, next_row, recipe)
        if recipe.off_policy:
            for other in range(len(after.hints)):
                ahead = max(ahead, value(weights, after, other, recipe))
        ahead += recipe.as_potential * after.hints[best_hint(after)]
    return reward + recipe.discount * ahead - value(weights, before, row, recipe)


@jitable
def learn(
    weights: np.ndarray,
    trail: Trail,
    earlier: int,
    recipe: Recipe,
    strength: float,
    before: View,
    row: int,
    reward: float,
    after: View,
    next_row: int,
) -> None:
    """Learn from playing `row`, which followed so many `earlier` moves in this game."""
    if next_row == FAILED and not math.isnan(recipe.failure):
        weights[before.cells[row, 0]] = recipe.failure
        return
    columns, length = before.cells.shape[1], min(earlier + 1, TRAIL_LENGTH)
    slot, largest = earlier % TRAIL_LENGTH, 1.0
    trail.sizes[slot] = 0.0
    for column in range(columns):
        trail.cells[slot, column] = before.cells[row, column]
        trail.amounts[slot, column] = before.amounts[row, column]
        trail.sizes[slot] += before.amounts[row, column] * before.amounts[row, column]
    for slot in range(length):
        largest = max(largest, trail.sizes[slot])
    # Dividing by the largest row keeps features from overshooting. In a table it is 1.
    error = surprise(weights, recipe, strength, before, row, reward, after, next_row)
    step, trace = recipe.rate * error / largest, 1.0
    for back in range(length):
        slot = (earlier - back) % TRAIL_LENGTH
        for column in range(columns):
            weights[trail.cells[slot, column]] += step * trace * trail.amounts[slot, column]
        trace *= recipe.discount * recipe.trace
        if trace < FAINTEST:
            break
