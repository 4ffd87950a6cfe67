"""A tournament's ratings, and the way to its final."""

from pygame import FRect

from game import catalog
from game.league.tournament import Entrant, Tournament, hold
from game.ui.app import App
from game.ui.front import front_of
from game.ui.jobs import with_database
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import (
    BODY,
    FAINT,
    GOLD,
    LABEL,
    MUTED,
    NAME,
    SMALL,
    STRONG,
    TEXT,
    TITLE,
)
from game.ui.kit.widgets import Ui
from game.ui.league.projector import Projector
from game.ui.screen import Screen
from game.ui.screens.dialogs import Working, when_warm

TABLE, SIDE = FRect(64, 136, 744, 500), FRect(840, 108, 376, 532)
COLUMNS = {"WON": 470, "DREW": 540, "LOST": 610, "RATING": 726}


def hold_tournament(app: App, game: str) -> None:
    job = app.job(with_database, hold, app.player.id, game)
    app.open(Working(app, "Playing the tournament", job, lambda held: app.open(Ratings(app, held))))


class Ratings(Screen):
    """It leaves the final's result out, so as not to spoil it."""

    def __init__(self, app: App, held: Tournament) -> None:
        super().__init__(app)
        self.held, self.accent = held, front_of(held.game).accent
        self._table = list(enumerate(held.table, 1))
        self.focus.key = "Play the final"

    def draw(self, ui: Ui) -> None:
        held, text = self.held, ui.canvas.text
        self.heading(ui, "Tournament", catalog.game(held.game).title)
        for label, x in COLUMNS.items():
            text(label, (TABLE.left + x, 120), LABEL, FAINT, "midright")
        for (rank, entrant), row, key in ui.rows(TABLE, "table", self._table, 44):
            ui.tile(row, key, rank <= 2, "A lead of 400 in rating means winning ten games to one.")
            self._draw_row(ui, row, rank, entrant)
        ui.canvas.panel(SIDE, radius=20)
        text("The final", (SIDE.centerx, SIDE.top + 44), TITLE, anchor="center")
        text("against", (SIDE.centerx, SIDE.top + 256), BODY, FAINT, "center")
        for number, top in zip(held.finalists, (120, 320), strict=True):
            entrant, y = held.entrants[number], SIDE.top + top
            draw_face(ui.canvas, entrant.player, (SIDE.centerx, y), 76)
            text(entrant.player, (SIDE.centerx, y + 60), NAME, TEXT, "center", 330)
            text(entrant.agent, (SIDE.centerx, y + 86), BODY, MUTED, "center", 330)
        button = FRect(SIDE.left + 24, SIDE.bottom - 76, SIDE.width - 48, 52)
        hint = "Made for a projector: F11 fills the screen."
        if ui.button(button, "Play the final", ui.accent, hint=hint):
            when_warm(self.app, held.game, lambda: self.app.open(Projector(self.app, held)))
        self.footer(ui)

    def _draw_row(self, ui: Ui, row: FRect, rank: int, entrant: Entrant) -> None:
        text, y = ui.canvas.text, row.centery
        text(str(rank), (row.left + 54, y), STRONG, GOLD if rank <= 2 else MUTED, "midright")
        draw_face(ui.canvas, entrant.player, (row.left + 86, y), 34)
        width = text(entrant.player, (row.left + 114, y), STRONG, widest=200)
        text(entrant.agent, (row.left + 124 + width, y + 1), SMALL, MUTED, widest=300 - width)
        figures = entrant.wins, entrant.draws, entrant.losses, entrant.rating
        for (label, x), figure in zip(COLUMNS.items(), figures, strict=True):
            style, ink = (STRONG, TEXT) if label == "RATING" else (BODY, MUTED)
            text(str(figure), (row.left + x, y), style, ink, "midright")
