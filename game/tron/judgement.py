"""What a position is worth to a rider, without looking ahead."""

import numpy as np

from game.tron.bitboards import FAR, MINE, THEIRS, UNCLAIMED, Kit, beside, divide, size, usable
from learners.kernels import jitable, popcount

SURE_CELL = 160  # the unit of values: a lead of one cell, once the riders are walled apart
NARROW_FRONT = 6  # cells; with a wider front, chambers are not yet worth counting


@jitable
def judge(free: np.ndarray, me: int, rivals: np.ndarray, kit: Kit) -> int:
    """The lead in territory of the rider at `me`, over `rivals[0]` above all.

    Open ground counts for more than corridors, and ground behind a chokepoint that the rider
    cannot come back through counts for little. The longer the front between the territories, the
    less a lead can be trusted.
    """
    apart = divide(free, me, rivals, kit) == FAR
    lead = front = 0
    if not apart:
        for side in (MINE, THEIRS):
            openness, border = _ground(kit.boards[side], free, kit)
            lead += 8 * openness if side == MINE else -8 * openness
            front += border
    if front <= NARROW_FRONT:
        for side in (MINE, THEIRS):
            ride = usable(kit.boards[side], me if side == MINE else rivals[0], kit)
            worth = SURE_CELL * ride if apart else 12 * (ride - size(kit.boards[side]))
            lead += worth if side == MINE else -worth
    return lead if apart else 12 * lead // (3 + front)


@jitable
def _ground(territory: np.ndarray, free: np.ndarray, kit: Kit) -> tuple[int, int]:
    """A territory's open sides beyond the two that a corridor has, and its cells on the front."""
    foreign = kit.boards[UNCLAIMED]
    for y in range(len(free)):
        foreign[y] = free[y] & ~territory[y]
    openness = front = 0
    for y in range(1, len(free) - 1):
        row = territory[y]
        above, below, left, right = beside(free, y, kit.shape)
        openness += popcount(row & above) + popcount(row & below) - 2 * popcount(row)
        openness += popcount(row & left) + popcount(row & right)
        above, below, left, right = beside(foreign, y, kit.shape)
        front += popcount(row & (above | below | left | right))
    return openness, front
