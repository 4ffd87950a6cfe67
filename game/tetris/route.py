"""The key presses that take a piece to its place, so that agents can be seen to move."""

from collections.abc import Iterator
from heapq import heappop, heappush

from game.tetris.board import Board, first_kick, fits, spin_of
from game.tetris.pieces import KICKS, LETTERS, NO_SPIN, Placement, Pose, spawn


def turned(board: Board, pose: Pose, quarters: int) -> tuple[Pose, int] | None:
    """The pose after a clockwise turn and the spin that it makes; None if it cannot turn."""
    to = (pose.turn + quarters) % 4
    kick = first_kick(board, *pose, to)
    if kick < 0:
        return None
    dx, dy = KICKS[pose.piece, pose.turn, to, kick].tolist()
    after = Pose(pose.piece, to, pose.x + dx, pose.y + dy)
    return after, spin_of(board, *after, kick)


def dropped(board: Board, pose: Pose) -> Pose:
    fall = min(y - (board[x] & ((1 << y) - 1)).bit_length() for x, y in pose.cells)
    return pose.shifted(0, -fall)


def route(board: Board, placement: Placement, height: int) -> list[Pose]:
    """Legal poses from the spawn to a placement; none if there is no way, as in some imports."""
    start = spawn(LETTERS.index(placement.piece), height)
    goal = tuple(sorted(placement.cells))
    frontier: list[tuple[int, int, int, list[Pose]]] = [(0, 0, NO_SPIN, [start])]
    seen = set()
    while frontier:
        _, cost, spin, poses = heappop(frontier)
        if spin >= placement.spin and poses[-1].cells == goal:
            return poses
        if (poses[-1], spin) not in seen:
            seen.add((poses[-1], spin))
            for pose, spin, effort in _steps(board, poses[-1]):
                guess = cost + effort + _effort_left(pose, goal)
                heappush(frontier, (guess, cost + effort, spin, [*poses, pose]))
    return []


def _steps(board: Board, pose: Pose) -> Iterator[tuple[Pose, int, int]]:
    """Each next pose, its spin and its effort. Moving is easiest up high, as people do it."""
    resting = dropped(board, pose)
    effort = 4 if resting == pose else 2
    for quarters in (1, 3, 2):
        if turn := turned(board, pose, quarters):
            yield *turn, effort
    for side in (pose.shifted(-1, 0), pose.shifted(1, 0)):
        if fits(board, *side):
            yield side, NO_SPIN, effort
    if resting != pose:
        yield resting, NO_SPIN, 1
        yield pose.shifted(0, -1), NO_SPIN, 6


def _effort_left(pose: Pose, goal: tuple[tuple[int, int], ...]) -> int:
    cells = pose.cells
    return 3 * abs(cells[0][0] - goal[0][0]) + abs(cells[0][1] - goal[0][1]) // 2
