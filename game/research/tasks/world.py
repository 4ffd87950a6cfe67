"""One episode of a task."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np

from game.research.tasks.senses import Measured, Numbered
from game.world import World
from learners.decision import Decision

PACE = 0.15  # seconds a move, as in Knox's mountain car
TURN_PACE = 0.8  # for a task that waits for each move, as in his loop maze
IDLE = "coasting"  # the name of an action that does nothing
MOST_MOVES = 1000  # for a task with no limit of its own


class Moment(Decision):
    def __init__(
        self, observation: Any, options: range, names: Sequence[str], senses: Measured | Numbered
    ) -> None:
        super().__init__()
        self.observation, self._options, self._senses = observation, options, senses
        self.names = names
        """Each option in words."""

    @property
    def options(self) -> range:
        return self._options

    @property
    def key(self) -> str:
        return str(np.ravel(self.observation).tolist())

    def measure(self, name: str) -> np.ndarray:
        return np.kron(np.eye(len(self._options)), self._senses.measure(name, self.observation))


class Episode(World):
    seats = 1

    def __init__(
        self,
        make: Callable[[], gymnasium.Env],
        moment: Callable[[Any], Moment],
        seed: int,
        pace: float,
    ) -> None:
        self._make, self._moment, self._seed, self.pace = make, moment, seed, pace
        # Never closed: closing one of Gymnasium's own tasks shuts pygame down.
        self.env = make()
        self.restore([])

    def decision(self, seat: int) -> Moment:
        return self._now

    def play(self, seat: int, move: int, time: float) -> None:
        observation, reward, self._ended, cut, _ = self.env.step(move)
        self._now = self._moment(np.copy(observation))
        self.moves.append(move)
        self._rewards.append(float(reward))
        self.over = bool(self._ended or cut or len(self.moves) >= MOST_MOVES)

    def earned(self, seat: int) -> float:
        return sum(self._rewards)

    def score(self, seat: int) -> float:
        return self.earned(seat)

    def won(self, seat: int) -> bool | None:
        """A task does not say. An end is good if it pays extra, or stops a running cost."""
        if not self._ended:
            return None
        *earlier, last = self._rewards
        usual = float(np.median(earlier or [0]))
        return last < 0 if last == usual else last > usual

    def summary(self, seat: int) -> dict[str, str]:
        return {"Reward": f"{self.score(seat):g}", "Moves": str(len(self.moves))}

    def snapshot(self) -> Any:
        return list(self.moves)

    def restore(self, snapshot: Any) -> None:
        self._now = self._moment(np.copy(self.env.reset(seed=self._seed)[0]))
        self.moves: list[int] = []
        self._rewards: list[float] = []
        self.over = self._ended = False
        for move in snapshot:
            self.play(0, move, 0.0)

    def __deepcopy__(self, memo: object) -> "Episode":
        """By replaying, because a task that has drawn itself cannot be copied."""
        twin = Episode(self._make, self._moment, self._seed, self.pace)
        twin.restore(self.moves)
        return twin
