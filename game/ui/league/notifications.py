"""The inbox, and the list of files that were skipped."""

from pygame import FRect

from game.league import membership
from game.league.notices import MOST_A_DAY
from game.store import league as store
from game.store.league import Member, Notice
from game.ui.app import App
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BAD, BODY, FAINT, GOLD, GOOD, LABEL, MUTED, SMALL, TEXT
from game.ui.kit.widgets import Ui
from game.ui.kit.wording import date_text
from game.ui.screen import PAGE, Screen


class Notifications(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.accent = app.top.accent
        self.notices: list[Notice] | None = None
        self.me: Member | None = None
        asked = app.clerk.ask(membership.member, app.player.id)
        app.when(asked, lambda me: setattr(self, "me", me))
        app.when(app.clerk.ask(store.notices, app.player.id), self._open)

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Inbox", f"Who has passed whom. At most {MOST_A_DAY} a day")
        if self.me is None or self.notices is None:
            return
        area = FRect(PAGE.left, PAGE.top, PAGE.width, PAGE.height - 76)
        for notice, row, key in ui.rows(area, "notices", self.notices, 60):
            ui.tile(row, key, selected=notice.opened is None)
            self._draw_notice(ui, row, notice)
        if not self.notices:
            words = "Nothing yet. You will hear when your agent passes a rival, or is passed."
            ui.canvas.text(words, area.center, BODY, FAINT, "center")
        hint = "While the game is closed, the command “understudy league check” delivers them."
        row = FRect(PAGE.left, PAGE.bottom - 56, 480, 48)
        if (
            wanted := ui.toggle(row, "Notify me on the desktop too", self.me.desktop, hint)
        ) != self.me.desktop:
            self.me.desktop = wanted
            self.app.clerk.write(membership.prefer, self.app.player.id, desktop=wanted)
        self.footer(ui)

    def _open(self, notices: list[Notice]) -> None:
        self.notices, self.app.post.unread = notices, 0
        self.app.clerk.write(store.open_notices, [n.id for n in notices if n.opened is None])

    def _draw_notice(self, ui: Ui, row: FRect, notice: Notice) -> None:
        text, y = ui.canvas.text, row.centery
        way, colour = ((0, -1), GOOD) if notice.gained else ((0, 1), BAD)
        ui.canvas.chevron((row.left + 30, y), way, 9, colour)
        draw_face(
            ui.canvas,
            notice.rival,
            (row.left + 72, y),
            40,
            "corrected" if notice.gained else "pleased",
        )
        text(notice.text, (row.left + 106, y), BODY, TEXT, widest=row.width - 280)
        new = notice.opened is None
        text(date_text(notice.time), (row.right - 18, y + 9 * new), SMALL, MUTED, "midright")
        text("NEW" * new, (row.right - 18, y - 10), LABEL, GOLD, "midright")


class Remarks(Screen):
    def __init__(self, app: App, remarks: list[str]) -> None:
        super().__init__(app)
        self.accent, self.remarks = app.top.accent, remarks

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Problems", "None of these affects anyone else’s score")
        for remark, row, key in ui.rows(PAGE, "remarks", self.remarks, 60):
            ui.tile(row, key)
            what, _, why = remark.partition(": ")
            ui.canvas.text(what, (row.left + 18, row.top + 19), SMALL, MUTED, widest=row.w - 36)
            why = why[:1].upper() + why[1:]
            ui.canvas.text(why, (row.left + 18, row.top + 40), BODY, widest=row.w - 36)
        self.footer(ui)
