"""The only game loop: ask the seats, step the rules, tell the listeners.

The caller supplies the time, so the window, the commands and the tests all drive this same code.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from game.world import World
from learners.decision import Decision, Move
from learners.events import Chose, Ended, Event, Moved

Listener = Callable[[Event], None]


class Plan(NamedTuple):
    """A seat's answer: a move, and when it takes effect."""

    move: Move
    due: float
    decision: Decision | None = None
    option: int | None = None


class Seat(Protocol):
    person: bool

    def plan(self, world: World, seat: int, since: float, now: float) -> Plan | None:
        """The answer to a decision that has been open `since` then, or None for "not yet"."""


class Match:
    def __init__(
        self,
        world: World,
        seats: Sequence[Seat],
        listeners: Iterable[Listener] = (),
        start: float = 0.0,
        elapsed: float = 0.0,
    ) -> None:
        """The game began at `start` on the caller's clock; a resumed one has `elapsed` already."""
        self.world, self.seats, self.listeners = world, list(seats), list(listeners)
        self.start, self.time = start, start + elapsed
        self.showing: dict[int, Chose] = {}
        self.due: dict[int, float] = {}
        self.moves = 0
        self.ended = False
        self._since: dict[int, float] = {}
        self._paid = [world.earned(seat) for seat in range(world.seats)]

    def game_time(self, time: float) -> float:
        # Rounded, so that the log holds exactly the number that the rules saw.
        return round(time - self.start, 6)

    def advance(self, now: float) -> None:
        """Play every move that is due by `now`."""
        while not self.world.over:
            self._ask(now)
            if not self.due or min(self.due.values()) > now:
                self._pass_time(now)
                break
            self._play_next()
        self._end_if_over()

    def next_due(self) -> float:
        """When the next move takes effect; infinite if no seat has an answer yet."""
        if self.world.over:
            return math.inf
        self._ask(self.time)
        return min(self.due.values(), default=math.inf)

    def step(self) -> bool:
        """Jump to the next move and play it. False if there is none yet."""
        ready = self.next_due() < math.inf
        if ready:
            self._play_next()
        self._end_if_over()
        return ready

    def finish(self) -> None:
        """Play to the end at once. Every seat must answer without delay."""
        while self.step():
            pass
        self._end_if_over()

    def seat(self, number: int, seat: Seat) -> None:
        """Put someone else in a seat, on the same board."""
        self.seats[number] = seat
        self.withdraw(number)

    def withdraw(self, number: int) -> None:
        """Take back a seat's answer, so that it is asked again."""
        for pending in (self.showing, self.due, self._since):
            pending.pop(number, None)

    def emit(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def _ask(self, now: float) -> None:
        for number, seat in enumerate(self.seats):
            if number in self.due or not self.world.waiting(number):
                continue
            since = self._since.setdefault(number, self.time)
            if plan := seat.plan(self.world, number, since, now):
                decision = plan.decision or self.world.decision(number)
                reward = self.world.earned(number) - self._paid[number]
                chose = Chose(number, since, decision, plan.move, reward, seat.person, plan.option)
                self.showing[number], self.due[number] = chose, plan.due
                self.emit(chose)

    def _play_next(self) -> None:
        number = min(self.due, key=self.due.__getitem__)
        self._pass_time(self.due[number])
        if self.world.over:
            return
        chose = self.showing[number]
        self.withdraw(number)
        self._paid[number] += chose.reward
        self.world.play(number, chose.move, self.game_time(self.time))
        self.moves += 1
        self.emit(Moved(number, self.time, chose))

    def _pass_time(self, time: float) -> None:
        self.time = max(self.time, time)
        self.world.tick(self.game_time(self.time))

    def _end_if_over(self) -> None:
        if self.world.over and not self.ended:
            self.ended = True
            self.showing.clear()
            self.due.clear()
            for number, paid in enumerate(self._paid):
                reward = self.world.earned(number) - paid
                self.emit(Ended(number, self.time, reward, self.world.won(number)))


def for_seat(seat: int, listener: Listener) -> Listener:
    """A listener that hears one seat only, as a learner does."""
    return lambda event: listener(event) if event.seat == seat else None
