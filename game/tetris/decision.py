"""A Tetris decision: its options are final placements."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np

from game.tetris import expert, features, habits
from game.tetris.pieces import LETTERS, NO_PIECE, Placement, Pose, pose_of
from game.tetris.reach import LOWEST, PIECE, SPIN, TURN, Y, reachable, straight_drops
from game.tetris.situation import Situation
from learners.decision import EXPERT, PAPER, PLAIN, QUIRKS, RICH, Decision


class Placements(Sequence[Placement]):
    """Options as moves, each made only when it is asked for."""

    def __init__(self, rows: np.ndarray, falling: int) -> None:
        self._rows, self._falling = rows, falling

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        piece, turn, x, y, spin = self._rows[index].tolist()
        return Placement(
            LETTERS[piece], Pose(piece, turn, x, y).cells, piece != self._falling, spin
        )


class TetrisDecision(Decision):
    def __init__(self, situation: Situation) -> None:
        super().__init__()
        self.situation = situation

    @cached_property
    def board(self) -> np.ndarray:
        return np.array(self.situation.board, np.int64)

    @cached_property
    def rows(self) -> np.ndarray:
        """The options for kernels: piece, turn, x, y and spin."""
        now, height = self.situation, self.situation.rules.height
        if not now.rules.modern:
            return straight_drops(self.board, now.piece, height)
        pieces = [piece for piece in (now.piece, now.alternative) if piece != NO_PIECE]
        rows = np.concatenate([reachable(self.board, piece, height) for piece in pieces])
        survives = rows[:, Y] + LOWEST[rows[:, PIECE], rows[:, TURN]] < height
        return rows[survives] if survives.any() else rows

    @property
    def options(self) -> Placements:
        return Placements(self.rows, self.situation.piece)

    @property
    def key(self) -> str:
        return str(self.situation[1:])

    def index(self, move: Hashable) -> int | None:
        placement = cast(Placement, move)
        pose = pose_of(LETTERS.index(placement.piece), placement.cells)
        same = np.flatnonzero((self.rows[:, :SPIN] == pose).all(axis=1))
        return int(same[0]) if len(same) else None

    def measure(self, name: str) -> np.ndarray:
        if name == EXPERT:
            return expert.glance(self.situation, self.rows)
        if name == QUIRKS:
            return features.quirks(self.rows)
        if name == RICH:
            return habits.rich(self)
        plain, paper = features.measure(self.board, self.rows, self.situation.rules.height)
        self._measured |= {PLAIN: plain, PAPER: paper}
        return self._measured[name]
