"""What the screens about clones have in common."""

from collections.abc import Callable, Sequence
from typing import Any

from pygame import FRect

from game import catalog
from game.agent import Entry
from game.modes import CHALLENGE
from game.ui.app import App
from game.ui.front import front_of
from game.ui.jobs import Job, with_database
from game.ui.kit.canvas import Canvas, Stack
from game.ui.kit.theme import BODY, FAINT, HEADING, LABEL, LINE, MUTED, SMALL, TEXT, Colour
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.warm_up import Kernels
from learners.learner import Opinion

HABIT_ROW = 44


class CloneScreen(Screen):
    """Works out what it shows in another process, once the game's agents are ready."""

    def __init__(self, app: App, game_name: str) -> None:
        super().__init__(app)
        self.game, self.accent = catalog.game(game_name), front_of(game_name).accent
        self.job: Job | None = None
        self.trouble = ""
        self._wanted: Callable[[], None] | None = None
        app.warmth.hurry(Kernels(game_name))

    def work_out(self, then: Callable[[Any], Any], *work: Any) -> None:
        """In place of any earlier work. `work` is a function of the database, and its arguments."""

        def start() -> None:
            self.job = self.app.job(with_database, *work)
            self.app.when(self.job.future, then, self._fail)

        self.closed()
        self._wanted, self.trouble = start, ""

    def update(self, seconds: float) -> None:
        if self._wanted and self.app.warmth.ready(self.game.name):
            start, self._wanted = self._wanted, None
            start()
        busy = self._wanted or (self.job and not self.job.future.done())
        self.resting_rate = 20 if busy else Screen.resting_rate

    def closed(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = self._wanted = None

    def challenge(self, entry: Entry) -> None:
        from game.ui.screens.lobby import Lobby

        self.app.open(Lobby(self.app, self.game.name, CHALLENGE, entry))

    def draw_waiting(self, ui: Ui, area: FRect, title: str) -> None:
        if self.trouble:
            draw_notice(ui, area, "That did not work", self.trouble)
        else:
            draw_notice(ui, area, title, "", self.job.progress if self.job else 0)

    def _fail(self, error: Exception) -> None:
        self.trouble = str(error).partition("\n")[0] or type(error).__name__
        self.app.complain(error)


def draw_notice(ui: Ui, area: FRect, title: str, words: str, share: float | None = None) -> None:
    """A panel with nothing on it but a message, and perhaps a bar."""
    ui.canvas.panel(area)
    rows = Stack(FRect(area.centerx - 280, area.centery - 60, 560, 0), gap=14)
    ui.canvas.text(title, rows.row(36).center, HEADING, anchor="center")
    if share is not None:
        ui.progress(rows.row(10).inflate(-120, 0), share)
    ui.canvas.paragraph(words, rows.row(80), centred=True)


def draw_habits(
    canvas: Canvas, area: FRect, habits: Sequence[Opinion], accent: Colour, otherwise: str
) -> None:
    """As many as fit, each with a bar for its strength. An unsure one says "perhaps"."""
    if not habits:
        canvas.paragraph(otherwise, area.move(0, 6), SMALL, FAINT)
    rows = Stack(area, gap=0)
    for habit in habits[: int(area.height // HABIT_ROW)]:
        row, more = rows.row(HABIT_ROW), habit.liking > 0
        colour, left, y = accent if more else MUTED, row.left + 62, row.top + 14
        canvas.chevron((row.left + 6, y), (0, -1 if more else 1), 6, colour)
        canvas.text("MORE" if more else "LESS", (row.left + 18, y), LABEL, colour)
        words = habit.words[0].upper() + habit.words[1:] + ("" if habit.sure else ", perhaps")
        fits = canvas.width_of(words) <= row.right - left
        canvas.text(words, (left, y), BODY if fits else SMALL, TEXT, widest=row.right - left)
        track = FRect(left, y + 15, row.right - left, 4)
        canvas.box(track, LINE, 2)
        canvas.box(FRect(track.topleft, (track.width * abs(habit.liking), 4)), colour, 2)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
