"""A sitting at one game: match after match on one clock, logged, in a mode that can change."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor, Future
from copy import deepcopy
from typing import Any

import numpy as np

from game import catalog
from game.agent import Agent
from game.cast import Cast, Opening, deal
from game.journal import Journal, new_listing
from game.lesson import QUICKEST, Lesson, PupilSeat
from game.match import Listener, Match, Seat
from game.modes import MODES, Lineup, Mode
from game.seats import AgentSeat
from game.store import agents, games, players
from game.store.clerk import Clerk
from game.store.database import to_json
from learners.decision import Move
from learners.events import Advised, Chose, Ended, Event, Moved, Rewarded

REMEMBERED_GAMES = 2400  # a whole number of the bar chart's pages
DIAL_STEP = 8  # how far "Keep it close" moves the dial after a round


class Session:
    def __init__(
        self,
        lineup: Lineup,
        cast: Cast,
        clerk: Clerk,
        player_id: int,
        person: Callable[[], Seat],
        thinker: Executor | None = None,
    ) -> None:
        self.game, self.mode = catalog.game(lineup.game), MODES[lineup.mode]
        self.lineup, self.cast, self.clerk, self.player_id = lineup, cast, clerk, player_id
        self.trainer_id = player_id
        """Whose presses they are, where several take turns."""
        self.lesson = Lesson(cast.pupil)
        self._rng = np.random.default_rng(cast.opening.record.seed)
        self.pupil_seat = PupilSeat(
            cast.pupil.policy, self._rng.spawn(1)[0], self.game.teaching_pace, learning=True
        )
        self.listeners: list[Listener] = []
        self.now = 0.0
        self.wins = [0] * (1 + len(cast.rivals))
        self.demonstrating = False
        self.new_own_moves = 0
        self.new_best = False
        self.ended_at: float | None = None
        self._person, self._thinker = person, thinker
        self._presses: dict[int, games.PressRow] = {}
        for agent in (cast.watched, *cast.rivals):
            if agent and agent.entry.kind == "bot":
                clerk.write(agents.add, agent.entry)
        self._next: tuple[Lineup, Future[Opening]] | None = None
        self._begin(cast.opening)

    @property
    def dealing(self) -> bool:
        """Whether the next game is still being made, so that `new_game` would have to wait."""
        return self._next is not None and not self._next[1].done()

    def deal_ahead(self, picks: Mapping[str, Any]) -> None:
        """Have a thinker make the next game, which can take longer than a frame."""
        if self._thinker and not (self._next and self._next[0].picks == picks):
            lineup = deepcopy(self.lineup)
            lineup.picks = dict(picks)
            self._next = lineup, self._thinker.submit(deal, lineup)

    def new_game(self) -> None:
        ahead, self._next, earlier = self._next, None, self.match.world
        fits = ahead is not None and ahead[0].picks == self.lineup.picks
        if self.champion is not None:
            self.wins = [0] * len(self.wins)
        self._begin(ahead[1].result() if ahead and fits else deal(self.lineup))
        if not self.mode.person and (changed := self.match.world.changes_from(earlier)):
            self.edit(changed)

    def _begin(self, opening: Opening) -> None:
        record = opening.record
        listing = opening.listing or new_listing(self.game, record, self.player_id, self.mode.name)
        seats = [self._seat(number) for number in range(len(self.wins))]
        self.match = Match(opening.world, seats, [], self.now - record.seconds, record.seconds)
        self.journal = Journal(
            self.clerk, self.match, listing, record, self._agent_id, opening.presses
        )
        self.journal.trainer_id = self.trainer_id
        self.match.listeners += [self.journal, self._observe]
        self.ended_at, self.round_skill = None, self.lineup.skill
        self._note_lineup()

    def abandon(self) -> None:
        """Give up the game in progress for good."""
        self._interrupt_lesson()
        self.journal.close()
        if self.mode.learning and not self.match.ended:
            for listener in self.listeners:
                listener(Ended(0, self.now))

    def advance(self, seconds: float) -> None:
        self.now += seconds
        self.match.advance(self.now)

    def step(self) -> bool:
        """Jump to the next move. False if there is none yet."""
        moved = self.match.step()
        self.now = max(self.now, self.match.time)
        return moved

    def switch(self, mode: Mode) -> None:
        """Swap whoever has the first seat, on the same board."""
        self._interrupt_lesson()
        self.mode, self.demonstrating = mode, False
        self._reseat()
        self._note_lineup()

    def demonstrate(self, on: bool) -> None:
        """The trainer takes the seat while the pupil goes on listening."""
        self.demonstrating = on
        self._reseat()

    def set_pace(self, seconds: float) -> None:
        """How long the pupil takes over a move. Rivals are ready before it, so it sets the beat."""
        self.pupil_seat.pace = seconds
        for seat in self.match.seats[1:]:
            if isinstance(seat, AgentSeat):
                seat.pace = seconds * QUICKEST if self.mode.learning else None

    def press(self, value: float, back: int | None = None) -> list[tuple[Chose, float]]:
        """A reward key. Returns the moves that it counts for, with their shares."""
        press = Rewarded(0, self.now, value, back)
        credited = self.cast.pupil.learner.credit(press)
        self._presses[id(press)] = self.journal.log_press(press)
        self.match.emit(press)
        return credited

    def advise(self, move: Move) -> None:
        advice = Advised(0, self.now, move)
        self.journal.log_press(advice)
        self.match.emit(advice)

    def undo_press(self) -> bool:
        if press := self.lesson.undo():
            self.pupil_seat.policy = self.cast.pupil.policy
            self.clerk.write(games.put_press, self._presses.pop(id(press))._replace(undone=True))
        return press is not None

    def edit(self, snapshot: object) -> None:
        """Change the world under the players' feet."""
        self.match.world.restore(snapshot)
        self.journal.note_change()
        for number in range(len(self.wins)):
            self.match.seat(number, self._seat(number))

    def save_pupil(self, note: str | None = None) -> None:
        pupil = self.cast.pupil
        if self.lesson.unsaved or (note and pupil.entry.moves):
            self.lesson.unsaved = False
            pupil.entry.origin.picks = dict(self.lineup.picks)
            pupil.entry.origin.rules = self.game.test_rules(self.lineup.picks)
            version = pupil.version()
            self.clerk.write(agents.save, deepcopy(pupil.entry), version, note)

    def agent_in(self, seat: int) -> Agent | None:
        if seat:
            return self.cast.rivals[seat - 1]
        if self.mode.person:
            return None
        return self.cast.pupil if self.mode.learning else self.cast.watched

    @property
    def champion(self) -> int | None:
        """The seat that has won enough rounds, where people play for that."""
        decided = self.mode.person and len(self.wins) > 1 and max(self.wins) >= self.game.first_to
        return self.wins.index(max(self.wins)) if decided else None

    @property
    def lesson_scores(self) -> list[float]:
        """The pupil's finished games under the present rules."""
        return self.cast.lesson_scores.setdefault(self.journal.listing.title, [])

    def skill_of(self, seat: int) -> int | None:
        agent = self.agent_in(seat)
        return self.lineup.skill if agent and agent.policy.has_dial else None

    def _seat(self, number: int) -> Seat:
        agent = self.agent_in(number)
        if agent is None or (number == 0 and self.demonstrating):
            return self._person()
        if number == 0 and self.mode.learning:
            return self.pupil_seat
        policy = agent.policy.at_skill(self.lineup.skill)
        return AgentSeat(policy, self._rng.spawn(1)[0], thinker=self._thinker)

    def _reseat(self) -> None:
        self.match.seat(0, self._seat(0))

    def _agent_id(self, seat: int) -> int | None:
        agent = self.agent_in(seat)
        return agent.entry.id if agent else None

    def _note_lineup(self) -> None:
        self.lineup.mode, self.lineup.agent = self.mode.name, self._agent_id(0)
        self.journal.listing.lineup = to_json(self.lineup)

    def _interrupt_lesson(self) -> None:
        if self.mode.learning and not self.match.ended:
            self.lesson.observe(Ended(0, self.now))
            if self.lesson.unsaved or self._presses:
                self.cast.watched = self.cast.pupil

    def _observe(self, event: Event) -> None:
        if self.mode.learning and event.seat == 0:
            self.lesson.observe(event)
        if isinstance(event, Moved) and event.seat == 0:
            self.new_own_moves += event.chose.by_person
        if isinstance(event, Ended) and event.seat == 0:
            self._close_round(event)
        for listener in self.listeners:
            listener(event)

    def _keep_best(self) -> bool:
        best = self.match.world.best() if self.journal.unassisted else None
        if best is None or (
            best.event in self.cast.bests and self.cast.bests[best.event].value >= best.value
        ):
            return False
        self.cast.bests[best.event] = best
        self.clerk.write(players.offer_best, self.player_id, self.game.name, best)
        return True

    def _close_round(self, ended: Ended) -> None:
        world, self.ended_at = self.match.world, ended.time
        self.journal.log_rivals(self.skill_of)
        self.wins = [wins + bool(world.won(seat)) for seat, wins in enumerate(self.wins)]
        if self.mode.learning:
            self.lesson_scores.append(world.score(0))
            if len(self.lesson_scores) > 2 * REMEMBERED_GAMES:
                del self.lesson_scores[:REMEMBERED_GAMES]
        self.new_best = self._keep_best()
        onward = self.game.next_picks(self.lineup.picks, world) if self.mode.person else None
        self.deal_ahead(onward or self.lineup.picks)
        if self.lineup.keep_close and ended.won is not None:
            moved = self.lineup.skill + (DIAL_STEP if ended.won else -DIAL_STEP)
            self.lineup.skill = min(max(moved, 0), 100)
