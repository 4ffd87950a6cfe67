"""A simulated lesson, on the same match loop as a real one."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from game.definition import Game
from game.match import Listener, Match, for_seat
from game.seats import AgentSeat
from game.simulation.trainer import Judge, Manner, Trainer
from game.world import World
from learners.events import Event, Moved, Rewarded
from learners.knob import settled
from learners.learner import Learner

BETWEEN_GAMES = 2.0  # seconds, in which late presses still arrive


class Lesson:
    """A learner in the first seat, game after game, with a simulated trainer watching."""

    def __init__(
        self,
        game: Game,
        learner: Learner,
        judge: Judge,
        manner: Manner,
        seed: int,
        picks: Mapping[str, Any] | None = None,
    ) -> None:
        """`picks` are the game's teaching knobs, where they differ from the defaults."""
        self.game, self.learner = game, learner
        self.picks = settled(game.knobs("teach"), {}) | dict(picks or {})
        # Separate streams, so that every learner meets the same games.
        self._games, self._rng, trainer_rng = np.random.default_rng(seed).spawn(3)
        self.trainer = Trainer(judge, manner, trainer_rng, game.teaching_pace)
        self.time, self.moves, self.presses = 0.0, 0, 0
        self.finished: list[World] = []
        self.listeners: list[Listener] = [learner.observe, self.trainer, self._count]
        """Those who hear the first seat's events."""
        self._match: Match | None = None

    def run(
        self,
        moves: float = math.inf,
        presses: float = math.inf,
        seconds: float = math.inf,
        games: float = math.inf,
    ) -> Learner:
        """Go on until the lesson as a whole reaches one of these."""
        while (
            self.moves < moves
            and self.presses < presses
            and self.time < seconds
            and len(self.finished) < games
        ):
            self.step()
        return self.learner

    def step(self) -> None:
        """Play one move, with the presses that come before it lands."""
        match = self._match = self._match or self._new_match()
        match.advance(self.time)
        self._wait(match, min(match.due.values(), default=self.time))
        match.advance(self.time)
        if match.ended:
            self._wait(match, self.time + BETWEEN_GAMES)
            self.finished.append(match.world)
            self._match = None

    def _wait(self, match: Match, until: float) -> None:
        for press in self.trainer.due(until):
            match.emit(press)
        self.time = until

    def _new_match(self) -> Match:
        game, count, seed = self.game, self.game.seats[0], int(self._games.integers(2**31))
        policies = [self.learner, *(game.bots[game.sparring].policy() for _ in range(count - 1))]
        seats = [
            AgentSeat(policy, self._rng, game.teaching_pace, learning=policy is self.learner)
            for policy in policies
        ]
        world = game.start(game.setup(self.picks, count, seed), seed)
        return Match(world, seats, [for_seat(0, self._tell)], self.time)

    def _tell(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def _count(self, event: Event) -> None:
        self.moves += isinstance(event, Moved)
        self.presses += isinstance(event, Rewarded)
