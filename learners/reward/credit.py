"""Which moves a press is for."""

import math
from collections import deque
from dataclasses import dataclass

from learners.events import Chose, Event, Moved, Rewarded

REMEMBERED = 32  # moves that a press can still name


@dataclass(slots=True)
class Step:
    """An agent's move, on show from `chose.time` until `end`, and the reward it has gathered."""

    chose: Chose
    end: float = math.inf
    label: float = 0.0
    settled: bool = False


def delay_share(step: Step, time: float, delay: tuple[float, float]) -> float:
    """The mass of a uniform delay density that falls within a step, for a press at `time`."""
    soonest, latest = delay
    overlap = min(time - step.chose.time, latest) - max(time - step.end, soonest)
    return max(overlap, 0.0) / (latest - soonest)


class Timeline:
    """Shares presses among recent moves, and hands a move over once its label is complete."""

    def __init__(self, delay: tuple[float, float] | None) -> None:
        self.delay = delay
        self.landed: deque[Step] = deque(maxlen=REMEMBERED)
        self.showing: Step | None = None

    def observe(self, event: Event) -> list[Step]:
        """The steps to learn from after this event. Silence is a label of 0."""
        match event:
            case Chose():
                self.showing = Step(event)
            case Moved() if self.showing:
                self.showing.end = event.time
                self.landed.append(self.showing)
                self.showing = None
                return self._settle(event.time)
            case Rewarded():
                credited = self.shares(event)
                for step, share in credited:
                    step.label += share * event.value
                return [step for step, _ in credited if step.settled]
        return []

    def shares(self, press: Rewarded) -> list[tuple[Step, float]]:
        if press.back or self.delay is None:
            back = press.back or 1
            shares = [(self.landed[-back], 1.0)] if back <= len(self.landed) else []
        else:
            steps = [*self.landed, self.showing] if self.showing else self.landed
            shares = [(step, delay_share(step, press.time, self.delay)) for step in steps]
        return [(step, share) for step, share in shares if share > 0 and not step.chose.by_person]

    def credit(self, press: Rewarded) -> list[tuple[Chose, float]]:
        return [(step.chose, share) for step, share in self.shares(press)]

    def _settle(self, now: float) -> list[Step]:
        latest = self.delay[1] if self.delay else 0.0
        ready = [
            step
            for step in self.landed
            if not step.settled and step is not self.landed[-1] and step.end + latest <= now + 1e-9
        ]
        for step in ready:
            step.settled = True
        return [step for step in ready if not step.chose.by_person]
