"""Play from another program's log, where each line brings its own board."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from game.refusal import Refusal
from game.tetris.board import ROWS, WIDTH, fits, from_rows, spin_of
from game.tetris.decision import TetrisDecision
from game.tetris.pieces import LETTERS, NO_PIECE, NO_SPIN, Placement, pose_of
from game.tetris.rules import Rules
from game.tetris.situation import Situation
from game.tetris.well import BLANK_ROW, GARBAGE_MARK
from game.tetris.world import TetrisWorld

IMPORTED = Rules("Imported")
Row = Annotated[int, Meta(ge=0, lt=1 << WIDTH)]
Count = Annotated[int, Meta(ge=0, le=10**6)]


class Position(msgspec.Struct, omit_defaults=True):
    """A log line without its answer. None stands for a key that the log does not have."""

    board: Annotated[list[Row], Meta(min_length=20, max_length=20)]
    piece: str
    next: Annotated[str, Meta(max_length=64)]
    hold: str | None = None
    used_hold: bool | None = None
    ms: int | float | None = None
    garbage: Count | None = None
    level: Count | None = None
    above: Annotated[list[Row], Meta(max_length=ROWS - 20)] | None = None
    """Rows over the twentieth."""

    def __post_init__(self) -> None:
        self.piece, self.next = self.piece.upper(), self.next.upper()
        self.hold = self.hold and self.hold.upper()
        if len(self.piece) != 1 or len(self.hold or "") > 1:
            raise ValueError("`piece` must be one letter, and `hold` one or none")
        if not 0 <= (self.ms or 0) <= 1e9:
            raise ValueError("`ms` must be from 0 to 1,000,000,000")
        if strange := (self.piece + self.next + (self.hold or "")).strip(LETTERS):
            raise ValueError(f"{strange[0]!r} is not one of the pieces {LETTERS}")

    @property
    def rows(self) -> list[int]:
        return self.board + (self.above or [])

    def situation(self, rules: Rules = IMPORTED, first_hold: bool = False) -> Situation:
        """As it was before any hold. A game's `first_hold` takes its piece from the previews."""
        piece, hold = LETTERS.index(self.piece), LETTERS.index(self.hold) if self.hold else NO_PIECE
        previews, has_hold = tuple(map(LETTERS.index, self.next)), self.hold is not None
        if self.used_hold and self.hold and first_hold:
            piece, hold, previews = hold, NO_PIECE, (piece, *previews[:-1])
        elif self.used_hold and self.hold:
            piece, hold = hold, piece
        return Situation(rules, from_rows(self.rows), piece, previews, hold, has_hold, has_hold)

    def placement(self, cells: tuple[tuple[int, int], ...]) -> Placement:
        pose = pose_of(LETTERS.index(self.piece), cells)
        if pose is None:
            raise Refusal(f"`cells` are not the shape of the {self.piece} piece")
        rows = self.rows
        for x, y in cells:
            if not (0 <= x < WIDTH and 0 <= y < ROWS):
                raise Refusal(f"the cell [{x}, {y}] is off the board")
            if y < len(rows) and rows[y] >> x & 1:
                raise Refusal(f"the cell [{x}, {y}] is already filled")
        spin = NO_SPIN
        if self.piece == "T" and not fits(board := from_rows(rows), *pose.shifted(0, 1)):
            spin = spin_of(board, *pose, 0)  # logs do not say, but it cannot have dropped there
        return Placement(self.piece, cells, bool(self.used_hold), spin)


class ImportedWorld(TetrisWorld):
    """Its snapshots are positions, and one comes before every move."""

    def __init__(self, pace: float) -> None:
        super().__init__(IMPORTED, 1, 0, pace)
        self.position = Position([0] * 20, "I", "")
        self._situation, self._has_held = self.position.situation(), False

    def decision(self, seat: int) -> TetrisDecision:
        return TetrisDecision(self._situation)

    def play(self, seat: int, move: Placement, time: float) -> None:
        self.wells[0].place(move, time)
        self._has_held = bool(self.position.hold)

    def snapshot(self) -> Any:
        return msgspec.to_builtins(self.position)

    def restore(self, snapshot: Any) -> None:
        well, pushed_up = self.wells[0], self.position.garbage or 0
        self.position = msgspec.convert(snapshot, Position)
        now = self.position.situation(first_hold=not self._has_held)
        if now.board != well.board:
            well.paint = _repainted([BLANK_ROW] * min(pushed_up, ROWS) + well.paint, self.position)
        well.board, well.queue, well.hold = now.board, [now.piece, *now.previews], now.hold
        self._situation = now._replace(combo=well.combo, back_to_back=well.back_to_back)


def _repainted(paint: list[str], position: Position) -> list[str]:
    """The new board in the old colours, and grey where those do not reach."""
    return [
        "".join(
            mark.replace(".", GARBAGE_MARK) if row >> x & 1 else "." for x, mark in enumerate(old)
        )
        for row, old in zip(position.rows, paint + [BLANK_ROW] * ROWS, strict=False)
    ]
