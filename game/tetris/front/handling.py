"""A falling piece in a person's hands: auto-repeat, gravity, hold and lock delay."""

import math
from dataclasses import dataclass

from game.tetris.board import fits
from game.tetris.front.finesse import fewest_presses
from game.tetris.pieces import LETTERS, NO_PIECE, NO_SPIN, Placement, Pose, spawn
from game.tetris.route import dropped, turned
from game.tetris.rules import seconds_per_row
from game.tetris.well import Well

LOCK_DELAY = 0.5
LOCK_RESETS = 15


@dataclass
class AutoRepeat:
    """The sideways keys. The one pushed last wins, and its charge outlives a piece."""

    delay: float
    interval: float
    held: tuple[int, ...] = ()
    next_at: float = math.inf

    def push(self, direction: int, down: bool, now: float) -> None:
        before = self.direction
        self.held = tuple(d for d in self.held if d != direction) + (direction,) * down
        if down or self.direction != before:
            self.next_at = now + self.delay if self.held else math.inf

    @property
    def direction(self) -> int:
        return self.held[-1] if self.held else 0

    def repeats(self, now: float) -> int:
        if now < self.next_at:
            return 0
        if not self.interval:
            return 10
        count = int((now - self.next_at) / self.interval) + 1
        self.next_at += count * self.interval
        return count


class FallingPiece:
    def __init__(self, well: Well, now: float) -> None:
        self.well, self.number, self.held = well, well.placed, False
        self._enter(well.queue[0], now)

    def _enter(self, piece: int, now: float) -> None:
        self.pose, self._spin = spawn(piece, self.well.rules.height), NO_SPIN
        self._time, self._owed, self._resting, self._points = now, 0.0, 0.0, 0
        self._lowest, self._resets = _bottom(self.pose), LOCK_RESETS
        self.presses = 0  # of the keys that move and turn it

    @property
    def wasteful(self) -> bool:
        """Whether it took more presses than it needed. Tucks and spins are not judged."""
        cells, board = self.pose.cells, self.well.board
        covered = self._spin != NO_SPIN or any(board[x] >> y for x, y in cells)
        return not covered and self.presses > fewest_presses(self.pose.piece, cells)

    @property
    def grounded(self) -> bool:
        return not fits(self.well.board, *self.pose.shifted(0, -1))

    @property
    def lock_share(self) -> float:
        """How much of the lock delay has gone."""
        return self._resting / LOCK_DELAY

    def shift(self, direction: int) -> bool:
        pose = self.pose.shifted(direction, 0)
        return fits(self.well.board, *pose) and self._move(pose, NO_SPIN)

    def turn(self, quarters: int) -> bool:
        turn = turned(self.well.board, self.pose, quarters)
        return turn is not None and self._move(*turn)

    def hold(self, now: float) -> bool:
        well = self.well
        other = well.queue[1] if well.hold == NO_PIECE else well.hold
        if (
            self.held
            or not well.rules.modern
            or not fits(well.board, *spawn(other, well.rules.height))
        ):
            return False
        self.held = True
        self._enter(other, now)
        return True

    def nudge_down(self) -> None:
        """The first row of a soft drop, which even the shortest tap gives."""
        self._descend(min(self._room_below(), 1), points=1)

    def hard_drop(self) -> Placement:
        self._descend(self._room_below(), points=2)
        return self._placement()

    def fall(self, now: float, soft_drop: float) -> Placement | None:
        """Let time pass, with gravity multiplied by `soft_drop`. A placement once it locks."""
        seconds, self._time = now - self._time, now
        gravity, was_grounded = self.well.rules.gravity, self.grounded
        if gravity or soft_drop > 1:
            self._owed += seconds * soft_drop / seconds_per_row(self.well.level)
            rows, self._owed = divmod(self._owed, 1)
            self._descend(min(int(rows), self._room_below()), points=int(soft_drop > 1))
        if self.grounded:
            self._owed = 0.0
        # Once the resets are spent the delay runs in the air too, so that no kick stalls for ever.
        if gravity and (was_grounded or not self._resets):
            self._resting += seconds
        if self._resting < LOCK_DELAY:
            return None
        self._descend(self._room_below(), points=0)
        return self._placement()

    def _move(self, pose: Pose, spin: int) -> bool:
        if self._resets and (self.grounded or self._resting or pose.y > self.pose.y):
            self._resets, self._resting = self._resets - 1, 0.0
        self.pose, self._spin = pose, spin
        return True

    def _descend(self, rows: int, points: int) -> None:
        if rows:
            self.pose, self._spin = self.pose.shifted(0, -rows), NO_SPIN
            self._points += rows * points
            if _bottom(self.pose) < self._lowest:
                self._lowest, self._resets, self._resting = _bottom(self.pose), LOCK_RESETS, 0.0

    def _room_below(self) -> int:
        return self.pose.y - dropped(self.well.board, self.pose).y

    def _placement(self) -> Placement:
        spin = self._spin if self.well.rules.modern else NO_SPIN
        return Placement(LETTERS[self.pose.piece], self.pose.cells, self.held, spin, self._points)


def _bottom(pose: Pose) -> int:
    return min(y for _, y in pose.cells)
