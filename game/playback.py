"""A logged game that can be played, paused and sought."""

from bisect import bisect_right
from copy import deepcopy
from dataclasses import replace

from game.definition import Game
from game.match import Listener
from game.record import Choice, Record, replay
from learners.events import Chose, Ended, Moved

BOOKMARK_EVERY = 64  # moves


class Playback:
    """Shows the same face as a Match, so that a view can draw either."""

    start = 0.0

    def __init__(self, game: Game, record: Record) -> None:
        self.record = record
        self.listeners: list[Listener] = []
        self.showing: dict[int, Chose] = {}
        self.due: dict[int, float] = {}
        self._landings = [choice.landed for choice in record.choices]
        self.length = max(record.seconds, *self._landings, 0.001)
        world = game.start(record.setup, record.seed)
        self._bookmarks = [
            deepcopy(world) for n, _ in enumerate(replay(record, world)) if n % BOOKMARK_EVERY == 0
        ] or [world]
        self.seek(0.0)

    def seek(self, time: float) -> None:
        """Jump to a time, telling no listener of the moves on the way."""
        self.time = min(max(time, 0.0), self.length)
        wanted = bisect_right(self._landings, self.time)
        mark = min(wanted // BOOKMARK_EVERY, len(self._bookmarks) - 1)
        self.world, self.played = deepcopy(self._bookmarks[mark]), mark * BOOKMARK_EVERY
        rest = replace(self.record, choices=self.record.choices[self.played :])
        self._moves = replay(rest, self.world)
        next(self._moves, None)
        for _ in range(wanted - self.played):
            self._play_one()
        self.showing.clear()
        self.due.clear()
        self._show_next()

    def advance(self, now: float) -> None:
        self.time = min(now, self.length)
        while self.played < len(self._landings) and self._landings[self.played] <= self.time:
            choice = self.record.choices[self.played]
            chose = self.showing.pop(choice.seat, None) or self._chose(choice)
            self.due.pop(choice.seat, None)
            self._play_one()
            self._emit(Moved(choice.seat, choice.landed, chose))
            self._show_next()
            if self.played == len(self._landings) and self.world.over:
                for seat in range(self.world.seats):
                    self._emit(Ended(seat, choice.landed, won=self.world.won(seat)))

    def landing(self, moves: int) -> float:
        """When the game stood so many moves on from here, or back."""
        number = min(self.played + moves, len(self._landings)) - 1
        while moves < 0 <= number and self._landings[number] >= self.time:
            number -= 1
        return self._landings[number] if number >= 0 else 0.0

    def _play_one(self) -> None:
        next(self._moves, None)
        self.played += 1

    def _show_next(self) -> None:
        seen = set(self.showing)
        for choice in self.record.choices[self.played : self.played + 8 * self.world.seats]:
            if choice.seat not in seen and self.world.waiting(choice.seat):
                seen.add(choice.seat)
                self.showing[choice.seat], self.due[choice.seat] = (
                    self._chose(choice),
                    choice.landed,
                )
                self._emit(self.showing[choice.seat])

    def _chose(self, choice: Choice) -> Chose:
        decision = self.world.decision(choice.seat)
        return Chose(choice.seat, choice.shown, decision, choice.move, by_person=choice.own)

    def _emit(self, event: Chose | Moved | Ended) -> None:
        for listener in self.listeners:
            listener(event)
