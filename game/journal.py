"""Writes a match into the log as it is played."""

import time
from collections.abc import Callable
from dataclasses import replace

from game.definition import Game
from game.match import Match
from game.record import Record
from game.store import games
from game.store.clerk import Clerk
from game.store.database import new_id, to_json
from game.store.games import ChoiceRow, Listing, PressRow, RivalRow
from learners.events import Advised, Ended, Event, Moved, Rewarded


def new_listing(game: Game, record: Record, player_id: int, mode: str) -> Listing:
    return Listing(new_id(), player_id, game.name, mode, game.describe(record.setup), time.time())


class Journal:
    """A match listener. Nothing is stored of a game in which nothing has happened."""

    def __init__(
        self,
        clerk: Clerk,
        match: Match,
        listing: Listing,
        record: Record,
        agent_in: Callable[[int], int | None],
        presses: int = 0,
    ) -> None:
        self.clerk, self.match, self.listing, self.record = clerk, match, listing, record
        self.trainer_id = listing.player_id
        self.is_open = True
        """While it is not, moves go unlogged, and the next logged one carries a snapshot."""
        self._agent_in, self._presses = agent_in, presses
        self._stored = listing.moves > 0
        self.unassisted = all(choice.own for choice in record.choices if choice.seat == 0)
        """Whether the player has made all of the first seat's moves, in an unchanged world."""
        self._snapshot: str | None = None
        self._behind = False

    def __call__(self, event: Event) -> None:
        match event:
            case Moved() if self.is_open:
                self._log_move(event)
            case Moved():
                self._behind, self.unassisted = True, False
            case Ended(seat=0) if self._stored:
                self._log_end(event)

    def close(self) -> None:
        """The game will not be resumed."""
        if self._stored and not self.listing.finished:
            self.listing.lineup = None
            self.clerk.write(games.update, replace(self.listing))

    def reopen(self) -> None:
        self.is_open = True
        if self._behind:
            self.note_change()

    def branch_if_overtaken(self, stored: Listing) -> None:
        """If the same game has gone on elsewhere, the rest is logged as a game of its own."""
        if stored.id == self.listing.id and stored.moves > self.listing.moves:
            self.listing = replace(self.listing, id=new_id(), moves=0, own_moves=0)
            self._stored, self._presses = False, 0
            self.note_change()

    def note_change(self) -> None:
        """The world no longer follows from the logged moves."""
        self._snapshot = to_json(self.match.world.snapshot())
        self._behind = self.unassisted = False

    def log_press(self, event: Rewarded | Advised) -> PressRow:
        self._store_game()
        time = self.match.game_time(event.time)
        row = PressRow(self.listing.id, self._presses, self.trainer_id, self._agent_in(0), time, 0)
        if isinstance(event, Rewarded):
            row = row._replace(value=event.value, back=event.back)
        else:
            row = row._replace(advice=to_json(event.move))
        self._presses += 1
        self.clerk.write(games.put_press, row)
        return row

    def log_rivals(self, skill_of: Callable[[int], float | None]) -> None:
        world = self.match.world
        for seat in range(1, world.seats if self._stored else 0):
            result = skill_of(seat), world.score(seat), world.won(seat)
            row = RivalRow(self.listing.id, seat, self._agent_in(seat), *result)
            self.clerk.write(games.add_rival, row)

    def _log_move(self, moved: Moved) -> None:
        self._store_game()
        listing, chose = self.listing, moved.chose
        # When trainers take turns, another's demonstration is not this player's play.
        own = chose.by_person and moved.seat == 0 and self.trainer_id == listing.player_id
        self.unassisted &= own or moved.seat != 0
        who = listing.player_id if own else None, None if own else self._agent_in(moved.seat)
        times = self.match.game_time(chose.time), self.match.game_time(moved.time)
        row = ChoiceRow(
            listing.id, listing.moves, moved.seat, *who, *times, to_json(chose.move), self._snapshot
        )
        self._snapshot = None
        listing.moves, listing.own_moves = listing.moves + 1, listing.own_moves + own
        listing.seconds, listing.score = times[1], self.match.world.score(0)
        self.clerk.write(games.add_choices, [row])
        self.clerk.write(games.update, replace(listing))

    def _log_end(self, ended: Ended) -> None:
        listing, world = self.listing, self.match.world
        listing.finished = True
        if not self._behind:
            listing.seconds = self.match.game_time(ended.time)
            listing.score, listing.won = world.score(0), ended.won
        self.clerk.write(games.update, replace(listing))

    def _store_game(self) -> None:
        if not self._stored:
            self._stored = True
            self.clerk.write(games.add, replace(self.listing), self.record)
