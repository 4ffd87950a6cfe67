"""The roster: every agent on this computer, and what can be done with each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pygame import FRect

from game import catalog, roster
from game.agent import Entry, about, bot_entries, title
from game.store import agents
from game.store.database import Database
from game.store.statistics import Rivalry, rivalries
from game.ui.app import App
from game.ui.front import front_of
from game.ui.kit import charts
from game.ui.kit.canvas import Stack, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import FAINT, GOLD, GOOD, LABEL, MUTED, SMALL, STRONG
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE, Screen
from game.ui.screens.agent_actions import Action, actions_for, practice_of
from game.ui.screens.groups import Groups
from game.ui.screens.report_card import ReportCard
from game.ui.screens.standing import draw_standing
from game.ui.stage.teach_panel import draw_opinions
from learners import methods
from learners.learner import Opinion

LIST = FRect(PAGE.left, PAGE.top + 64, 460, PAGE.height - 64)
DETAILS = FRect(556, PAGE.top + 64, 660, PAGE.height - 64)


class Listed(NamedTuple):
    game: str
    entries: list[Entry]
    best_teacher: int | None
    games: list[str]
    """All that there are agents for, Gymnasium tasks included."""
    rivalries: list[Rivalry]


def listed(db: Database, player_id: int, game: str) -> Listed:
    everyone = agents.roster(db)
    entries = [entry for entry in everyone if entry.game == game]
    games = sorted(filter(catalog.available, {entry.game for entry in everyone} | {game}))
    bots = bot_entries(catalog.game(game))
    met = rivalries(db, player_id, game)
    return Listed(game, entries + bots, roster.best_teacher(db, entries), games, met)


class Roster(Screen):
    def __init__(self, app: App, game: str = "", chosen: int | None = None) -> None:
        super().__init__(app)
        self.game, self.chosen = game or app.latest_game, chosen
        self.entries: list[Entry] = []
        self.best_teacher: int | None = None
        self.games: list[str] = []
        self.rivalries: list[Rivalry] = []
        self._opinions: dict[int, list[Opinion]] = {}
        self._stepping = False

    def shown(self) -> None:
        def show(found: Listed) -> None:
            if found.game == self.game:
                _, self.entries, self.best_teacher, self.games, self.rivalries = found
                self._opinions.clear()

        self.accent = front_of(self.game).accent
        self.app.when(self.app.clerk.ask(listed, self.app.player.id, self.game), show)

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Agents", "They save themselves as they learn")
        if (game := self.game_tabs(ui, self.game, 740, self.games)) != self.game:
            self.game, self.entries = game, []
            self.shown()
        if catalog.game(self.game).challenge_seats:
            self._draw_cloning(ui)
        if self.entries:
            entry = next((e for e in self.entries if e.id == self.chosen), self.entries[0])
            self._draw_list(ui, entry)
            self._draw_details(ui, entry)
        self.footer(ui)

    def _draw_cloning(self, ui: Ui) -> None:
        report, groups = columns(FRect(820, PAGE.top, 396, 48), 2)
        if ui.button(report, "Your clone’s report", hint="How well your clone knows you."):
            self.app.open(ReportCard(self.app, self.game))
        if ui.button(groups, "Clone a group", hint="Opponents made from bands or styles of play."):
            self.app.open(Groups(self.app, self.game))

    def _draw_list(self, ui: Ui, chosen: Entry) -> None:
        # The keys choose as they go. A mouse on its way to the buttons does not.
        stepped, self._stepping = self._stepping, ui.gesture.command in ("up", "down")
        for entry, row, key in ui.rows(LIST, self.game, self.entries, 62):
            touch, name = ui.tile(row, key, selected=entry is chosen), title(entry)
            if touch.chosen or (touch.focused and stepped):
                self.chosen = entry.id
            if touch.chosen and not touch.clicked:
                self.focus.key = actions_for(self, entry)[0].label
            draw_face(ui.canvas, name, (row.left + 40, row.centery), 42)
            best = entry.id == self.best_teacher
            tag = "Best teacher" if best else {"bot": "Built in"}.get(entry.kind, entry.kind)
            at = row.right - 16, row.top + 21
            used = ui.canvas.text(tag.upper(), at, LABEL, GOLD if best else MUTED, "midright")
            ui.canvas.text(name, (row.left + 74, row.top + 21), STRONG, widest=360 - used)
            ui.canvas.text(about(entry), (row.left + 74, row.top + 43), SMALL, MUTED, widest=372)

    def _draw_details(self, ui: Ui, entry: Entry) -> None:
        ui.canvas.panel(DETAILS)
        rows, name = Stack(DETAILS.inflate(-48, -40)), title(entry)
        row, words = rows.row(84), about(entry)
        if entry.method and entry.kind == "taught":
            words += f" How it learns: {methods.method(entry.method).title}."
        if entry.id == self.best_teacher:
            words += " It has got around most evenly, which makes it the best teacher."
        draw_face(ui.canvas, name, (row.left + 38, row.top + 38), 76, "pleased")
        ui.canvas.text(name, (row.left + 96, row.top + 14), STRONG._replace(size=24), widest=516)
        ui.canvas.paragraph(words, FRect(row.left + 96, row.top + 34, 516, 0), SMALL)
        (self._draw_bot if entry.kind == "bot" else self._draw_mind)(ui, rows.row(176), entry)
        if job := practice_of(self.app, entry):
            self.resting_rate = 10
            ui.progress(FRect(row.left, rows.rest.top - 6, row.width, 6), job.progress)
        rows.row(0)
        actions = actions_for(self, entry)
        for first in range(0, len(actions), 4):
            for action, place in zip(actions[first:], columns(rows.row(46), 4, 8), strict=False):
                self._draw_action(ui, place, action, main=action is actions[0])

    def _draw_action(self, ui: Ui, place: FRect, action: Action, main: bool) -> None:
        if ui.button(place, action.label, ui.accent if main else None, hint=action.hint):
            action.run()

    def _draw_mind(self, ui: Ui, area: FRect, entry: Entry) -> None:
        if entry.id not in self._opinions:
            self._opinions[entry.id] = []
            asked = self.app.clerk.ask(roster.opinions, entry)
            self.app.when(asked, lambda found: self._opinions.update({entry.id: found}))
        if len(entry.origin.curve) > 1:
            area.width -= 220
            unit, curve = catalog.game(entry.game).score_unit, entry.origin.curve
            chart = FRect(area.right + 24, area.top, 196, area.height - 8)
            plot = charts.caption(ui.canvas, chart, f"{unit} in tests", charts.short(curve[-1][1]))
            charts.lines(ui.canvas, plot, [charts.Series(curve, GOOD)], log=True)
        draw_opinions(ui, area, self._opinions[entry.id], "Watch it to see how it plays.")

    def _draw_bot(self, ui: Ui, area: FRect, entry: Entry) -> None:
        if catalog.game(entry.game).challenge_seats:
            draw_standing(ui, Stack(area), entry, self.rivalries)
        if all(each.kind == "bot" for each in self.entries):
            words = "The agents that you teach will be listed too, and so will your clone."
            ui.canvas.text(words, (area.left, DETAILS.bottom - 30), SMALL, FAINT)

    def change(self, errand: Callable[..., Any], *arguments: Any) -> None:
        """Change the roster and list it again, with any agent that the errand made chosen."""

        def changed(made: Entry | None) -> None:
            self.chosen = made.id if made else self.chosen
            self.shown()

        self.app.when(self.app.clerk.ask(errand, *arguments), changed)
