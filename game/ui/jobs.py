"""Long work in another process, where it cannot hold up a frame."""

import multiprocessing
import os
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import Any

from game.refusal import Refusal
from game.store import database
from learners.learner import Progress


class Job:
    """Runs `work(*arguments, progress=...)`, once `after` is done. Its outcome is in `future`."""

    def __init__(
        self, work: Callable[..., Any], *arguments: Any, after: Future[Any] | None = None
    ) -> None:
        self.future: Future[Any] = Future()
        self.progress = 0.0
        self.partial: Any = None
        """The result so far, from work that passes one to `progress` after the share."""
        context = multiprocessing.get_context("spawn")
        self._news, self._theirs = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_run, args=(self._theirs, work, arguments), daemon=True
        )
        threading.Thread(target=self._follow, args=(after,), daemon=True).start()

    def cancel(self) -> None:
        if self.future.cancel() and self._process.pid:
            self._process.terminate()

    def _follow(self, after: Future[Any] | None) -> None:
        wait([after] if after else [])
        if self.future.cancelled():
            return
        self._process.start()
        self._theirs.close()
        if sys.platform != "win32" and self._process.pid:
            with suppress(OSError):  # from here, so that its imports give way to frames too
                os.setpriority(os.PRIO_PROCESS, self._process.pid, 10)
        kind, content = self._outcome()
        if self.future.set_running_or_notify_cancel():
            (self.future.set_result if kind == "done" else self.future.set_exception)(content)
        self._process.terminate()
        self._process.join()

    def _outcome(self) -> tuple[str, Any]:
        with suppress(EOFError, OSError), self._news:
            while not self.future.cancelled():
                kind, content = self._news.recv()
                if kind not in ("progress", "partial"):
                    return kind, content
                setattr(self, kind, content)
        return "failed", RuntimeError("the background work stopped unexpectedly")


def with_database(work: Callable[..., Any], *arguments: Any, progress: Progress) -> Any:
    """For a job whose work takes the database first."""
    with closing(database.connect()) as db:
        return work(db, *arguments, progress=progress)


def _run(news: Connection, work: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    told = -1.0

    def progress(share: float, partial: Any = None) -> None:
        nonlocal told
        if partial is not None:
            news.send(("partial", partial))
        if abs(share - told) >= 0.005:
            news.send(("progress", told := share))

    try:
        news.send(("done", work(*arguments, progress=progress)))
    except Refusal as refusal:
        news.send(("failed", refusal))
    except Exception as error:
        news.send(("failed", RuntimeError(f"{error}\n{traceback.format_exc()}")))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
