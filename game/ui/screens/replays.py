"""The list of a player's logged games."""

import msgspec
from pygame import FRect

from game import catalog
from game.modes import MODES, Lineup
from game.store import games
from game.store.games import Listing
from game.ui.app import App
from game.ui.front import front_of
from game.ui.kit.theme import BAD, BODY, FAINT, GOOD, MUTED, SMALL, STRONG, TEXT, Colour
from game.ui.kit.widgets import Ui
from game.ui.kit.wording import date_text, minutes
from game.ui.screen import PAGE, Screen
from game.ui.screens.dialogs import Question
from game.ui.screens.replay import open_replay
from game.ui.screens.review import open_review
from game.ui.stage.stage import start


class Replays(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.game = app.latest_game
        self.listings: dict[str, list[Listing]] = {}

    def shown(self) -> None:
        for game in catalog.GAMES:
            asked = self.app.clerk.ask(games.listings, self.app.player.id, game)
            self.app.when(asked, lambda found, game=game: self.listings.update({game: found}))  # type: ignore[misc]

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Replays", f"Every game that {self.app.player.name} has played or taught")
        self.game = self.game_tabs(ui, self.game)
        self.accent = front_of(self.game).accent
        area = FRect(PAGE.left, PAGE.top + 64, PAGE.width, PAGE.height - 64)
        for listing, row, key in ui.rows(area, self.game, self.listings.get(self.game, []), 47):
            if ui.tile(row, key).chosen:
                self._choose(listing)
            self._draw_row(ui, row, listing)
        if self.listings.get(self.game) == []:
            words = "No games yet. Play one, or drop a play log on this window."
            ui.canvas.text(words, area.center, BODY, FAINT, "center")
        self.footer(ui, accept="Open")

    def _draw_row(self, ui: Ui, row: FRect, listing: Listing) -> None:
        text, y = ui.canvas.text, row.centery
        text(listing.title, (row.left + 18, y), STRONG, widest=290)
        mode = MODES[listing.mode].title if listing.mode in MODES else "Imported"
        text(mode, (row.left + 324, y), BODY, MUTED)
        text(f"{listing.moves:,} moves", (row.left + 590, y), BODY, MUTED, "midright")
        text(minutes(listing.seconds), (row.left + 690, y), BODY, MUTED, "midright")
        words, colour = _outcome(listing)
        text(words, (row.left + 750, y), BODY, colour)
        text(date_text(listing.started), (row.right - 18, y), SMALL, MUTED, "midright")

    def _choose(self, listing: Listing) -> None:
        app = self.app
        answers = {"Watch": lambda: open_replay(app, listing)}
        if listing.resumable and listing.lineup:
            lineup = msgspec.json.decode(listing.lineup, type=Lineup)
            answers["Resume"] = lambda: start(app, lineup, listing)
        if listing.own_moves:
            answers["Review"] = lambda: open_review(app, listing)
        if len(answers) == 1:
            open_replay(app, listing)
        else:
            words = "A review shows the few moves where the expert most disagreed with you."
            words = words if listing.own_moves else "You can go on from where it stopped."
            app.open(Question(app, listing.title, words, answers))


def _outcome(listing: Listing) -> tuple[str, Colour]:
    if not listing.finished:
        return "Unfinished", FAINT
    if listing.lineup and not msgspec.json.decode(listing.lineup, type=Lineup).rivals:
        return f"Scored {listing.score or 0:,.0f}", TEXT
    return {True: ("Won", GOOD), False: ("Lost", BAD), None: ("", TEXT)}[listing.won]
