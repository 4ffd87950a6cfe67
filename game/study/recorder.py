"""What a study measures during a lesson, and Knox's agent that misbehaves."""

from collections.abc import Callable, Iterator
from itertools import accumulate, chain, repeat, takewhile

import numpy as np
from msgspec.structs import replace

from game import catalog
from game.agent import Agent
from game.league.vetting import card_of
from game.lesson import PupilSeat
from game.study.design import Design, Misbehaviour
from game.study.results import Snapshot, Step
from learners.decision import Decision
from learners.events import Event, Moved, Rewarded
from learners.reward.credit import Timeline

RECENT = 12  # steps
DWINDLED = 0.7  # of the trainer's usual rate of feedback
RANDOM_CHANCE = 0.2
RUNNERS_UP = 3


def interval_ends() -> Iterator[int]:
    """Li et al.: six intervals of 50 steps, two of 100, and then 200 each."""
    return accumulate(chain([50] * 6, [100] * 2, repeat(200)))


def ends_up_to(steps: int) -> list[int]:
    return list(takewhile(lambda end: end <= steps, interval_ends()))


class Recorder:
    """Hears the first seat's events in one sitting, after the pupil has."""

    def __init__(
        self,
        design: Design,
        pupil: Agent,
        steps: list[Step],
        keep: Callable[[Step | Snapshot], object],
        clock: Callable[[], float],
    ) -> None:
        """`steps` are those of earlier sittings, and `clock` gives the time since consent."""
        self.design, self.pupil, self.steps = design, pupil, steps
        self.misbehaving = False
        """Whether the move on show is not the one that the pupil thinks best."""
        self._keep, self._clock = keep, clock
        self._sitting = steps[-1].sitting + 1 if steps else 1
        self._judged = sum(step.presses > 0 for step in steps)
        self._ends = set(ends_up_to(design.steps))
        # A timeline of its own, so that the counts mean the same whatever the learner.
        self._timeline = Timeline(catalog.game(design.game).traits.delay)
        self._early: list[float] = []

    @property
    def finished(self) -> bool:
        return len(self.steps) >= self.design.steps

    def __call__(self, event: Event) -> None:
        if event.seat != 0:
            return
        if isinstance(event, Rewarded):
            self._note_press(event)
        elif not self.finished:
            self._timeline.observe(event)
            if isinstance(event, Moved):
                self._note_step()

    def dwindling(self) -> float:
        """From 0, while feedback is near the trainer's usual rate, to 1 when it has stopped."""
        if len(self.steps) <= RECENT or not self._judged:
            return 0.0
        # The last step is left out, since the trainer has had no time to judge it.
        recent = sum(step.presses > 0 for step in self.steps[-RECENT - 1 : -1]) / RECENT
        return max(1 - recent / (DWINDLED * self._judged / len(self.steps)), 0.0)

    def _note_step(self) -> None:
        number, now = len(self.steps) + 1, round(self._clock(), 2)
        self.steps.append(Step(number, now, self._sitting, misbehaved=self.misbehaving))
        self._keep(self.steps[-1])
        while self._early:
            self._count(-1, self._early.pop())
        if number in self._ends:
            self._keep(Snapshot(number, card_of(self.pupil)))

    def _note_press(self, press: Rewarded) -> None:
        if shares := self._timeline.shares(press):
            judged = max(shares, key=lambda pair: pair[1])[0]
            if judged is self._timeline.showing:
                self._early.append(press.value)
            else:
                landed = reversed(self._timeline.landed)
                self._count(-next(n for n, s in enumerate(landed, 1) if s is judged), press.value)

    def _count(self, place: int, value: float) -> None:
        step = self.steps[place]
        self._judged += not step.presses
        # Replaced, not changed: another thread may be saving it.
        self.steps[place] = replace(step, good=step.good + (value > 0), bad=step.bad + (value < 0))
        self._keep(self.steps[place])


class StudySeat(PupilSeat):
    """A pupil that may pass over its best move for one of the next few (Knox et al., 2012)."""

    def __init__(
        self, recorder: Recorder, misbehaviour: Misbehaviour, rng: np.random.Generator
    ) -> None:
        super().__init__(recorder.pupil.policy, rng, recorder.design.pace, learning=True)
        self.recorder, self.misbehaviour = recorder, misbehaviour

    def _pick(self, decision: Decision) -> tuple[Decision, int]:
        chances = {"never": 0.0, "reactive": self.recorder.dwindling(), "random": RANDOM_CHANCE}
        wayward = len(decision.options) > 1 and self.rng.random() < chances[self.misbehaviour]
        self.recorder.misbehaving = wayward
        if not wayward:
            return super()._pick(decision)
        ranked = np.argsort(-self.policy.scores(decision), kind="stable")
        return decision, int(self.rng.choice(ranked[1 : 1 + RUNNERS_UP]))
