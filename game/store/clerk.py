"""The thread that does all of the window's reading and writing, so that no frame waits on disk."""

import logging
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, Concatenate, ParamSpec, TypeVar

from game.refusal import Refusal
from game.store import database
from game.store.database import Database, transaction

P = ParamSpec("P")
T = TypeVar("T")
Errand = Callable[[Database], Any]

INTERVAL = 0.2  # seconds between commits
PATIENCE = 0.1  # with a locked database; the writes are then tried again later


class Clerk:
    """Does errands in order. Writes that cannot be made yet are kept until they can."""

    def __init__(self) -> None:
        self.trouble = ""
        """Why writes are waiting, if they are."""
        self._db: Database | None = None
        self._unsaved: list[Errand] = []
        self._lock = threading.Lock()
        self._questions: SimpleQueue[tuple[Errand, Future[Any]] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="clerk", daemon=True)
        self._thread.start()

    def write(
        self, errand: Callable[Concatenate[Database, P], Any], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        with self._lock:
            self._unsaved.append(lambda db: errand(db, *args, **kwargs))

    def ask(
        self, errand: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        """Run an errand after the writes so far, for its answer or its refusal."""
        answer: Future[T] = Future()
        self._questions.put((lambda db: errand(db, *args, **kwargs), answer))
        return answer

    def close(self) -> None:
        self._questions.put(None)
        self._thread.join()

    def _work(self) -> None:
        while True:
            try:
                question = self._questions.get(timeout=INTERVAL)
            except Empty:
                self._save()
                continue
            if question is None:
                break
            self._save()
            errand, answer = question
            try:
                answer.set_result(errand(self._connection()))
            except Exception as error:
                answer.set_exception(error)
        if self._db:
            database.wait_up_to(self._db, database.PATIENCE)
            self._save()
            self._db.close()

    def _connection(self) -> Database:
        if self._db is None:
            self._db = database.connect()
            database.wait_up_to(self._db, PATIENCE)
        return self._db

    def _save(self) -> None:
        with self._lock:
            errands = list(self._unsaved)
        if not errands:
            return
        try:
            with transaction(db := self._connection()):
                for errand in errands:
                    _attempt(db, errand)
        except (sqlite3.DatabaseError, OSError, Refusal) as error:
            self.trouble = str(error)
        else:
            self.trouble = ""
            with self._lock:
                del self._unsaved[: len(errands)]


def _attempt(db: Database, errand: Errand) -> None:
    """A write that can never succeed must not hold back the others."""
    try:
        errand(db)
    except Exception as error:
        if isinstance(error, sqlite3.OperationalError) or database.is_damage(error):
            raise
        logging.exception("A write was skipped")
