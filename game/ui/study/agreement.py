"""A study's consent text, which can be longer than the page."""

from pygame import FRect

from game.study.design import Design
from game.ui.app import App
from game.ui.kit.text import wrapped
from game.ui.kit.theme import BODY, FAINT, GOLD, RAISED, SMALL, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE, Screen

LINE_HEIGHT = 25


class Agreement(Screen):
    def __init__(self, app: App, design: Design) -> None:
        super().__init__(app)
        self.accent, self.design, self.first_line = app.top.accent, design, 0

    def draw(self, ui: Ui) -> None:
        self.heading(ui, self.design.title, "What you agreed to")
        self.draw_text(ui, PAGE)
        self.footer(ui)

    def draw_text(self, ui: Ui, area: FRect) -> None:
        canvas, inside = ui.canvas, area.inflate(-56, -56)
        lines = wrapped(self.design.consent, BODY.font, canvas.px(BODY.size), canvas.px(inside.w))
        fit = int(inside.height // LINE_HEIGHT)
        step = {"up": -3, "down": 3}.get(ui.gesture.take("up", "down"), -2 * ui.gesture.wheel)
        first = self.first_line = max(min(self.first_line + step, len(lines) - fit), 0)
        canvas.panel(area)
        for number, line in enumerate(lines[first : first + fit]):
            at = inside.left, inside.top + number * LINE_HEIGHT
            canvas.text(line, at, BODY, TEXT, "topleft", inside.width)
        if len(lines) > fit:
            bar = FRect(area.right - 14, inside.top, 4, inside.height)
            canvas.box(bar, RAISED, 2)
            shown = FRect(bar.x, bar.y + bar.h * first / len(lines), 4, bar.h * fit / len(lines))
            canvas.box(shown, FAINT, 2)
        if first + fit < len(lines):
            at = area.centerx, area.bottom - 18
            canvas.text("There is more: press ↓, or scroll", at, SMALL, GOLD, "center")
