"""An agent in a seat. A person's seat is each game's own `controls`."""

from concurrent.futures import Executor, Future

import numpy as np

from game.match import Plan
from game.world import World
from learners.decision import Decision
from learners.learner import Learner
from learners.policy import Policy


class AgentSeat:
    person = False

    def __init__(
        self,
        policy: Policy,
        rng: np.random.Generator,
        pace: float | None = None,
        learning: bool = False,
        thinker: Executor | None = None,
    ) -> None:
        """With no `pace`, it takes its own time. With a `thinker`, searches run there."""
        self.policy, self.rng, self.pace, self.learning = policy, rng, pace, learning
        self._thinker = thinker
        self._thought: Future[tuple[Decision, int]] | None = None

    def plan(self, world: World, seat: int, since: float, now: float) -> Plan | None:
        if self._thinker and self.policy.searches:
            self._thought = self._thought or self._thinker.submit(self._pick, world.decision(seat))
            if not self._thought.done():
                return None
            (decision, option), self._thought = self._thought.result(), None
            # A late answer lands now, so that the game does not rush to catch up.
            due = max(now, since + self._seconds(world, decision, option))
        else:
            decision, option = self._pick(world.decision(seat))
            due = since + self._seconds(world, decision, option)
        return Plan(decision.options[option], due, decision, option)

    def _pick(self, decision: Decision) -> tuple[Decision, int]:
        if self.learning and isinstance(self.policy, Learner):
            return decision, self.policy.explore(decision, self.rng)
        return decision, self.policy.choose(decision, self.rng)

    def _seconds(self, world: World, decision: Decision, option: int) -> float:
        return self.pace or self.policy.seconds(decision, option, self.rng) or world.pace
