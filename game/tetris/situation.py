"""What a player sees before placing a piece."""

from typing import NamedTuple

from game.tetris.pieces import NO_PIECE
from game.tetris.rules import Rules


class Situation(NamedTuple):
    rules: Rules
    board: tuple[int, ...]
    piece: int
    previews: tuple[int, ...] = ()
    hold: int = NO_PIECE
    has_hold: bool = False
    """Whether the game has a hold at all."""
    may_hold: bool = False
    """Whether it may be used on this move."""
    combo: int = 0
    """Clears in a row so far."""
    back_to_back: bool = False
    incoming: int = 0
    """Rows of garbage on their way."""

    @property
    def alternative(self) -> int:
        """The other piece that holding would bring, or NO_PIECE."""
        if not self.may_hold or (self.hold == NO_PIECE and not self.previews):
            return NO_PIECE
        other = self.previews[0] if self.hold == NO_PIECE else self.hold
        return NO_PIECE if other == self.piece else other

    def after_placing(self, piece: int) -> tuple[int, tuple[int, ...]]:
        """The held piece, and the known pieces to come, once `piece` has been placed."""
        if piece == self.piece:
            return self.hold, self.previews
        return self.piece, self.previews[1:] if self.hold == NO_PIECE else self.previews
