"""The built-in Tetris players."""

import time
from typing import cast

import numpy as np

from game.definition import Bot
from game.tetris.decision import TetrisDecision
from game.tetris.expert import regrets
from learners.decision import PLAIN, Decision
from learners.policy import Policy, Weighted

DELLACHERIE = np.array([-1, 1, -1, -1, -4, -1, 0, 0, 0], float)
BCTS = np.array([-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04, 0])
DEEPEST = 8  # pieces
WIDEST = 4096


class Careless(Weighted):
    """Dellacherie's taste, with a shaky hand."""

    def __init__(self, shake: float) -> None:
        super().__init__(PLAIN, DELLACHERIE)
        self._shake = shake

    def choose(self, decision: Decision, rng: np.random.Generator) -> int:
        scores = self.scores(decision)
        return int((scores + self._shake * rng.gumbel(size=len(scores))).argmax())

    def weights(self) -> None:
        return None


class Planner(Policy):
    """Follows its best `width` lines of play for `depth` pieces, so it repeats itself."""

    searches = True

    def __init__(self, width: int, depth: int = DEEPEST) -> None:
        self._width, self._depth = width, depth

    def scores(self, decision: Decision) -> np.ndarray:
        turn = cast(TetrisDecision, decision)
        return regrets(turn.situation, turn.rows, self._width, self._depth)

    def within(self, milliseconds: float) -> Policy:
        return TimedPlanner(milliseconds / 1000, self._depth)


class TimedPlanner(Planner):
    """Searches again, four times as wide, for as long as that should end in time."""

    def __init__(self, seconds: float, depth: int) -> None:
        super().__init__(1, depth)
        self._seconds = seconds

    def scores(self, decision: Decision) -> np.ndarray:
        deadline, width = time.perf_counter() + self._seconds, self._width
        while True:
            began = time.perf_counter()
            scores = Planner(width, self._depth).scores(decision)
            now, width = time.perf_counter(), 4 * width
            if width > WIDEST or now + 8 * (now - began) > deadline:
                return scores


BOTS = {
    "novice": Bot("Novice", "Means well, and leaves gaps.", lambda: Careless(3.0)),
    "dellacherie": Bot(
        "Dellacherie",
        "Six hand-tuned rules from 2003. Very hard to top out, but it rarely attacks.",
        lambda: Weighted(PLAIN, DELLACHERIE),
    ),
    "bcts": Bot(
        "BCTS",
        "Thiery and Scherrer's tuned controller. It survives longer still.",
        lambda: Weighted(PLAIN, BCTS),
    ),
    "brawler": Bot(
        "Brawler", "Goes for quads and T-spins, but never looks ahead.", lambda: Planner(1, 1)
    ),
    "tactician": Bot("Tactician", "Plans three pieces at a time.", lambda: Planner(4, 3)),
    "expert": Bot(
        "Expert", "Plans through every preview, chains T-spins and digs.", lambda: Planner(160)
    ),
}
