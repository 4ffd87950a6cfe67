"""What a clone sees: how a move looks to someone who can see the goal, never which cell it is."""

import math
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

import numpy as np

from game.gridworld import features
from game.gridworld.puzzle import Puzzle
from game.gridworld.rules import SIDES, STEPS, WALL, Cell, Level, beside
from game.gridworld.solver import LOST
from learners.decision import PLAIN, Feature
from learners.kernels import kernel

if TYPE_CHECKING:
    from game.gridworld.decision import PuzzleDecision

_PLANS = (
    Feature("shortest", "the shortest way"),
    Feature("wasted"),
    Feature("shortest near the goal"),
    Feature("many ways", "keeping options open"),
    Feature("many easy ways"),
    Feature("easiest way"),
    Feature("few turns", "routes with few turns"),
    Feature("fewest turns"),
)
_SIGHTS = (
    Feature("onward", "never backing away from the goal"),
    Feature("nearer", "heading straight for the goal"),
    Feature("towards"),
    Feature("open ahead", "long clear runs"),
    Feature("sides shut"),
    Feature("walls touching", "hugging walls"),
    Feature("walls round"),
)
_RHYTHMS = (
    Feature("turns", "zigzagging"),
    Feature("turns left", "left turns"),
    Feature("long run"),
    Feature("second step"),
    Feature("resumes"),
    Feature("opening", "taking the first opening"),
    Feature("first move"),
)
RICH_FEATURES = (*features.PLAIN_FEATURES, *_PLANS, *_SIGHTS, *_RHYTHMS)

# Ways to plan, each as what a turn costs and how hazy the planner is, both in moves. A hazy planner
# counts every nearly shortest route, and that predicts people better than any single route does.
MANY, EASY, STRAIGHT, TIDY = (0.0, 0.5), (0.5, 0.5), (4.0, 0.0), (0.01, 0.0)
MOST_REGRET = 4.0
TIE = 1e-6


def rich(decision: "PuzzleDecision") -> np.ndarray:
    columns = [decision.features(PLAIN), _plans(decision)]
    if isinstance(decision.puzzle, Level):
        columns += [_sights(decision.puzzle)[decision.state], _rhythms(decision, decision.puzzle)]
    else:
        columns.append(np.zeros((len(decision.options), len(_SIGHTS) + len(_RHYTHMS))))
    return np.hstack(columns)


def _plans(decision: "PuzzleDecision") -> np.ndarray:
    puzzle, state = decision.puzzle, decision.state
    turning = np.array([decision.heading not in ("", move) for move in decision.options])
    costs = _planners(puzzle)[:, state] + np.outer(
        [MANY[0], EASY[0], STRAIGHT[0], TIDY[0]], turning
    )
    many, easy, straight, tidy = _regret(costs)
    wasted = _regret(puzzle.solution.costs[state])
    shortest = wasted < 0.01
    near = shortest / (1 + puzzle.solution.left[state] / 4)
    return np.array([shortest, wasted, near, -many, -easy, easy < TIE, -straight, tidy < TIE]).T


@lru_cache(32)
def _planners(puzzle: Puzzle) -> np.ndarray:
    each = np.ones(puzzle.model.shape)
    return np.array([_costs(puzzle, each, *way) for way in (MANY, EASY, STRAIGHT, TIDY)])


@lru_cache(32)
def _sights(level: Level) -> np.ndarray:
    """By state and option, the features that do not depend on the way the walker came."""
    cells, ahead = level.model.places[:, :2], level.model.successors[:, :, 0]
    distance = np.hypot(*(cells - level.goal).T)
    nearer = distance[:, None] - distance[ahead]
    onward = -_regret(_costs(level, 1 + np.maximum(-nearer, 0), 0.0, 0.0))
    towards = (level.goal - cells) @ np.array(list(STEPS.values())).T > 0
    moved = ahead != np.arange(len(ahead))[:, None]
    ground = {cell: _ground(level, cell) for cell in {state.cell for state in level.states}}
    seen = np.array([ground[state.cell] for state in level.states])
    columns = onward, np.clip(nearer, -1, 1), towards, seen[:, :4], seen[ahead, 4:]
    return np.dstack(columns) * moved[:, :, None]


def _ground(level: Level, cell: Cell) -> list[float]:
    """How far one can see each way from a cell, then three counts of the walls about it."""
    views = []
    for move in STEPS:
        length, far = 0, cell
        while move in level.exits[far]:
            length, far = length + 1, level.exits[far][move]
        views.append(math.log1p(length))
    touching = sum(level.tiles.get(beside(cell, move)) == WALL for move in STEPS)
    round_it = [(cell[0] + x, cell[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    walls = sum(level.tiles.get(near, WALL) == WALL for near in round_it)
    return [*views, len(STEPS) - len(level.exits[cell]), touching, walls / 2]


def _rhythms(decision: "PuzzleDecision", level: Level) -> np.ndarray:
    heading, made = decision.heading, [move for _, move in reversed(decision.trail)]
    if not heading:
        return np.array([[0.0] * (len(_RHYTHMS) - 1) + [1.0]] * len(STEPS))
    run = len(list(takewhile(heading.__eq__, made)))
    open_now, open_before = (
        level.exits[at.cell] for at in (decision.position, decision.trail[-1][0])
    )
    rows = [
        (
            move in SIDES[heading],
            move == SIDES[heading][0],
            math.log1p(run) * (move == heading),
            run == 1 and move == heading,
            [move] == made[run : run + 1],
            move in SIDES[heading] and move in open_now and move not in open_before,
            False,
        )
        for move in STEPS
    ]
    return np.array(rows, float)


def _regret(costs: np.ndarray) -> np.ndarray:
    return np.minimum(costs - costs.min(axis=-1, keepdims=True), MOST_REGRET)


def _costs(puzzle: Puzzle, prices: np.ndarray, turn: float, haze: float) -> np.ndarray:
    """By state and option, what it costs to reach the goal when each move has its price."""
    model, left = puzzle.model, puzzle.solution.left
    order = np.argsort(left, kind="stable")
    order = order[~model.ends[order] & (left[order] < LOST)]
    onward = np.where(puzzle.solution.goals, 0.0, LOST)[:, None].repeat(model.shape[1], axis=1)
    costs = np.full(model.shape, LOST)
    relax(model.successors, model.chances, order, prices, turn, haze, onward, costs)
    return costs


SWEEPS = 200
SETTLED = 1e-3


@kernel
def relax(
    successors: np.ndarray,
    chances: np.ndarray,
    order: np.ndarray,
    prices: np.ndarray,
    turn: float,
    haze: float,
    onward: np.ndarray,
    costs: np.ndarray,
) -> None:
    """Soft value iteration. `onward` is the cost from each state, by the move that led there."""
    _, options, outcomes = successors.shape
    for _ in range(SWEEPS):
        change = 0.0
        for state in order:
            least = np.inf
            for option in range(options):
                cost = prices[state, option]
                for outcome in range(outcomes):
                    after = successors[state, option, outcome]
                    cost += chances[state, option, outcome] * onward[after, option]
                costs[state, option], least = cost, min(least, cost)
            for came in range(options):
                best = min(costs[state, came], least + turn)
                if haze:
                    weight = 0.0
                    for option in range(options):
                        cost = costs[state, option] + turn * (option != came)
                        weight += math.exp((best - cost) / haze)
                    best -= haze * math.log(weight)
                change = max(change, abs(onward[state, came] - best))
                onward[state, came] = best
        if change < SETTLED:
            break
