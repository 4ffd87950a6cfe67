"""Finesse: placing a piece with no more key presses than it needs."""

from collections.abc import Iterator, Sequence
from functools import cache

from game.tetris.board import EMPTY, fits
from game.tetris.pieces import Cell, Pose, spawn
from game.tetris.route import turned


def fewest_presses(piece: int, cells: Sequence[Cell]) -> int:
    """The taps, holds to a wall and quarter turns that bring a new piece over these cells."""
    return _presses(piece)[_outline(cells)]


@cache
def _presses(piece: int) -> dict[frozenset[Cell], int]:
    poses = [spawn(piece, 10)]
    needed = {poses[0]: 0}
    for pose in poses:  # breadth first, as the list grows
        for after in _one_press_from(pose):
            if after not in needed:
                needed[after] = needed[pose] + 1
                poses.append(after)
    return {_outline(pose.cells): needed[pose] for pose in reversed(poses)}


def _one_press_from(pose: Pose) -> Iterator[Pose]:
    """At the same height, which makes no difference on an empty board."""
    for side in (-1, 1):
        slid = pose
        while fits(EMPTY, *slid.shifted(side, 0)):
            slid = slid.shifted(side, 0)
        yield from (pose.shifted(side, 0), slid) if slid != pose else ()
        if turn := turned(EMPTY, pose, side % 4):
            yield turn[0]._replace(y=pose.y)


def _outline(cells: Sequence[Cell]) -> frozenset[Cell]:
    bottom = min(y for _, y in cells)
    return frozenset((x, y - bottom) for x, y in cells)
