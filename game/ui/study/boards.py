"""A study's leaderboards. Each deliberate look at one is logged."""

from dataclasses import replace

from pygame import FRect

from game.league.board import Row
from game.league.upkeep import Wanted
from game.store import league as store
from game.ui.app import App
from game.ui.kit.canvas import Stack
from game.ui.kit.theme import BODY, FAINT, GOLD, RAISED, SMALL
from game.ui.kit.widgets import Ui
from game.ui.league.beside import ROW, around_you
from game.ui.league.parts import Feed, draw_row
from game.ui.screen import PAGE, Screen

TABS = {"everyone": "Everyone", "friends": "Friends"}
EMPTY = "Your agent is ranked when a game ends."


class Boards:
    """Beside the game, and always in view as in the paper."""

    def __init__(self, app: App, game: str) -> None:
        self.app, self.game, self.feed = app, game, Feed(app)
        self.which = "everyone"
        self._pointed = False

    def turn(self) -> None:
        self.look(next(tab for tab in TABS if tab != self.which))

    def look(self, which: str) -> None:
        self.which = which
        self.app.clerk.write(store.log_look, self.app.player.id, self.game, which)

    def draw(self, ui: Ui, tabs: FRect, area: FRect) -> None:
        if (picked := ui.tabs(tabs, TABS, self.which, focusable=False)) != self.which:
            self.look(picked)
        # The paper counts the times that the pointer came over the tabs.
        if ui.gesture.pointed:
            was, self._pointed = self._pointed, tabs.collidepoint(ui.gesture.pointer)
            if self._pointed and not was:
                self.look(self.which)
        if (board := self.feed.board(Wanted(self.game))) is None:
            return
        places, ranked = (
            Stack(area, gap=0),
            board.friends if self.which == "friends" else board.rows,
        )
        for row in around_you(ranked, int((area.height - 20) // ROW)):
            place = places.row(ROW)
            if row.you:
                ui.canvas.box(place, RAISED, 6)
            _draw_code(ui, place, row)
        unranked = "Playing its league game…" if board.own else EMPTY
        note = board.trouble or unranked * (board.yours is None)
        if self.which == "friends" and not any(row.starred for row in board.rows):
            note = note or "Star your friends’ codes on the study’s Leaderboard page."
        at = area.left, area.bottom - 6
        ui.canvas.text(
            note, at, SMALL._replace(size=13), GOLD if board.trouble else FAINT, widest=area.w
        )


class Leaderboard(Screen):
    """All of the board, where friends can be starred."""

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.accent, self.boards = app.top.accent, Boards(app, game)
        self.boards.look("everyone")

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Leaderboard", "Each agent’s latest league game")
        if (board := self.boards.feed.board(Wanted(self.boards.game))) is None:
            return
        for row, place, key in ui.rows(PAGE, "rows", board.rows, 48):
            hint = "" if row.you else "Choose a friend’s code to star it, or to take the star off."
            if ui.tile(place, key, row.you, hint).chosen and not row.you:
                self._star(row)
            _draw_code(ui, place, row)
        if not board.rows:
            words = "Playing the league games…" if board.waiting else f"Nobody is here yet. {EMPTY}"
            ui.canvas.text(words, PAGE.center, BODY, FAINT, "center")
        ui.hint = board.trouble or ui.hint
        self.footer(ui, "Star")

    def _star(self, row: Row) -> None:
        self.app.clerk.write(store.star, self.app.player.id, row.entry.member, not row.starred)
        self.app.post.hurry()


def _draw_code(ui: Ui, area: FRect, row: Row) -> None:
    """Without the agent's name, which only repeats the code."""
    draw_row(ui, area, replace(row, entry=replace(row.entry, agent="")))
