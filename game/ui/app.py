"""The running game: a stack of screens, the frame loop, and what all screens share."""

import logging
import sqlite3
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import pygame

from game.catalog import GAMES
from game.refusal import Refusal
from game.store import players
from game.store.clerk import Clerk
from game.store.database import to_json
from game.store.players import Player
from game.ui.desk import Desk
from game.ui.jobs import Job
from game.ui.kit.canvas import Canvas
from game.ui.kit.focus import Focus, Gesture
from game.ui.kit.sound import Speaker
from game.ui.kit.theme import ease
from game.ui.kit.toasts import Toasts
from game.ui.kit.widgets import Ui
from game.ui.league.inbox import Post
from game.ui.screen import Screen
from game.ui.settings import Settings, read_settings
from game.ui.warmth import Warmth

T = TypeVar("T")
Reaction = Callable[[Any], Any]

RATE = 60
REST_AFTER = 3.0  # seconds without input
LONGEST_FRAME = 0.5  # a longer one is a stall, such as a dragged window, and does not count
FADE = 0.16


class App:
    def __init__(self, window: pygame.Window) -> None:
        sys.setswitchinterval(0.0002)  # so that a background thread gives way to a frame at once
        self.window = window
        self.clerk, self.speaker, self.toasts = Clerk(), Speaker(), Toasts()
        self.warmth, self.thinker = Warmth(), ThreadPoolExecutor(2, "thinker")
        self.player, self.settings = Player(0, ""), Settings()
        self.screens: list[Screen] = [Screen(self)]
        self.desk, self.post = Desk(self), Post(self)
        self.time, self.running, self.stalled = 0.0, True, False
        self.latest_game = GAMES[0]
        """The one that pages with a tab for each game open at."""
        self.chores: dict[str, Job] = {}
        """Background work that outlives a screen, by what it is for."""
        self._waiting: list[tuple[Future[Any], Reaction, Reaction]] = []
        self._behind: pygame.Surface | None = None
        self._changed_at = 0.0
        self.thinker.submit(self.speaker.open)

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def using_pad(self) -> bool:
        return self.desk.using_pad

    def run(self) -> None:
        try:
            self.run_while(lambda: self.running)
        finally:
            self.shut_down()

    def run_while(self, condition: Callable[[], bool]) -> None:
        started = time.perf_counter()
        while condition():
            before, started = started, time.perf_counter()
            try:
                self.frame(started - before)
            except Exception as error:
                self._recover(error)
            self.window.flip()
            self._sleep(started)

    def frame(self, seconds: float) -> None:
        self.stalled = seconds > LONGEST_FRAME
        seconds = 1 / RATE if self.stalled else seconds
        self.time += seconds
        self.warmth.update(quiet=self.top.resting_rate < RATE)
        self.post.update()
        self._deliver()
        self.top.update(seconds)
        screen = self.top
        gesture = self.desk.read(Canvas(self.window.get_surface()))
        canvas = Canvas(self.window.get_surface())  # reading events may have resized the window
        self._draw(canvas, gesture if self.top is screen else Gesture(), seconds)
        self.toasts.draw(
            canvas, seconds, self.clerk.trouble and f"Not saved yet: {self.clerk.trouble}"
        )

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._changed()

    def close(self, screen: Screen, then: Screen | None = None) -> None:
        """Close a screen and all above it, and perhaps open another in its place."""
        while screen in self.screens[1:]:
            self.screens.pop().closed()
        self.screens += [then] if then else []
        self._changed()

    def quit(self) -> None:
        self.running = False

    def when(
        self,
        future: Future[T],
        then: Callable[[T], Any],
        otherwise: Callable[[Exception], Any] | None = None,
    ) -> None:
        """Act on a result between frames. By default a failure is shown to the user."""
        self._waiting.append((future, then, otherwise or self.complain))

    def job(self, work: Callable[..., Any], *arguments: Any) -> Job:
        """Start work in another process, which will see all that has been saved so far."""
        return Job(work, *arguments, after=self.clerk.ask(lambda db: None))

    def say(self, words: str) -> None:
        self.toasts.add(words)

    def complain(self, error: Exception) -> None:
        if not isinstance(error, Refusal):
            logging.error("Something failed", exc_info=error)
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        if not isinstance(error, Refusal | OSError | sqlite3.Error):
            cause = f"something went wrong ({cause}). The details are in understudy.log"
        self.speaker.play("refuse")
        self.toasts.add(cause if "." in cause.split()[0] else cause[0].upper() + cause[1:], True)

    def open_file(self, path: Path) -> None:
        from game.ui.dropped import open_file

        try:
            open_file(self, path)
        except (Refusal, OSError) as error:
            self.complain(error)

    def become(self, player: Player) -> None:
        self.player, self.settings = player, Settings()
        try:
            self.settings = read_settings(player.settings)
        except Refusal as cause:
            self.complain(Refusal(f"{player.name}’s settings are back to the usual: {cause}"))
        self.speaker.volume = self.settings.volume / 100
        if self.settings.fullscreen:
            self.window.set_fullscreen(desktop=True)
        self.save_settings()

    def save_settings(self) -> None:
        if self.player.id:
            self.player.settings = to_json(self.settings)
            self.clerk.write(players.save, Player(**vars(self.player)))

    def set_fullscreen(self, on: bool) -> None:
        self.settings.fullscreen = on
        if on:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()
        self.save_settings()

    def shut_down(self) -> None:
        self.running = False  # also after a crash, so that closing screens start no new work
        try:
            while len(self.screens) > 1:
                self.screens.pop().closed()
        finally:
            self.window.hide()
            for job in self.chores.values():
                job.cancel()
            self.post.close()
            self.warmth.close()
            self.thinker.shutdown(cancel_futures=True)
            self.clerk.close()

    def _recover(self, error: Exception) -> None:
        """A fault in one screen, such as a friend's broken agent, closes that screen alone."""
        if len(self.screens) <= 2:
            raise error
        self.close(self.top)
        self.complain(error)

    def _changed(self) -> None:
        self._behind, self._changed_at = None, self.time
        self.desk.let_go()
        (pygame.key.start_text_input if self.top.typing else pygame.key.stop_text_input)()
        self.top.shown()

    def _deliver(self) -> None:
        for waiting in [waiting for waiting in self._waiting if waiting[0].done()]:
            self._waiting.remove(waiting)
            future, then, otherwise = waiting
            self.desk.last_used = max(self.desk.last_used, self.time - REST_AFTER + 0.5)
            if future.cancelled():
                continue
            if isinstance(error := future.exception(), Exception):
                otherwise(error)
                continue
            try:
                then(future.result())
            except Refusal as refusal:
                self.complain(refusal)

    def _draw(self, canvas: Canvas, gesture: Gesture, seconds: float) -> None:
        screen, focused = self.top, self.top.focus.key
        if screen.overlay:
            canvas.surface.blit(self._backdrop(canvas))
        else:
            canvas.clear(screen.accent)
        screen.draw(
            Ui(canvas, screen.focus, gesture, self.speaker, screen.accent, seconds, self.time)
        )
        screen.focus.finish(gesture)
        if self.window.title != (title := " – ".join(filter(None, (screen.place, "Understudy")))):
            self.window.title = title
        if focused not in (None, screen.focus.key):
            self.speaker.play("focus")
        if gesture.take("back") and self.top is screen:
            self.speaker.play("back")
            screen.back()
        fade = (self.time - self._changed_at) / FADE
        if 0 < fade < 1 and not (screen.overlay or self.settings.reduced_motion):
            canvas.dim(0.5 + 0.5 * ease(fade))

    def _backdrop(self, canvas: Canvas) -> pygame.Surface:
        if self._behind is None or self._behind.size != canvas.surface.size:
            below = next(screen for screen in reversed(self.screens) if not screen.overlay)
            canvas.clear(below.accent)
            below.draw(
                Ui(canvas, Focus("nothing"), Gesture(), self.speaker, below.accent, 0, self.time)
            )
            canvas.dim(0.35)
            self._behind = canvas.surface.copy()
        return self._behind

    def _sleep(self, started: float) -> None:
        resting = self.time - self.desk.last_used > REST_AFTER and not self.toasts.showing
        rate = self.top.resting_rate if resting else RATE
        spare = started + 1 / rate - time.perf_counter()
        if spare > 0 and rate < RATE:
            self.desk.wait(spare)
        elif spare > 0 and not self.desk.backlog:
            time.sleep(spare)
