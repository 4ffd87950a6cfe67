"""Beside a lobby's options: a picture of the game, and who is about to play it."""

from collections.abc import Mapping
from copy import deepcopy

from pygame import FRect

from game.cast import Opening, deal
from game.making import play_needed
from game.match import Match
from game.modes import Lineup
from game.ui.app import App
from game.ui.demo import Demo
from game.ui.front import Effects, Scene, View
from game.ui.kit.canvas import Stack
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import GOLD, GROUND, MUTED, NAME, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.world import Best, World

SIDE = FRect(796, 108, 420, 532)
PICTURE = FRect(SIDE.left + 14, SIDE.top + 14, SIDE.width - 28, 330)
UNDER = FRect(SIDE.left + 24, PICTURE.bottom + 12, SIDE.width - 48, 0)
BESTS = 3


class Side:
    def __init__(self, app: App, game: str) -> None:
        self.app, self.demo = app, Demo(game, app.settings)
        self._previewed: Lineup | None = None
        self._preview: tuple[View, Match] | None = None
        self._opening: Opening | None = None
        self._dealing = False

    @property
    def world(self) -> World:
        """A game under the chosen rules, once one has been made."""
        return self._opening.world if self._opening else self.demo.world

    def preview(self, lineup: Lineup, pictured: bool) -> None:
        """Make this lineup's game. If it is `pictured`, its opening replaces the demo."""

        def show(opening: Opening | None) -> None:
            view, self._dealing = self.demo.front.view(Effects(self.app.settings)), False
            self._opening = opening
            self._preview = (view, Match(opening.world, [])) if opening and pictured else None

        if lineup != self._previewed and not self._dealing:
            self._previewed = deepcopy(lineup)
            self._dealing, dealt = True, self.app.thinker.submit(deal, self._previewed)
            self.app.when(dealt, show, lambda error: show(None))  # Start will say why

    def update(self, seconds: float) -> bool:
        """Whether the picture moves."""
        app = self.app
        still = self._preview or app.settings.reduced_motion or app.time - app.desk.last_used > 20
        if not still:
            self.demo.update(seconds, app.warmth.ready(self.demo.game.name))
        return not still

    def draw_picture(self, ui: Ui) -> None:
        canvas, game, window = ui.canvas, self.demo.game, PICTURE.inflate(-16, -16)
        canvas.panel(SIDE, radius=20)
        canvas.box(PICTURE, GROUND, 12)
        if self._preview:
            view, match = self._preview
            with canvas.clipped(window):
                view.draw(canvas, window, Scene(match, 0, ui.seconds, bare=True))
        else:
            self.demo.draw(canvas, window, ui.seconds, self.app.warmth.ready(game.name))

    def draw_agent(self, ui: Ui, name: str, words: str) -> Stack:
        """Who is about to play. Returns the rows that are left."""
        rows = Stack(UNDER, gap=0)
        row = rows.row(102)
        draw_face(ui.canvas, name, (row.left + 34, row.top + 42), 68)
        ui.canvas.text(name, (row.left + 86, row.top + 18), NAME, widest=row.width - 86)
        with ui.canvas.clipped(row):
            ui.canvas.paragraph(words, FRect(row.left + 86, row.top + 36, row.w - 86, 0), SMALL)
        return rows

    def draw_player(self, ui: Ui, bests: Mapping[str, Best], own_moves: int) -> None:
        canvas, game, rows = ui.canvas, self.demo.game, Stack(UNDER, gap=0)
        if game.challenge_seats:
            _draw_clone(ui, rows, own_moves, play_needed(game, own_moves))
        canvas.text("Your bests" if bests else "", rows.row(30).midleft, STRONG)
        for best in list(bests.values())[-BESTS:]:
            row = rows.row(22)
            used = canvas.text(best.text, row.midright, SMALL, GOLD, "midright")
            canvas.text(best.event, row.midleft, SMALL, TEXT, widest=row.width - used - 12)


def _draw_clone(ui: Ui, rows: Stack, own_moves: int, needed: int) -> None:
    row = rows.row(30)
    ui.canvas.text("Your clone", row.midleft, STRONG)
    if needed:
        ui.progress(
            FRect(row.right - 200, row.centery - 3, 200, 6), own_moves / (own_moves + needed)
        )
        words = f"Make {needed:,} more moves, and it can take you on."
    else:
        ui.canvas.text("Ready, under Challenge", row.midright, SMALL, GOLD, "midright")
        words = f"It has {own_moves:,} of your moves to learn from."
    ui.canvas.text(words, rows.row(22).midleft, SMALL, MUTED)
    rows.row(10)
