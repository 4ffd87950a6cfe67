"""The post: keeps the player's league up to date in the background, and counts unread notices."""

import logging
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, NamedTuple

from game.agent import Agent
from game.league import membership, unfinished, upkeep, vetting
from game.league.upkeep import Wanted
from game.store import league as store
from game.store.database import Database
from game.ui.background import connected, in_background
from game.ui.jobs import Job, with_database
from learners.learner import Progress

if TYPE_CHECKING:
    from game.ui.app import App

CHECK_EVERY = 30.0  # seconds
WATCHED_EVERY = 6.0  # while a board is on screen
SHIFT = 10.0  # of replaying, after which files are exchanged and new entries come first
ENTER_EVERY = 3.0  # at most, when games end in quick succession


class News(NamedTuple):
    told: list[str]
    unread: int
    work: bool
    """Whether there are games to play."""


class Post:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.unread = 0
        self.revision = 0
        """Rises whenever a board may have changed."""
        self._player_id = 0
        self._pupils: dict[tuple[int, str], tuple[Agent, bool]] = {}
        self._watched: tuple[Wanted, float] | None = None
        self._round: Future[News] | None = None
        self._job: Job | None = None
        self._hurried = False
        self._checked_at = self._entered_at = self._revised_at = -CHECK_EVERY

    def update(self) -> None:
        app = self.app
        if app.player.id != self._player_id:
            self._player_id, self.unread, self._hurried = app.player.id, 0, True
        if self._job and app.time - self._revised_at > 1:
            self._revise()
        if self._round or self._job or not self._player_id:
            return
        if self._pupils and app.time - self._entered_at > ENTER_EVERY:
            self.enter_pupils()
        every = WATCHED_EVERY if self._on_screen() else CHECK_EVERY
        if self._hurried or app.time - self._checked_at > every:
            self._start_round()

    def hurry(self) -> None:
        """Something has changed, so check as soon as possible."""
        self._hurried = True
        self._revise()

    def watch(self, wanted: Wanted) -> None:
        """A board is on screen in this frame, so its scores are needed."""
        self._hurried |= self._on_screen() != [wanted]
        self._watched = wanted, self.app.time

    def taught(self, pupil: Agent, advised: bool) -> None:
        """One of its teaching games has ended, so it is due a league game."""
        self._pupils[self.app.player.id, pupil.entry.game] = pupil, advised

    def enter_pupils(self) -> None:
        pupils, self._pupils, self._entered_at = self._pupils, {}, self.app.time
        for (player_id, _), (pupil, advised) in pupils.items():
            self._enter(player_id, pupil, advised)
            self.hurry()

    def close(self) -> None:
        """What is left undone is in the database, and is taken up by the next check."""
        if self._job:
            self._job.cancel()
        if self._round:
            wait([self._round], timeout=1)

    def _enter(self, player_id: int, pupil: Agent, advised: bool) -> None:
        card, replaced = vetting.card_of(pupil), Future[str]()

        def enter(db: Database) -> None:
            name = membership.taught(db, player_id, card, pupil.entry.id, advised)
            if not replaced.done():  # a write is tried again if its commit fails
                replaced.set_result(name)

        def tell(name: str) -> None:
            if name:
                self.app.say(f"{card.name} has replaced {name} as your league entry")

        self.app.clerk.write(enter)
        self.app.when(replaced, tell)

    def _on_screen(self) -> list[Wanted]:
        return [self._watched[0]] if self._watched and self.app.time - self._watched[1] < 2 else []

    def _revise(self) -> None:
        self.revision, self._revised_at = self.revision + 1, self.app.time

    def _start_round(self) -> None:
        app, player_id, watched = self.app, self._player_id, self._on_screen()
        saved, self._hurried = app.clerk.ask(lambda db: None), False

        def make_round() -> News:
            saved.result()
            return connected(_make_round, player_id, watched)

        def take(news: News) -> None:
            self._rest()
            if player_id != app.player.id:
                return
            self.unread = news.unread
            self._tell(news.told)
            if news.work:
                self._job = app.job(with_database, _play, player_id, watched)
                app.when(self._job.future, self._played, self._failed)

        self._round = in_background(make_round)
        app.when(self._round, take, self._failed)

    def _played(self, told: list[str]) -> None:
        self._rest()
        self._tell(told)
        self._hurried = True

    def _failed(self, error: Exception) -> None:
        logging.error("Could not update the league", exc_info=error)
        self._rest()

    def _rest(self) -> None:
        self._round, self._job, self._checked_at = None, None, self.app.time
        self._revise()

    def _tell(self, told: list[str]) -> None:
        for words in told:
            self.app.say(words)


def _make_round(db: Database, player_id: int, watched: list[Wanted]) -> News:
    upkeep.exchange(db, player_id)
    upkeep.notify(db, player_id)
    told = [notice.text for notice in upkeep.deliver(db, player_id)]
    due = upkeep.unconfirmed(db, player_id, [*watched, *upkeep.followed(db, player_id)])
    unread = sum(notice.opened is None for notice in store.notices(db, player_id))
    work = bool(due or store.unfinished(db, player_id))
    return News(told, unread, work)


def _play(db: Database, player_id: int, watched: list[Wanted], progress: Progress) -> list[str]:
    told = unfinished.finish_all(db, player_id)
    upkeep.confirm(db, player_id, [*watched, *upkeep.followed(db, player_id)], SHIFT, progress)
    return told
