"""The pause menu, and the dial that other menus share."""

from typing import TYPE_CHECKING

from pygame import FRect

from game.ui.kit.inputs import Push
from game.ui.kit.widgets import Ui
from game.ui.screens.dialogs import Dialog
from game.ui.screens.settings import SettingsScreen

if TYPE_CHECKING:
    from game.ui.stage.stage import Stage

TALLEST = 540  # of the rows together


def draw_dial(ui: Ui, row: FRect, skill: int) -> int:
    hint = "50 is its owner's own level. Above that it keeps their style, and plays better."
    return ui.slider(row, "Clone's skill", skill, range(0, 101, 5), hint=hint)


class PauseMenu(Dialog):
    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage.app, "Paused")
        self.stage = stage

    def push(self, push: Push) -> bool:
        if push.down and push.code == "Start":
            self.back()
        return push.code == "Start"

    def draw(self, ui: Ui) -> None:
        session, app = self.stage.session, self.app
        learner = session.cast.pupil.learner
        knobs = learner.knobs if session.mode.learning else ()
        items = self.stage.pause_items if session.mode.learning else {}
        count = 4 + len(knobs) + len(items)
        height = min(48, TALLEST / count - 10)
        rows = self.card(ui, 560 if knobs else 420, 98 + count * (height + 10))
        if ui.button(rows.row(height), "Resume", ui.accent):
            self.back()
        for knob in knobs:
            session.lesson.unsaved |= ui.knob(rows.row(height), knob, learner.settings)
        for label, action in list(items.items()):
            if ui.button(rows.row(height), label):
                self.back()
                action()
        if ui.button(rows.row(height), "Restart"):
            self.back()
            self.stage.restart()
        if ui.button(rows.row(height), "Settings"):
            app.open(SettingsScreen(app, session.game.name))
        if ui.button(rows.row(height), "Leave", hint="The game is saved, and can be resumed."):
            app.close(self.stage)
        self.note(ui, ui.hint)
