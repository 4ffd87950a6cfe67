"""Which moment of a round is on show. A moment is a number of moves, and may be fractional."""

import math
from collections import deque
from typing import cast

from game.tron.decision import Turn
from game.tron.world import Round
from game.ui.front import Scene
from learners.events import Chose
from learners.learner import Learner

SETTLING = 0.2  # seconds in which riders finish a move once the clock has stopped
RERUN_MOVES = 3
SLOW_MOTION = 1.6  # times the length of a move
BEFORE_RERUN, AFTER_RERUN = 1.0, 0.9  # seconds
REACTION = 0.25


class Glide:
    """Riders glide through the move that landed last, and arrive just as the next one lands.

    So a key pressed before a rider reaches the middle of a cell turns it in that cell.
    """

    def __init__(self) -> None:
        self.beat = 0.0
        """Seconds that the present move takes."""
        self._moves, self._share, self._now = 0, 1.0, -math.inf

    def moment(self, scene: Scene) -> float:
        world = cast(Round, scene.match.world)
        moves = max(rider.moves for rider in world.position.riders)
        landed = scene.match.start + world.stepped
        self.beat = max(self._next_landing(scene, landed) - landed, 1e-3)
        if moves != self._moves:
            self._moves, self._share, self._now = moves, 0.0, landed
        elif scene.now == self._now:
            self._share += scene.seconds / SETTLING
        # It covers what is left in the time that is left, so a change of pace causes no jump.
        passed, left = scene.now - self._now, landed + self.beat - self._now
        if self._share < 1 and passed > 0:
            self._share += (1 - self._share) * passed / max(left, passed)
        self._now = scene.now
        return moves if scene.hurried else moves - 1 + min(self._share, 1)

    def _next_landing(self, scene: Scene, landed: float) -> float:
        world, dues = scene.match.world, list(scene.match.due.values())
        if any(map(world.waiting, scene.controls)):
            dues.append(landed + world.pace)
        return max(dues, default=landed + (self.beat or world.pace))


class Rerun:
    """After a round in a lesson, the agent's last moves again, slowly, to be judged one by one."""

    def __init__(self) -> None:
        self.moves: deque[Chose] = deque(maxlen=RERUN_MOVES)
        self._beat = 0.0

    def landed(self, chose: Chose, time: float) -> None:
        if chose.by_person:
            self.moves.clear()
        else:
            self.moves.append(chose)
            self._beat = max(SLOW_MOTION * (time - chose.time), 2 * REACTION)

    def follows(self, scene: Scene) -> bool:
        """There is nothing to ask about a pupil that does not hear the reward keys."""
        deaf = isinstance(scene.policy, Learner) and not scene.policy.takes_presses
        return scene.mode.learning and bool(self.moves) and not (scene.hurried or deaf)

    @property
    def seconds(self) -> float:
        return BEFORE_RERUN + len(self.moves) * self._beat + AFTER_RERUN

    def progress(self, scene: Scene, lag: float = 0.0) -> float | None:
        """How many of its moves had been rerun `lag` seconds ago; None unless it had begun."""
        seconds = (scene.since_end or 0) - BEFORE_RERUN - lag
        if seconds < 0 or not self.follows(scene):
            return None
        return min(seconds / self._beat, len(self.moves) - 1e-6)

    def moment(self, progress: float) -> float:
        return cast(Turn, self.moves[0].decision).rider.moves + progress

    def judged(self, scene: Scene) -> int | None:
        """The move that the trainer is reacting to. Until the rerun begins, that is the last."""
        if (progress := self.progress(scene, 0 if scene.still else REACTION)) is not None:
            return len(self.moves) - int(progress)
        return 1 if self.follows(scene) and (scene.since_end or 0) > REACTION else None
