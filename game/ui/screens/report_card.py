"""The report card of the current player's clone."""

from datetime import datetime

from pygame import FRect

from game.cloning.periods import ALWAYS, Period, clone_period, periods
from game.cloning.report import Report, report
from game.store import games
from game.ui.app import App
from game.ui.jobs import with_database
from game.ui.kit import charts
from game.ui.kit.canvas import Canvas, Stack, columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import BODY, FAINT, HUGE, LABEL, LINE, MUTED, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE
from game.ui.screens.clone_parts import CloneScreen, counted, draw_habits, draw_notice
from game.ui.screens.dialogs import Working

CARDS = FRect(PAGE.topleft, (PAGE.width, 464))
CHOOSER = FRect(PAGE.right - 374, 36, 374, 46)
BUTTONS = FRect(PAGE.left, CARDS.bottom + 16, PAGE.width, 52)


class ReportCard(CloneScreen):
    def __init__(self, app: App, game_name: str) -> None:
        super().__init__(app, game_name)
        self.name = f"{app.player.name}’s clone"
        self.period, self.periods = ALWAYS, [ALWAYS]
        self.reports: dict[Period, Report] = {}
        self._own_moves: int | None = None

    def shown(self) -> None:
        asked = self.app.clerk.ask(games.listings, self.app.player.id, self.game.name)
        self.app.when(asked, self._take_stock)

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Report card", f"{self.app.player.name[:16]}’s clone in {self.game.title}")
        card = self.reports.get(self.period)
        if card is None:
            self.draw_waiting(ui, CARDS, "Putting your clone to the test")
        elif card.needed:
            self._draw_too_little(ui, card)
        else:
            for draw, area in zip(
                (self._draw_likeness, self._draw_habits, self._draw_differences),
                columns(CARDS, 3, 16),
                strict=True,
            ):
                ui.canvas.panel(area)
                draw(ui.canvas, Stack(area.inflate(-48, -40), gap=6), card)
        self._draw_buttons(ui, card)
        self.footer(ui)

    def _take_stock(self, listings: list[games.Listing]) -> None:
        """After a challenge, there are new moves to report on."""
        own_moves = sum(listing.own_moves for listing in listings)
        if own_moves != self._own_moves and self in self.app.screens:
            self._own_moves, self.reports = own_moves, {}
            self.periods = periods((g.started for g in listings if g.own_moves), datetime.now())
            self._show(self.period if self.period in self.periods else ALWAYS)

    def _show(self, period: Period) -> None:
        self.period = period
        if period not in self.reports:
            work = report, self.app.player.id, self.game.name, period
            self.work_out(lambda card: self.reports.update({period: card}), *work)

    def _draw_too_little(self, ui: Ui, card: Report) -> None:
        words = (
            f"It has {counted(card.moves, 'move')} of yours to go on. It learns from the moves"
            " that you make yourself, in Play and Challenge, and never from an agent’s."
        )
        title = f"Your clone needs {counted(card.needed, 'more move')}"
        draw_notice(ui, CARDS, title, words, card.moves / (card.moves + card.needed))
        draw_face(ui.canvas, self.name, (CARDS.centerx, CARDS.top + 110), 96, "unsure")

    def _draw_likeness(self, canvas: Canvas, rows: Stack, card: Report) -> None:
        canvas.text("How often it guesses your move", rows.row(26).midleft, STRONG)
        row = rows.row(76)
        pleased = card.match > card.expert
        at = row.left + 34, row.centery
        draw_face(canvas, self.name, at, 68, "pleased" if pleased else "unsure")
        canvas.text(f"{card.match:.0%}", (row.left + 86, row.centery + 6), HUGE, self.accent)
        unseen = "in games that it had not seen" if card.whole_games else "which it had not seen"
        words = (
            f"Tested on your last {card.tested:,} moves, {unseen}."
            f" The built-in expert would have played {card.expert:.0%} of them."
        )
        canvas.paragraph(words, rows.row(72), SMALL)
        plot = charts.caption(canvas, rows.row(160), "By moves learned from")
        self._draw_curve(canvas, plot, card)
        canvas.paragraph(_outlook(card), rows.rest.move(0, 6), SMALL, TEXT)

    def _draw_curve(self, canvas: Canvas, area: FRect, card: Report) -> None:
        """Each step is a doubling. The last, hollow, is the forecast."""
        points = [*card.curve, (2 * card.moves, card.match + card.gain)]
        low, high = (pick(share for _, share in points) for pick in (min, max))
        floor, places = area.bottom - 18, []
        canvas.box(FRect(area.left, floor, area.width, 1), LINE, 0)
        for (moves, share), slot in zip(points, columns(area, len(points), 0), strict=True):
            rise = (share - low) / max(high - low, 0.08)
            places.append((slot.centerx, floor - 16 - rise * (area.height - 60)))
            canvas.text(charts.short(moves), (slot.centerx, floor + 11), LABEL, FAINT, "center")
            canvas.text(f"{share:.0%}", (slot.centerx, places[-1][1] - 16), LABEL, MUTED, "center")
        canvas.line(places[-2:], LINE)
        canvas.line(places[:-1], self.accent)
        for place in places:
            canvas.circle(place, 5, self.accent, ring=2 if place is places[-1] else 0)

    def _draw_habits(self, canvas: Canvas, rows: Stack, card: Report) -> None:
        _title(canvas, rows, "Your habits", "Beside the expert, in the same positions")
        draw_habits(canvas, rows.rest, card.habits, self.accent, "You play just as it does.")

    def _draw_differences(self, canvas: Canvas, rows: Stack, card: Report) -> None:
        beside = f"Beside {counted(card.others, 'other player')} on this computer"
        _title(canvas, rows, "What sets you apart", beside if card.others else "")
        otherwise = "Nothing stands out yet."
        if not card.others:
            otherwise = (
                "Nobody else has played this game here yet. Add a friend under Players,"
                " and see how the two of you differ."
            )
        draw_habits(canvas, rows.rest, card.differences, self.accent, otherwise)

    def _draw_buttons(self, ui: Ui, card: Report | None) -> None:
        tally, button, _ = columns(BUTTONS, 3, 16)
        titles = {period: period.title for period in self.periods}
        hint = "Clone yourself as you played at another time, and see how far you have come."
        if (period := ui.choice(CHOOSER, "Learn from", titles, self.period, hint)) != self.period:
            self._show(period)
        if card:
            words = f"{counted(card.moves, 'move')} in {counted(card.games, 'game')}"
            ui.canvas.text(words, tally.center, BODY, MUTED, "center")
        if ui.button(button, "Challenge it", self.accent, enabled=bool(card and not card.needed)):
            app = self.app
            job = app.job(with_database, clone_period, app.player, self.game.name, self.period)
            app.open(Working(app, "Learning your style", job, self.challenge))


def _title(canvas: Canvas, rows: Stack, title: str, subtitle: str) -> None:
    canvas.text(title, rows.row(26).midleft, STRONG)
    if subtitle:
        canvas.text(subtitle, rows.row(30).topleft, SMALL, MUTED, "topleft")


def _outlook(card: Report) -> str:
    if points := round(100 * card.gain):
        return f"Another {card.moves:,} moves should add about {counted(points, 'point')}."
    return "More play would add little now, but it keeps your clone up to date."
