"""Small boxes over another screen: a question, a name, and work in progress."""

from collections.abc import Callable, Mapping
from typing import Any

import pygame
from pygame import FRect

from game import names
from game.ui.app import App
from game.ui.desk import BACKSPACE
from game.ui.jobs import Job
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.theme import BODY, GOLD, GROUND, HEADING, MUTED, NAME, RAISED, SMALL, mix
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.warm_up import Kernels


class Dialog(Screen):
    overlay = True

    def __init__(self, app: App, title: str) -> None:
        super().__init__(app)
        self.title, self.place, self.accent = title, title, app.top.accent

    def card(self, ui: Ui, width: float, height: float) -> Stack:
        """Draw the box with its title, and return the rows under that."""
        area = FRect(640 - width / 2, 350 - height / 2, width, height)
        ui.canvas.panel(area, radius=20)
        ui.canvas.text(self.title, (area.left + 32, area.top + 44), HEADING, widest=width - 64)
        return Stack(FRect(area.left + 32, area.top + 76, width - 64, height - 108), gap=10)

    def note(self, ui: Ui, words: str) -> None:
        """A line under the box, such as the hint for what has the focus."""
        if words:
            pill = FRect(0, 0, min(ui.canvas.width_of(words) + 40, 1240), 38)
            pill.center = 640, 696
            ui.canvas.panel(pill, radius=19)
            ui.canvas.text(words, pill.center, BODY, GOLD, "center", 1200)

    def progress_card(self, ui: Ui, share: float, words: str = "") -> bool:
        """True if the user cancels."""
        rows = self.card(ui, 520, 224)
        ui.progress(rows.row(10), share)
        line = rows.row(30)
        ui.canvas.text(words or f"{share:.0%}", line.midleft, SMALL, MUTED)
        for dot in range(3):  # alive, even while the share stands still
            light = max(1 - (ui.time * 3 - dot) % 3, 0)
            ui.canvas.circle(
                (line.right - 30 + 13 * dot, line.centery), 4, mix(RAISED, ui.accent, light)
            )
        return ui.button(rows.row(48), "Cancel")


class Question(Dialog):
    def __init__(
        self,
        app: App,
        title: str,
        words: str,
        answers: Mapping[str, Callable[[], Any]],
        cancel: str = "Cancel",
        cancelled: Callable[[], Any] | None = None,
        risky: bool = False,
    ) -> None:
        """A `risky` question starts with the focus on cancelling."""
        super().__init__(app, title)
        self.words, self.answers, self.cancel, self.cancelled = words, answers, cancel, cancelled
        self.focus.key = cancel if risky else None

    def draw(self, ui: Ui) -> None:
        height = ui.canvas.height_of(self.words, 596)
        rows = self.card(ui, 660, 180 + height)
        ui.canvas.paragraph(self.words, rows.row(height + 12))
        *places, last = columns(rows.row(48), len(self.answers) + 1)
        for (label, answer), place in zip(self.answers.items(), places, strict=True):
            if ui.button(place, label):
                self.app.close(self)
                answer()
        if ui.button(last, self.cancel):
            self.back()

    def back(self) -> None:
        super().back()
        if self.cancelled:
            self.cancelled()


class NameBox(Dialog):
    """Typing replaces the name that it starts with. Letters can also be picked with a pad."""

    typing = True
    LETTERS = ("abcdefghijklm", "nopqrstuvwxyz", "0123456789-_←")

    def __init__(
        self,
        app: App,
        title: str,
        name: str,
        chosen: Callable[[str], Any],
        longest: int = names.LONGEST,
    ) -> None:
        super().__init__(app, title)
        self.name, self.chosen, self.longest, self.untouched = name, chosen, longest, True

    def draw(self, ui: Ui) -> None:
        rows = self.card(ui, 660, 396)
        self._type(ui.gesture.typed)
        done = self._field(ui, rows.row(56))
        for letters in self.LETTERS:
            for letter, key in zip(letters, columns(rows.row(42), 13, 6), strict=True):
                if ui.button(key, letter.upper().replace("_", "␣")):
                    letter = (
                        letter if self.name[-1:].strip() and not self.untouched else letter.upper()
                    )
                    self._type({"←": BACKSPACE, "_": " "}.get(letter, letter))
        rows.row(0)
        accept, cancel = columns(rows.row(48), 2)
        done |= ui.button(accept, "Done", ui.accent, enabled=bool(self.name.strip()))
        if ui.button(cancel, "Cancel"):
            self.back()
        elif done and self.name.strip():
            self.app.close(self)
            self.chosen(self.name.strip())

    def _field(self, ui: Ui, area: FRect) -> bool:
        if ui.gesture.typed:
            self.focus.key = "name"
        touch = ui.target(area, "name")
        ui.canvas.box(area, GROUND)
        ui.ring(area, touch.light)
        pygame.key.set_text_input_rect(ui.canvas.pixels(area))
        width = min(ui.canvas.width_of(self.name, NAME), area.width - 36)
        if self.untouched and self.name:
            selection = FRect(area.left + 12, area.top + 12, width + 8, 32)
            ui.canvas.box(selection, mix(RAISED, ui.accent, 0.35), 4)
        with ui.canvas.clipped(area.inflate(-24, 0)):  # a long text shows its end
            ui.canvas.text(
                self.name, (area.left + 16 + width, area.centery), NAME, anchor="midright"
            )
        ui.canvas.box(FRect(area.left + 18 + width, area.top + 14, 2, 28), ui.accent, 0)
        return touch.chosen and not touch.clicked

    def _type(self, typed: str) -> None:
        for character in typed:
            name, self.untouched = "" if self.untouched else self.name, False
            if character == BACKSPACE:
                self.name = name[:-1]
            elif character.isprintable():
                self.name = (name + character)[: self.longest]


class Working(Dialog):
    resting_rate = 20

    def __init__(self, app: App, title: str, job: Job, then: Callable[[Any], Any]) -> None:
        super().__init__(app, title)
        self.job = job
        app.when(job.future, lambda result: self._end(then, result), self._fail)

    def draw(self, ui: Ui) -> None:
        if self.progress_card(ui, self.job.progress):
            self.back()

    def closed(self) -> None:
        self.job.cancel()

    def _fail(self, error: Exception) -> None:
        self._end(self.app.complain, error)

    def _end(self, then: Callable[[Any], Any], outcome: Any) -> None:
        if self in self.app.screens:
            self.app.close(self)
            then(outcome)


class WarmingUp(Dialog):
    """Stands in until a game's agents are ready."""

    resting_rate = 20

    def __init__(self, app: App, kernels: Kernels, then: Callable[[], Any]) -> None:
        super().__init__(app, "Waking the agents")
        self.kernels, self.then = kernels, then
        app.warmth.hurry(kernels)

    def update(self, seconds: float) -> None:
        if self.app.warmth.ready(*self.kernels):
            self.app.close(self)
            self.then()

    def draw(self, ui: Ui) -> None:
        words = "Only the first time after installing takes long."
        if self.progress_card(ui, self.app.warmth.progress(self.kernels), words):
            self.back()


def when_warm(app: App, game: str, then: Callable[[], Any], every: bool = True) -> None:
    if app.warmth.ready(game, every):
        then()
    else:
        app.open(WarmingUp(app, Kernels(game, every), then))
