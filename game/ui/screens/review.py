"""The moves of a game where the expert most disagreed, each beside what it would have done."""

from pygame import FRect

from game import catalog
from game.cloning.review import Moment, Review, review_logged
from game.playback import Playback
from game.store.games import Listing
from game.ui.app import App
from game.ui.front import Effects, Scene, front_of
from game.ui.jobs import with_database
from game.ui.kit.canvas import Stack
from game.ui.kit.theme import BAD, GOOD, HEADING, LABEL, LINE, MUTED, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE, Screen
from game.ui.screens.clone_parts import counted, draw_notice
from game.ui.screens.dialogs import Working, when_warm

LIST, BOARD = FRect(PAGE.left, PAGE.top, 264, 540), FRect(344, 150, 912, 500)
SIDES = {False: "You played", True: "The expert’s move"}
# Seconds into a showing: the move is made, held just short of landing, and then seen to land.
MADE, LANDS, ENDS = 0.5, 1.9, 3.0


def open_review(app: App, listing: Listing) -> None:
    def show(review: Review) -> None:
        app.open(ReviewScreen(app, listing, review))

    def work() -> None:
        job = app.job(with_database, review_logged, listing)
        app.open(Working(app, "The expert is going over your game", job, show))

    when_warm(app, listing.game, work)


class ReviewScreen(Screen):
    def __init__(self, app: App, listing: Listing, review: Review) -> None:
        super().__init__(app)
        self.game, self.front = catalog.game(listing.game), front_of(listing.game)
        self.title, self.review, self.accent = listing.title, review, self.front.accent
        self.effects = Effects(app.settings)
        if review.moments:
            self.resting_rate = 30
            self._show(review.moments[0], experts=False)

    def update(self, seconds: float) -> None:
        if not self.review.moments:
            return
        self._age += seconds
        if self._age > ENDS and not self.app.settings.reduced_motion:
            self._show(self.moment, not self.experts)
        move, playback = self.playback.record.choices[0], self.playback
        if self._age < LANDS:
            self._now = move.shown + (move.landed - move.shown) * min(self._age / MADE, 0.999)
        else:
            self._now = playback.length + self._age - LANDS
            playback.advance(playback.length)

    def draw(self, ui: Ui) -> None:
        review = self.review
        agreed = f"the expert agreed with {review.agreed:,} of your {counted(review.moves, 'move')}"
        self.heading(ui, "Review", f"{self.title}: {agreed}" if review.moves else self.title)
        if not review.moments:
            words = "The expert found nothing that it would have done better."
            words = words if review.moves else "You made no moves of your own in this game."
            draw_notice(ui, PAGE, "Nothing to go over", words)
            if ui.button(FRect(520, 440, 240, 52), "Done", self.accent):
                self.back()
            self.footer(ui)
            return
        self._draw_list(ui, Stack(LIST, gap=6))
        self._draw_board(ui)
        self.footer(ui, accept="Yours or the expert’s")

    def _show(self, moment: Moment, experts: bool) -> None:
        self.moment, self.experts, self._age = moment, experts, 0.0
        clip = (moment.experts if experts else moment.yours).clip
        self.playback, self._view = Playback(self.game, clip), self.front.view(self.effects)
        self.playback.listeners.append(lambda e: self._view.observe(e, self.playback.world))
        self._now = clip.choices[0].shown

    def _draw_list(self, ui: Ui, rows: Stack) -> None:
        canvas, moments = ui.canvas, self.review.moments
        canvas.text("WHERE IT MOST DISAGREED", rows.row(24).midleft, LABEL, MUTED)
        for moment in moments:
            row, current = rows.row(48), moment is self.moment
            touch = ui.tile(row, moment.number, selected=current)
            canvas.text(f"Move {moment.number:,}", (row.left + 16, row.centery), STRONG)
            bar = FRect(row.right - 112, row.centery - 3, 96, 6)
            canvas.box(bar, LINE, 3)
            bar.width *= max(moment.regret / moments[0].regret, 0.06)
            canvas.box(bar, self.accent, 3)
            if touch.chosen or (touch.focused and not current):
                self._show(moment, current and not self.experts)
        rows.row(6)
        for experts in SIDES:
            self._draw_side(ui, rows.row(106), experts)

    def _draw_side(self, ui: Ui, area: FRect, experts: bool) -> None:
        canvas, showing = ui.canvas, experts == self.experts
        canvas.panel(area, radius=12)
        if showing:
            canvas.outline(area, GOOD if experts else BAD, 12)
        at = area.left + 16, area.top + 22
        canvas.text(SIDES[experts], at, STRONG, TEXT if showing else MUTED)
        words = self.moment.explanation(experts)
        canvas.paragraph(words, FRect(area.left + 16, area.top + 38, area.width - 32, 0), SMALL)
        if ui.target(area, SIDES[experts], focusable=False).chosen:
            self._show(self.moment, experts)

    def _draw_board(self, ui: Ui) -> None:
        colour = GOOD if self.experts else BAD
        ui.canvas.text(SIDES[self.experts], (BOARD.centerx, 126), HEADING, colour, "center")
        ended = self._age - LANDS if self.playback.world.over else None
        names = ["Rival"] * self.playback.world.seats
        names[self.playback.record.choices[0].seat] = "You"
        scene = Scene(self.playback, self._now, ui.seconds, names=names, overlay=True)
        scene.since_end = ended
        self._view.draw(ui.canvas, BOARD, scene)
        self.effects.particles.draw(ui.canvas, ui.seconds)
