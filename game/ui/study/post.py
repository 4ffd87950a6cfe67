"""A study's background work: sending results, keeping its league current, and erasing."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from game.league import upkeep
from game.refusal import Refusal
from game.store import studies
from game.store.database import Database
from game.store.studies import Participant
from game.study import participation
from game.ui.app import App
from game.ui.background import connected, in_background
from game.ui.jobs import with_database
from game.ui.kit.theme import MUTED, SMALL
from game.ui.kit.widgets import Ui
from game.ui.league.inbox import Post
from game.ui.screens.dialogs import Dialog, Question
from learners.learner import Progress

_files = threading.Lock()  # so that results on their way cannot land after a withdrawal


def send(app: App, who: Participant) -> "Future[Path]":
    if not app.running:  # only the clerk is waited for when the game quits
        return app.clerk.ask(_send, who)
    return _once_saved(app, _send, who)


def catch_up(app: App) -> None:
    """Do for each of the player's studies what the last sitting left undone, and tell any news."""

    def start(everyone: list[Participant]) -> None:
        for who in everyone:
            if (earlier := app.chores.get(chore := f"study {who.player_id}")) is not None:
                earlier.cancel()
            job = app.chores[chore] = app.job(with_database, _catch_up, who)
            app.when(job.future, partial(tell, who), _note)

    def tell(who: Participant, told: list[str]) -> None:
        for words in told if who.arm.shows.notices and app.player.id == who.owner_id else ():
            app.say(words)

    app.when(app.clerk.ask(studies.participants, app.player.id), start)


class Erasing(Dialog):
    """Runs `erase(db)` once nothing else can write what it removes. It cannot be cancelled."""

    resting_rate = 20
    takes_files = False

    def __init__(
        self, app: App, title: str, erase: Callable[[Database], list[str]], then: Callable[[], Any]
    ) -> None:
        super().__init__(app, title)
        self.then, self._began = then, app.time
        for job in app.chores.values():
            job.cancel()
        app.post.close()
        app.post = Post(app)
        app.when(_once_saved(app, _alone, erase), self._done, self._failed)

    def draw(self, ui: Ui) -> None:
        rows = self.card(ui, 520, 160)
        ui.progress(rows.row(10), 1 - 1 / (1 + ui.time - self._began))
        ui.canvas.text("Cleaning the backups too.", rows.row(30).midleft, SMALL, MUTED)

    def back(self) -> None:
        pass

    def _done(self, left: list[str]) -> None:
        self.app.close(self)
        self.then()
        if left:
            self.app.open(
                Question(self.app, "Something had to stay", "\n".join(left[:5]), {}, "OK")
            )
        else:
            self.app.say("Deleted, also from the backups")

    def _failed(self, error: Exception) -> None:
        self.app.close(self)
        self.then()
        self.app.complain(error)


def _once_saved(app: App, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
    """Off the clerk's thread, which a network folder must not hold up."""
    saved = app.clerk.ask(lambda db: None)
    return in_background(lambda: saved.result() or connected(work, *arguments))


def _send(db: Database, who: Participant) -> Path:
    with _files:
        return participation.send(db, who)


def _alone(db: Database, erase: Callable[[Database], list[str]]) -> list[str]:
    with _files:
        return erase(db)


def _catch_up(db: Database, who: Participant, progress: Progress) -> list[str]:
    told = upkeep.check(db, who.player_id, progress)
    with suppress(Refusal):  # its own screen says so
        participation.send(db, who)
    return told


def _note(error: Exception) -> None:
    logging.error("Could not bring a study up to date", exc_info=error)
