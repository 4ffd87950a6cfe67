"""Whole runs of a puzzle inside a kernel, calling the learners' own choice and update code.

The tests show that each plays the same games as a `Match`, move for move.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from game.gridworld.decision import PuzzleDecision
from game.gridworld.puzzle import Puzzle
from game.gridworld.setups import setup_for
from learners.kernels import kernel
from learners.practice.bayesian import believe
from learners.practice.sarsa import Sarsa
from learners.practice.steps import (
    FAILED,
    FINISHED,
    Recipe,
    Trail,
    View,
    best_hint,
    learn,
    pick,
    twin,
)
from learners.reward.shaping import LABELS, PolicyShaping, draw, shaped

Board = tuple[np.ndarray, np.ndarray, np.ndarray, int, int]


def board_of(puzzle: Puzzle) -> Board:
    """Successors, ends, payoffs, start and move limit of a puzzle whose moves never slip."""
    model = puzzle.model
    (successors,) = np.ascontiguousarray(model.successors.transpose(2, 0, 1))
    return successors, model.ends, model.payoffs, model.start, setup_for(puzzle)["limit"]


def decisions(puzzle: Puzzle) -> Sequence[PuzzleDecision]:
    return [PuzzleDecision(puzzle, state) for state in puzzle.states]


def practise(learner: Sarsa, puzzle: Puzzle, games: int, rng: np.random.Generator) -> np.ndarray:
    """The reward in each game. The learner's guide must not change meanwhile."""
    views = View(*map(np.array, zip(*map(learner.view, decisions(puzzle)), strict=True)))
    rewards, visits = np.zeros(games), np.zeros(len(puzzle.states), np.int64)
    memory = learner.values.weights, learner.trail, learner.recipe(), learner.strength
    learner.strength = _practise(board_of(puzzle), views, *memory, rewards, visits, rng)
    learner.visits += Counter(dict(zip(puzzle.model.keys, visits.tolist(), strict=True)))
    return rewards


@kernel
def _practise(
    board: Board,
    views: View,
    weights: np.ndarray,
    trail: Trail,
    recipe: Recipe,
    strength: float,
    rewards: np.ndarray,
    visits: np.ndarray,
    rng: np.random.Generator,
) -> float:
    successors, ends, payoffs, start, limit = board
    options, rows = successors.shape[1], views.hints.shape[1]
    for game in range(len(rewards)):
        state, last_row = start, 0
        last = View(views.cells[state], views.amounts[state], views.hints[state])
        for move in range(limit):
            view = View(views.cells[state], views.amounts[state], views.hints[state])
            option = row = pick(weights, view, recipe, strength, rng)
            if rows > options:
                option = row if row < options else best_hint(view)
                row = twin(weights, view, option, recipe)
            if move:
                reward = payoffs[state]
                learn(weights, trail, move - 1, recipe, strength, last, last_row, reward, view, row)
            visits[state] += 1
            last, last_row, state = view, row, successors[state, option]
            rewards[game] += payoffs[state]
            if ends[state]:
                ending = FINISHED if payoffs[state] > 0 else FAILED
                learn(
                    weights, trail, move, recipe, strength, view, row, payoffs[state], view, ending
                )
                break
        strength *= recipe.fade
    return strength


def shape(
    learner: PolicyShaping,
    puzzle: Puzzle,
    labels: np.ndarray,
    games: int,
    rng: np.random.Generator,
    feedback: float = 1.0,
    adaptive: bool = False,
) -> np.ndarray:
    """The reward in each game, under an oracle with these labels by state and option.

    An `adaptive` oracle praises an option in proportion to its share of the state's praiseworthy
    tries so far.
    """
    table = np.array([learner.beliefs(decision) for decision in decisions(puzzle)])
    rewards, consistency = np.zeros(games), float(learner.settings["consistency"])
    _shape(board_of(puzzle), table, consistency, labels, feedback, adaptive, rewards, rng)
    learner.table |= zip(puzzle.model.keys, table, strict=True)
    return rewards


@kernel
def _shape(
    board: Board,
    table: np.ndarray,
    consistency: float,
    labels: np.ndarray,
    feedback: float,
    adaptive: bool,
    rewards: np.ndarray,
    rng: np.random.Generator,
) -> None:
    successors, ends, payoffs, start, limit = board
    chances, tries = np.zeros(labels.shape[1]), np.zeros(labels.shape)
    praised = np.zeros(len(labels))
    for game in range(len(rewards)):
        state, last, last_option = start, start, 0
        for move in range(limit):
            shaped(table[state], consistency, chances)
            option = draw(chances, rng)
            if move:
                believe(table[last], last_option, payoffs[state], table[state], False)
            speaks = feedback
            if adaptive and labels[state, option] > 0:
                tries[state, option] += 1
                praised[state] += 1
                speaks *= tries[state, option] / praised[state]
            if speaks == 1 or rng.random() < speaks:
                table[state, option, LABELS] += labels[state, option]
            last, last_option, state = state, option, successors[state, option]
            rewards[game] += payoffs[state]
            if ends[state]:
                believe(table[last], option, payoffs[state], table[last], True)
                break
