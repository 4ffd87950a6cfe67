"""The two depth-first searches, as kernels: a duel for territory, and filling a space alone.

Each keeps its stack in an array and stops when its allowance of work is spent, so that the caller
can look at the clock and then let it carry on.
"""

import numpy as np

from game.tron.bitboards import Kit, exits, flip, has, usable
from game.tron.judgement import judge
from learners.kernels import jitable, kernel

# The columns of a stack. A ply's CELL is where its mover stands.
CELL, TRIED, FIRST, ALPHA, BETA, BEST, BEST_WAY, HASH = range(8)
# The entries of a search's progress.
PLY, DEPTH, WORK, CUT_SHORT = range(4)

WIN = 1 << 24
UNKNOWN = 2 * WIN
HINTS = 1 << 16  # positions whose best move is remembered from the previous depth


@kernel
def duel(
    free: np.ndarray,
    rivals: np.ndarray,
    kit: Kit,
    hints: np.ndarray,
    stack: np.ndarray,
    progress: np.ndarray,
    allowance: int,
) -> bool:
    """Alpha-beta from ply 1, where the rival answers the move to `stack[2, CELL]`.

    The rival moves on odd plies as if it had seen our move, so the value is a cautious one.
    Returns whether it has finished, with the value for the rival in `stack[1, BEST]`.
    """
    ply, links = progress[PLY], kit.links
    while progress[WORK] < allowance:
        tried = stack[ply, TRIED]
        if tried == 4 or stack[ply, BEST] >= stack[ply, BETA]:
            if stack[ply, BEST] == -UNKNOWN:
                both_stuck = ply % 2 == 0 and exits(free, links, stack[ply + 1, CELL]) == 0
                stack[ply, BEST] = 0 if both_stuck else ply - WIN
            hints[stack[ply, HASH] % HINTS] = stack[ply, BEST_WAY]
            if ply == 1:
                return True
            value = -stack[ply, BEST]
            ply -= 1
            flip(free, stack[ply + 2, CELL])
        else:
            stack[ply, TRIED] += 1
            target = links[stack[ply, CELL], (stack[ply, FIRST] + tried) % 4]
            if ply % 2 and target == stack[ply + 1, CELL]:
                value = 0  # head-on
            elif not has(free, target):
                continue
            elif ply + 1 < progress[DEPTH]:
                flip(free, target)
                _descend(stack, ply, target, hints)
                ply += 1
                continue
            else:
                flip(free, target)
                rivals[0] = target
                value = -judge(free, stack[ply + 1, CELL], rivals, kit)
                flip(free, target)
                progress[WORK] += 1
                progress[CUT_SHORT] = 1
        if value > stack[ply, BEST]:
            stack[ply, BEST] = value
            stack[ply, BEST_WAY] = (stack[ply, FIRST] + stack[ply, TRIED] - 1) % 4
    progress[PLY] = ply
    return False


@jitable
def _descend(stack: np.ndarray, ply: int, target: int, hints: np.ndarray) -> None:
    below = ply + 1
    stack[ply + 2, CELL] = target
    stack[below, HASH] = (stack[ply, HASH] * 40503 + target) % 2147483647
    stack[below, FIRST] = stack[below, BEST_WAY] = hints[stack[below, HASH] % HINTS]
    stack[below, TRIED], stack[below, BEST] = 0, -UNKNOWN
    stack[below, ALPHA] = -stack[ply, BETA]
    stack[below, BETA] = -max(stack[ply, ALPHA], stack[ply, BEST])


@kernel
def fill(
    free: np.ndarray,
    kit: Kit,
    stack: np.ndarray,
    progress: np.ndarray,
    allowance: int,
) -> bool:
    """Branch and bound for the longest ride from `stack[1, CELL]`, tightest turns first.

    A ply's BETA is the most that a ride through it could reach. Returns whether it has finished,
    with the length in `stack[1, BEST]`, unless that was already as great.
    """
    ply, links = progress[PLY], kit.links
    while ply and progress[WORK] < allowance:
        cell = stack[ply, CELL]
        if stack[ply, TRIED] == 0:
            progress[WORK] += 1
            ahead = usable(free, cell, kit)
            stack[ply, BETA] = min(ply + ahead, stack[ply - 1, BETA])
            if ahead == 0 or ply == progress[DEPTH]:
                stack[1, BEST] = max(stack[1, BEST], stack[ply, BETA])
                progress[CUT_SHORT] |= ahead > 0
        choice, fewest = -1, 5
        for way in range(4):
            if has(free, links[cell, way]) and not stack[ply, TRIED] >> way & 1:
                onward = exits(free, links, links[cell, way])
                if onward < fewest:
                    choice, fewest = way, onward
        if choice < 0 or stack[ply, BETA] <= stack[1, BEST]:
            if ply > 1:
                flip(free, cell)
            ply -= 1
        else:
            stack[ply, TRIED] |= 1 << choice
            ply += 1
            stack[ply, CELL], stack[ply, TRIED] = links[cell, choice], 0
            flip(free, links[cell, choice])
    progress[PLY] = ply
    return ply == 0
