"""The home screen: a card for each game, playing itself."""

from pkgutil import resolve_name

from pygame import FRect

from game.catalog import GAMES
from game.ui.app import App
from game.ui.demo import Demo
from game.ui.kit.canvas import columns
from game.ui.kit.faces import draw_face
from game.ui.kit.theme import (
    BODY,
    BRAND,
    GROUND,
    HEADING,
    HUGE,
    MUTED,
    PANEL,
    RAISED,
    SMALL,
    STRONG,
    ease,
    mix,
)
from game.ui.kit.widgets import Ui
from game.ui.league.parts import draw_badge
from game.ui.screen import Screen
from game.ui.screens.dialogs import Question
from game.ui.screens.lobby import Lobby
from game.ui.screens.profiles import Profiles
from game.ui.stage.first_lesson import start_first_lesson
from game.ui.window import MASCOT

# Each is imported when it is first opened.
MENU = {
    "Agents": "game.ui.screens.roster:Roster",
    "League": "game.ui.league.screen:League",
    "Lab": "game.ui.screens.lab:Lab",
    "Studies": "game.ui.study.shelf:Studies",
    "Statistics": "game.ui.screens.statistics:Statistics",
    "Replays": "game.ui.screens.replays:Replays",
    "Settings": "game.ui.screens.settings:SettingsScreen",
}
LESSON = "First lesson"
ASLEEP_AFTER = 45.0  # seconds without input, after which the cards stand still


class Home(Screen):
    place = "Home"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._demos = {game: Demo(game, app.settings) for game in GAMES}
        self.focus.key = GAMES[0]

    def update(self, seconds: float) -> None:
        app = self.app
        still = app.settings.reduced_motion or app.time - app.desk.last_used > ASLEEP_AFTER
        self.resting_rate = Screen.resting_rate if still else 30
        for game, demo in self._demos.items():
            if not still or (game == self.focus.key and app.time - app.desk.last_used < 3):
                demo.update(seconds, app.warmth.ready(game))

    def draw(self, ui: Ui) -> None:
        canvas, app = ui.canvas, self.app
        draw_face(canvas, MASCOT, (96, 66), 64, "pleased" if ui.time % 7 > 6 else "calm")
        canvas.text("UNDERSTUDY", (142, 62), HUGE._replace(size=44))
        canvas.text("The arcade where anyone can teach an AI", (144, 96), BODY, MUTED)
        for game, card in zip(
            GAMES, columns(FRect(64, 136, 1152, 420), len(GAMES), 24), strict=True
        ):
            self._draw_card(ui, game, card)
        labels = [*MENU, "Quit"]
        places = [FRect(64, 584, 168, 52), *columns(FRect(244, 584, 972, 52), len(labels))]
        for label, place in zip([LESSON, *labels], places, strict=True):
            offered = label == LESSON and not app.settings.had_lesson
            if ui.button(place, label, BRAND if offered else None):
                self.choose(label)
            if label == "League":
                draw_badge(ui, (place.right - 6, place.top + 4), app.post.unread)
        self._draw_profile(ui)
        if not app.settings.had_lesson:
            ui.hint = "New here? The first lesson shows you how to teach an agent, in two minutes."
        self.footer(ui, back="Quit")

    def back(self) -> None:
        words = "Everything is saved."
        if trouble := self.app.clerk.trouble:
            words = f"Your latest play is not saved yet ({trouble}), and may be lost."
        self.app.open(Question(self.app, "Leave Understudy?", words, {"Quit": self.app.quit}))

    def choose(self, label: str) -> None:
        if label == LESSON:
            start_first_lesson(self.app)
        elif label in MENU:
            self.app.open(resolve_name(MENU[label])(self.app))
        elif self.app.clerk.trouble:
            self.back()
        else:
            self.app.quit()

    def _draw_card(self, ui: Ui, game: str, card: FRect) -> None:
        canvas, demo = ui.canvas, self._demos[game]
        touch, accent = ui.target(card, game), demo.front.accent
        if not self.app.settings.reduced_motion:
            card = card.move(0, -6 * ease(touch.light))
        canvas.box(card, mix(PANEL, RAISED, touch.light), 20)
        canvas.outline(card, mix(PANEL, accent, 0.15 + 0.85 * touch.light), 20)
        window = FRect(card.left + 14, card.top + 14, card.width - 28, 312)
        canvas.box(window, GROUND, 12)
        demo.draw(canvas, window.inflate(-16, -16), ui.seconds, self.app.warmth.ready(game))
        left, room = card.left + 24, card.width - 48
        title = HEADING._replace(size=27)
        canvas.text(demo.game.title, (left, card.bottom - 60), title, accent, widest=room)
        canvas.text(demo.game.tagline, (left, card.bottom - 30), BODY, MUTED, widest=room)
        if touch.chosen:
            self.app.open(Lobby(self.app, game))

    def _draw_profile(self, ui: Ui) -> None:
        chip, name = FRect(976, 40, 240, 56), self.app.player.name
        if ui.tile(chip, "profile", radius=28).chosen:
            self.app.open(Profiles(self.app))
        draw_face(ui.canvas, name, (chip.left + 32, chip.centery - 1), 36)
        ui.canvas.text(name, (chip.left + 60, chip.top + 19), STRONG, widest=160)
        ui.canvas.text("Change player", (chip.left + 60, chip.top + 39), SMALL, MUTED)
