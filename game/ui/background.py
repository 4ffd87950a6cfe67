"""Work that mostly waits, such as on a network folder, which can take minutes to answer."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from threading import Thread
from typing import Any, TypeVar

from game.store import database

T = TypeVar("T")


def in_background(work: Callable[..., T], *arguments: Any) -> Future[T]:
    """On a thread of its own, so that it holds up neither other work nor quitting."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, name="background", daemon=True).start()
    return future


def connected(work: Callable[..., T], *arguments: Any) -> T:
    """For work that takes the database first, and must not hold up the clerk."""
    with closing(database.connect()) as db:
        return work(db, *arguments)
