"""The level editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from game.gridworld import library
from game.gridworld.definition import FALLS, GAME
from game.gridworld.front import workbench
from game.gridworld.front.art import ACCENT
from game.gridworld.front.draft import BLANK, LEAST_SIDE, Draft
from game.gridworld.front.easel import BRUSHES, Easel
from game.gridworld.front.picker import Picker
from game.gridworld.front.shelves import file_of
from game.gridworld.front.verdict import Verdict, judge
from game.gridworld.rules import MOST_SIDE, Level
from game.gridworld.text import MOST_HEADING, written
from game.modes import PLAY, Lineup
from game.refusal import Refusal
from game.ui.app import App
from game.ui.jobs import Job
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.inputs import MENU, Binding, Keymap, Push
from game.ui.kit.theme import BAD, BODY, FAINT, GOOD, MUTED, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.ui.screens.dialogs import NameBox, Question
from game.ui.stage.stage import start

BRUSH_AREA, LEVEL_AREA = FRect(64, 108, 188, 540), FRect(276, 114, 620, 528)
SIDE_AREA = FRect(920, 108, 296, 540)
SETTLE = 0.25  # seconds without a change, before the solver is asked
KEYS = Keymap(
    [
        Binding("previous brush", "", (pygame.KSCAN_Q,), "LB"),
        Binding("next brush", "", (pygame.KSCAN_E,), "RB"),
        Binding("undo", "", (pygame.KSCAN_Z,), "X"),
        Binding("redo", "", (pygame.KSCAN_Y,), "Y"),
        Binding("play", "", (pygame.KSCAN_P,), "Start"),
        Binding("save", "", (pygame.KSCAN_S,), "Back"),
    ]
)
_NUMBER_ROW = [*range(pygame.KSCAN_1, pygame.KSCAN_0 + 1), pygame.KSCAN_MINUS]
BRUSH_KEYS: dict[int | str, str] = dict(zip(_NUMBER_ROW, BRUSHES, strict=True))


class Editor(Screen):
    accent = ACCENT
    name: str | None
    _checked: object
    """The map that the solver was last asked about."""

    def __init__(self, app: App, level: Level = BLANK, name: str | None = None) -> None:
        """With the `name` of one of the user's levels, saving replaces that one."""
        super().__init__(app)
        self.verdict: Verdict | None = None
        self._job: Job | None = None
        self._tapped = False
        self._begin(level, name)

    @property
    def unsaved(self) -> bool:
        return self.draft.level != self._kept

    def shown(self) -> None:
        self.easel.painting = False
        if self.name and not file_of(self.name):
            self.name = None

    interrupted = shown

    def closed(self) -> None:
        """The window can be shut without asking, so unsaved work is kept as a level of its own."""
        self._stop_checking()
        if self.unsaved:
            title = f"Unsaved: {self.draft.level.title}"[:MOST_HEADING]
            self._write(replace(self.draft.level, title=title), None)

    def back(self) -> None:
        self._after_asking(super().back)

    def push(self, push: Push) -> bool:
        self._tapped |= push.down
        if (menu := MENU.find(push)) and menu.action == "accept":
            painting = push.down and self.focus.key == workbench.LEVEL
            self.easel.painting = False
            if painting:
                self.easel.press()
            return painting
        if push.down and push.code in BRUSH_KEYS:
            self.easel.brush = BRUSH_KEYS[push.code]
        elif push.down and (binding := KEYS.find(push)):
            self._actions()[binding.action]()
        return False

    def update(self, seconds: float) -> None:
        level = self.draft.level
        if (level.rows, level.thin_walls) != self._checked:
            self._stop_checking()
            self._checked, self._changed_at = (level.rows, level.thin_walls), self.app.time
            self.verdict = None
        elif not self._job and self.app.time - self._changed_at > SETTLE:
            job = self._job = Job(judge, written(level))
            self.app.when(job.future, partial(self._hear, job))

    def draw(self, ui: Ui) -> None:
        app, before = self.app, self.draft.level
        state = "Not saved yet" if self.unsaved else "Saved in your levels" if self.name else ""
        self.heading(ui, "Level editor", state)
        workbench.draw_brushes(ui, BRUSH_AREA, self.easel, keys=not app.using_pad)
        route = self.verdict.route if self.verdict else ()
        workbench.draw_level(ui, LEVEL_AREA, self.easel, app.player.name, route, self._tapped)
        self._draw_side(ui, Stack(SIDE_AREA, gap=8))
        self._draw_keys(ui)
        self._tapped = False
        if self.draft.level != before:
            app.speaker.play("move")

    def save(self) -> bool:
        if name := self._write(self.draft.level, self.name):
            self.name, self._kept = name, self.draft.level
        return bool(name)

    def play(self) -> None:
        if self.verdict is None:
            self._play_when_checked = True
        elif not self.verdict.route:
            self.app.complain(Refusal(self.verdict.words))
        else:
            picks = {"level": written(self.draft.level), FALLS.key: FALLS.default}
            start(self.app, Lineup(GAME.name, PLAY.name, picks))

    def _begin(self, level: Level, name: str | None) -> None:
        self.draft, self.name = Draft(level), name
        self.easel, self._kept = Easel(self.draft), self.draft.level
        self.focus.key = workbench.LEVEL
        self._checked = None
        self._changed_at, self._play_when_checked = 0.0, False

    def _hear(self, job: Job, verdict: Verdict) -> None:
        level = self.draft.level
        if job is self._job and self._checked == (level.rows, level.thin_walls):
            self.verdict = verdict
            if self._play_when_checked and self.app.top is self:
                self.play()
            self._play_when_checked = False

    def _stop_checking(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _write(self, level: Level, name: str | None) -> str | None:
        try:
            name = library.save(level, name)
        except Refusal as refusal:
            self.app.complain(refusal)
            return None
        self.app.say(f"Saved “{level.title}” in your levels")
        return name

    def _after_asking(self, then: Callable[[], Any]) -> None:
        """Do something that would lose the draft, once the user has said what becomes of it."""

        def discard() -> None:
            self._kept = self.draft.level
            then()

        if not self.unsaved:
            then()
            return
        answers = {"Save": lambda: self.save() and then(), "Discard": discard}
        words = f"“{self.draft.level.title}” has changes that are not saved."
        self.app.open(Question(self.app, "Save this level?", words, answers, "Keep editing"))

    def _browse(self) -> None:
        def chosen(name: str, level: Level) -> None:
            self._after_asking(lambda: self._begin(level, name if library.is_own(name) else None))

        self.app.open(Picker(self.app, self.name or "", chosen, editing=True))

    def _actions(self) -> dict[str, Callable[[], Any]]:
        return {
            "previous brush": partial(self.easel.turn_brush, -1),
            "next brush": partial(self.easel.turn_brush, 1),
            "undo": self.draft.undo,
            "redo": self.draft.redo,
            "play": self.play,
            "save": self.save,
            "new": lambda: self._after_asking(lambda: self._begin(BLANK, None)),
            "open": self._browse,
        }

    def _draw_side(self, ui: Ui, rows: Stack) -> None:
        self._draw_heading(ui, rows.row(), "title", "What is it called?")
        self._draw_heading(ui, rows.row(), "idea", "What should a player know?")
        sides, size = range(LEAST_SIDE, MOST_SIDE + 1), self.draft.level.size
        width, height = (
            ui.choice(rows.row(), label, {n: str(n) for n in sorted({*sides, side})}, side)
            for label, side in zip(("Width", "Height"), size, strict=True)
        )
        # A row of choices goes round at its ends, which here would cut most of the level away.
        if abs(width - size[0]) + abs(height - size[1]) == 1:
            self.draft.begin_stroke()
            self.draft.resize(width, height)
        self._draw_verdict(ui, rows.row(rows.rest.height - 164))
        for pair in (("Undo", "Redo"), ("New", "Open"), ("Save", "Play")):
            row = rows.row(52 if "Play" in pair else 44)
            for label, place in zip(pair, columns(row, 2, 8), strict=True):
                if ui.button(place, label, ACCENT if label == "Play" else None):
                    self._actions()[label.lower()]()

    def _draw_heading(self, ui: Ui, row: FRect, heading: str, question: str) -> None:
        words, chosen = getattr(self.draft.level, heading), partial(self.draft.head, heading)
        if ui.tile(row, heading, hint=words).chosen:
            self.app.open(NameBox(self.app, question, words, chosen, longest=MOST_HEADING))
        ui.canvas.text(heading.title(), (row.left + 16, row.centery), BODY, MUTED)
        at, ink = (row.right - 14, row.centery), TEXT if words else FAINT
        ui.canvas.text(words or "None yet", at, STRONG, ink, "midright", row.width - 90)

    def _draw_verdict(self, ui: Ui, area: FRect) -> None:
        canvas, verdict = ui.canvas, self.verdict
        canvas.panel(area, radius=12)
        at = area.left + 16, area.top + 26
        if verdict is None:
            canvas.text("Checking…", at, STRONG, MUTED)
            return
        words, ink = ("✓ It can be solved", GOOD) if verdict.route else ("✗ Not playable yet", BAD)
        canvas.text(words, at, STRONG, ink)
        words = verdict.words + " The dots show a shortest way." * bool(verdict.route)
        canvas.paragraph(words, FRect(area.left + 16, area.top + 48, area.width - 32, 0), SMALL)

    def _draw_keys(self, ui: Ui) -> None:
        pad = self.app.using_pad
        ui.canvas.text(ui.hint, (640, 667), SMALL, MUTED, "center", 1160)
        accept = "Paint (hold to draw)" if self.focus.key == workbench.LEVEL else "Choose"
        brushes = [KEYS.label(f"{which} brush", pad) for which in ("previous", "next")]
        own = [([KEYS.label(name, pad)], name.title()) for name in ("undo", "redo", "play", "save")]
        first, last = ([MENU.label(name, pad)] for name in ("accept", "back"))
        ui.key_hints([(first, accept), (brushes, "Brush"), *own, (last, "Back")])
