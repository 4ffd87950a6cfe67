"""How a player is getting on: totals, scores over time, and their record against each rival."""

from collections.abc import Callable

import numpy as np
from pygame import FRect

from game.agent import screen_name
from game.store.statistics import Figures, Played, Rivalry, Totals, figures
from game.ui.app import App
from game.ui.front import front_of
from game.ui.kit import charts
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BAD, BODY, FAINT, GOOD, HEADING, LABEL, MUTED, SMALL, STRONG
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE, Screen
from game.ui.screens.standing import record_text

PROGRESS, RIVALS = FRect(64, 268, 680, 380), FRect(760, 268, 456, 380)
BARS, POINTS = 20, 60  # past so many points, each is the mean of several games
MEASURES: dict[str, Callable[[list[Played]], list[float]]] = {
    "Score": lambda games: [game.score for game in games],
    "Time to win": lambda games: [game.seconds for game in games if game.won],
    "Time lasted": lambda games: [game.seconds for game in games if not game.won],
    "Moves": lambda games: [game.moves for game in games],
}


class Statistics(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.game, self.title, self.measure = app.latest_game, "", "Score"
        self.figures: dict[str, Figures] = {}

    def shown(self) -> None:
        game, self.accent = self.game, front_of(self.game).accent
        asked = self.app.clerk.ask(figures, self.app.player.id, game)
        self.app.when(asked, lambda found: self.figures.update({game: found}))

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Statistics", f"for {self.app.player.name}")
        if (game := self.game_tabs(ui, self.game)) != self.game:
            self.game = game
            self.shown()
        if found := self.figures.get(self.game):
            _draw_totals(ui, FRect(PAGE.left, PAGE.top + 64, PAGE.width, 80), found.totals)
            self._draw_progress(ui, found.played)
            _draw_rivals(ui, found.rivalries)
        self.footer(ui)

    def _draw_progress(self, ui: Ui, played: dict[str, list[Played]]) -> None:
        ui.canvas.panel(PROGRESS)
        rows = Stack(PROGRESS.inflate(-40, -36), gap=8)
        if not played:
            words = "Finish a few games, and your progress shows here."
            ui.canvas.text(words, PROGRESS.center, BODY, FAINT, "center")
            return
        title = self.title if self.title in played else next(iter(played))
        titles = {title: title for title in played}
        self.title = ui.choice(rows.row(40), "Progress at", titles, title)
        measures = {name: name for name, of in MEASURES.items() if of(played[self.title])}
        measure = self.measure if self.measure in measures else "Score"
        self.measure = ui.choice(rows.row(40), "Measured in", measures, measure)
        values = MEASURES[self.measure](played[self.title])
        spread = f"lowest {charts.short(min(values))}, highest {charts.short(max(values))}"
        unit = ", in seconds" * self.measure.startswith("Time")
        plot = charts.caption(ui.canvas, rows.rest, f"Game by game{unit}", spread)
        if len(values) <= BARS:
            charts.bars(ui.canvas, plot, values, ui.accent, BARS)
            return
        runs = np.array_split(np.array(values), min(len(values), POINTS))
        ends = np.cumsum([len(run) for run in runs])
        points = [(end, float(run.mean())) for end, run in zip(ends, runs, strict=True)]
        charts.lines(ui.canvas, plot, [charts.Series(points, ui.accent)])


def _draw_totals(ui: Ui, area: FRect, totals: Totals) -> None:
    hours, minutes = divmod(round(totals.seconds / 60), 60)
    shown = {
        "Games": f"{totals.games:,}",
        "Time": f"{hours:,} h {minutes} min" if hours else f"{minutes} min",
        "Your moves": f"{totals.own_moves:,}",
        "Reward presses": f"{totals.presses:,}",
    }
    for (label, figure), cell in zip(shown.items(), columns(area, len(shown), 16), strict=True):
        ui.canvas.panel(cell)
        ui.canvas.text(label.upper(), (cell.left + 20, cell.top + 24), LABEL, MUTED)
        ui.canvas.text(figure, (cell.left + 20, cell.top + 54), HEADING._replace(size=26))


def _draw_rivals(ui: Ui, rivalries: list[Rivalry]) -> None:
    ui.canvas.panel(RIVALS)
    area = charts.caption(ui.canvas, RIVALS.inflate(-40, -36), "Rounds against each rival")
    if not rivalries:
        words = "Choose Challenge to meet your first rival."
        ui.canvas.text(words, RIVALS.center, BODY, FAINT, "center")
    for rival, row, key in ui.rows(area, "rivals", rivalries, 58):
        ui.tile(row, key)
        name = screen_name(rival.name) if rival.name else "Guests"
        draw_face(ui.canvas, name, (row.left + 30, row.centery), 38)
        words = record_text(rival)
        used = ui.canvas.text(words, (row.right - 14, row.top + 20), SMALL, MUTED, "midright")
        ui.canvas.text(name, (row.left + 60, row.top + 20), STRONG, widest=row.width - 84 - used)
        bar = FRect(row.left + 60, row.top + 38, row.width - 74, 6)
        step = bar.width / max(rival.wins + rival.draws + rival.losses, 1)
        for count, colour in ((rival.wins, GOOD), (rival.draws, FAINT), (rival.losses, BAD)):
            ui.canvas.box(FRect(bar.topleft, (count * step, bar.height)), colour, 3)
            bar.left += count * step
