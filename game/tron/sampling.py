"""A search in which both riders choose at once (decoupled upper-confidence tree search).

Alpha-beta must pretend that the rival sees each move coming, which makes it timid, and it trusts
its one best line. Here each rider runs its own bandit at every node, and values are averages.
"""

from typing import NamedTuple

import numpy as np

from game.tron.bitboards import Kit, flip, has
from game.tron.judgement import judge
from game.tron.trees import WORK
from learners.kernels import jitable, kernel

MOST_NODES = 200_000
CURIOSITY = 0.3
CLEAR_LEAD = 400  # a judgement worth 0.7, on the scale from -1 for a loss to 1 for a win
HEAD_ON = -0.1  # a draw is a little worse than an even game
FIRST_LOOK = 4  # the column, after one for each way, that holds a node's own judgement


class Tree(NamedTuple):
    children: np.ndarray
    """By node, our way and the rival's way. Node 0 is the root, so 0 means none yet."""
    visits: np.ndarray
    """By node, rider and way."""
    totals: np.ndarray
    nodes: np.ndarray
    """One number: how many there are besides the root."""

    @classmethod
    def empty(cls) -> "Tree":
        visits, totals = (np.zeros((MOST_NODES, 2, FIRST_LOOK + 1), np.float32) for _ in range(2))
        return cls(np.zeros((MOST_NODES, 4, 4), np.int32), visits, totals, np.zeros(1, np.int64))


@kernel
def grow(
    start: np.ndarray,
    heads: np.ndarray,
    allowed: int,
    kit: Kit,
    tree: Tree,
    progress: np.ndarray,
    allowance: int,
) -> bool:
    """Add nodes until the allowance is spent. Returns whether the tree is full.

    `heads` has our cell, then the rivals'. `allowed` has a bit for each way that we may go first.
    """
    free, cells, trail = start.copy(), heads.copy(), np.empty((len(kit.links) // 2, 3), np.int64)
    while progress[WORK] < allowance and tree.nodes[0] < MOST_NODES - 1:
        progress[WORK] += 1
        cells[0], cells[1] = heads[0], heads[1]
        for y in range(len(free)):
            free[y] = start[y]
        node = depth = 0
        while True:
            mine = _pick(tree, node, 0, free, kit.links[cells[0]], allowed if node == 0 else 15)
            theirs = _pick(tree, node, 1, free, kit.links[cells[1]], 15)
            trail[depth, 0], trail[depth, 1], trail[depth, 2] = node, mine, theirs
            depth += 1
            cells[0], cells[1] = kit.links[cells[0], mine], kit.links[cells[1], theirs]
            value = 1.0 * has(free, cells[0]) - has(free, cells[1])
            if value or cells[0] == cells[1] or not has(free, cells[0]):
                value = value or HEAD_ON
                break
            flip(free, cells[0])
            flip(free, cells[1])
            if not tree.children[node, mine, theirs]:
                lead = judge(free, cells[0], cells[1:], kit) / CLEAR_LEAD
                value = lead / (1 + lead * lead) ** 0.5
                tree.nodes[0] += 1
                leaf = tree.children[node, mine, theirs] = tree.nodes[0]
                tree.totals[leaf, 0, FIRST_LOOK], tree.totals[leaf, 1, FIRST_LOOK] = value, -value
                break
            node = tree.children[node, mine, theirs]
        _credit(tree, trail, depth, value)
    return tree.nodes[0] == MOST_NODES - 1


@jitable
def _pick(
    tree: Tree, node: int, rider: int, free: np.ndarray, targets: np.ndarray, allowed: int
) -> int:
    """The way with the best average plus a bonus for the little tried; any, if all crash."""
    count, total = 1.0, tree.totals[node, rider, FIRST_LOOK]
    for way in range(4):
        count += tree.visits[node, rider, way]
        total += tree.totals[node, rider, way]
    choice, highest, bonus = 0, -2.0, CURIOSITY * np.sqrt(count)
    for way in range(4):
        if allowed >> way & has(free, targets[way]):
            visits = tree.visits[node, rider, way]
            average = tree.totals[node, rider, way] / visits if visits else total / count
            if average + bonus / (1 + visits) > highest:
                choice, highest = way, average + bonus / (1 + visits)
    return choice


@jitable
def _credit(tree: Tree, trail: np.ndarray, depth: int, value: float) -> None:
    for step in range(depth):
        for rider in range(2):
            node, way = trail[step, 0], trail[step, 1 + rider]
            tree.visits[node, rider, way] += 1
            tree.totals[node, rider, way] += -value if rider else value
