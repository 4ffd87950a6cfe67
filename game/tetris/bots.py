"""The built-in Tetris players."""

import numpy as np

from game.definition import Bot
from learners.decision import PLAIN, Decision
from learners.policy import Weighted

DELLACHERIE = np.array([-1, 1, -1, -1, -4, -1, 0, 0, 0], float)
BCTS = np.array([-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04, 0])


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
}
