"""An agent being taught: it hears the first seat's events, and a press can be taken back."""

from collections import deque
from copy import deepcopy

from game.agent import Agent
from game.seats import AgentSeat
from game.world import World
from learners.decision import Decision
from learners.events import Event, Moved, Rewarded
from learners.learner import Learner

UNDO_REACH = 120  # events; about forty moves
SLOWEST, QUICKEST = 1.3, 0.65  # times the set pace, when torn and when sure
TORN = 0.35  # sureness below which an agent asks


class Lesson:
    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.unsaved = False
        # A twin that lags behind, so that undoing never has to copy the learner at each press.
        self._earlier = _twin(agent.learner)
        self._since: deque[Event] = deque()

    def observe(self, event: Event) -> None:
        self.agent.learner.observe(event)
        self.agent.entry.moves += isinstance(event, Moved)
        self.agent.entry.presses += isinstance(event, Rewarded)
        self.unsaved |= isinstance(event, Moved | Rewarded)
        self._since.append(event)
        if len(self._since) > UNDO_REACH:
            self._earlier.observe(self._since.popleft())

    def undo(self) -> Rewarded | None:
        """Make the agent what it would be without the last press, and return that press."""
        press = next((e for e in reversed(self._since) if isinstance(e, Rewarded)), None)
        if press:
            self._since = deque(event for event in self._since if event is not press)
            self.agent.policy = learner = _twin(self._earlier)
            for event in self._since:
                learner.observe(event)
            self.agent.entry.presses -= 1
            self.unsaved = True
        return press


def _twin(learner: Learner) -> Learner:
    """A copy that shares the knobs and the teacher."""
    return deepcopy(learner, {id(kept): kept for kept in (learner.settings, learner.teacher)})


class PupilSeat(AgentSeat):
    """With `hesitates`, it slows down when it is torn and speeds up when it is sure."""

    hesitates = False
    sureness: float | None = None

    def _seconds(self, world: World, decision: Decision, option: int) -> float:
        seconds = super()._seconds(world, decision, option)
        self.sureness = self.policy.sureness(decision)
        if self.sureness is None or not self.hesitates:
            return seconds
        return seconds * (SLOWEST + (QUICKEST - SLOWEST) * self.sureness)
