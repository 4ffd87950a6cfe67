"""A tournament's ratings, and its final on a projector."""

import random

from pygame import FRect

from game import catalog
from game.league.tournament import FINAL_WINS, Entrant, Tournament, hold
from game.playback import Playback
from game.ui.app import App
from game.ui.front import Effects, Scene, View, front_of
from game.ui.jobs import with_database
from game.ui.kit.faces import Mood, colour_of, draw_face
from game.ui.kit.inputs import MENU
from game.ui.kit.theme import (
    BODY,
    FAINT,
    GOLD,
    HUGE,
    LABEL,
    MUTED,
    NAME,
    SMALL,
    STRONG,
    TEXT,
    TITLE,
)
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.ui.screens.dialogs import Working, when_warm
from game.ui.stage.tempo import FASTEST_SEEN, Tempo

TABLE, SIDE, ARENA = FRect(64, 136, 744, 500), FRect(840, 108, 376, 532), FRect(24, 104, 1232, 574)
COLUMNS = {"WON": 470, "DREW": 540, "LOST": 610, "RATING": 726}
BETWEEN_GAMES = 3.0  # seconds
WATCHABLE = 60.0  # seconds; a longer game starts faster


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
            draw_face(ui.canvas, entrant.agent, (SIDE.centerx, y), 76)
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


class Projector(Screen):
    """The final's games one after another, in type that the back row can read."""

    resting_rate = 60

    def __init__(self, app: App, held: Tournament) -> None:
        super().__init__(app)
        self.held, self.front = held, front_of(held.game)
        self.accent, self.effects = self.front.accent, Effects(app.settings, app.speaker)
        self.tempo = Tempo()
        self.played = 0
        """How many of the final's games have been shown to their end."""
        self._showing: tuple[Playback, View] | None = None
        self._waited = 0.0

    @property
    def decided(self) -> bool:
        return self.played == len(self.held.final)

    def update(self, seconds: float) -> None:
        if self.decided:
            self._celebrate(seconds)
        elif self.tempo.frozen:
            return
        elif self._showing and self._showing[0].time < self._showing[0].length:
            self._showing[0].advance(self._showing[0].time + seconds * self.tempo.speed)
        else:
            self._waited += seconds
            if self._waited > BETWEEN_GAMES:
                self._go_on()

    def draw(self, ui: Ui) -> None:
        if self.decided:
            self._draw_champion(ui)
        elif self._showing:
            self._draw_game(ui, *self._showing)
        else:
            self._draw_poster(ui)
        self.effects.particles.draw(ui.canvas, ui.seconds)
        self._take_keys(ui)

    def _go_on(self) -> None:
        record, self._waited = self.held.final[self.played].record, 0.0
        if self._showing or record is None:
            self._showing, self.played = None, self.played + 1
            self.effects.play("win" if self.decided else "swap")
            return
        playback, view = (
            Playback(catalog.game(self.held.game), record),
            self.front.view(self.effects),
        )
        playback.listeners.append(lambda event: view.observe(event, playback.world))
        self._showing, self.tempo.speed = (playback, view), 1
        while playback.length / self.tempo.speed > WATCHABLE and self.tempo.speed < FASTEST_SEEN:
            self.tempo.change(1)

    def _take_keys(self, ui: Ui) -> None:
        accept, back = (MENU.label(name, self.app.using_pad) for name in ("accept", "back"))
        if ui.button(FRect(24, 682, 72, 30), "Back", focusable=False):
            self.back()
        if self.decided:
            ui.key_hints([([back], "Back")])
            return
        pause = "Play" if self.tempo.frozen else "Pause"
        if ui.button(FRect(1104, 682, 72, 30), pause, focusable=False) or ui.gesture.take("accept"):
            self.tempo.frozen = not self.tempo.frozen
        if ui.button(FRect(1184, 682, 72, 30), "Skip", focusable=False) or ui.gesture.take("right"):
            self._go_on()
        if way := ui.gesture.take("up", "down"):
            self.tempo.change(1 if way == "up" else -1, FASTEST_SEEN)
        speed = ("↓", "↑"), f"Speed {self.tempo.label}"
        ui.key_hints([([accept], pause), speed, (["→"], "Skip"), (["F11"], "Full screen")])

    def _draw_game(self, ui: Ui, playback: Playback, view: View) -> None:
        duel, text = self.held.final[self.played], ui.canvas.text
        sides = [self.held.entrants[number] for number in duel.seats]
        over = playback.time >= playback.length
        ended = self._waited if over and playback.world.over else None
        names = [side.agent for side in sides]
        now = playback.time + (ended or 0)
        view.draw(ui.canvas, ARENA, Scene(playback, now, ui.seconds, names=names, since_end=ended))
        wins = self.held.final_wins(self.played + over)
        text(f"{wins[0]} – {wins[1]}", (640, 56), HUGE, TEXT, "center")
        for number, side, way, anchor in zip(
            duel.seats, sides, (-1, 1), ("midright", "midleft"), strict=True
        ):
            won = over and duel.winner == number
            mood: Mood = "pleased" if won else "corrected" if over else "calm"
            draw_face(ui.canvas, side.agent, (640 + 140 * way, 52), 72, mood)
            text(side.player, (640 + 192 * way, 40), TITLE, GOLD if won else TEXT, anchor, 420)
            text(f"{side.agent}{' wins' * won}", (640 + 192 * way, 74), NAME, MUTED, anchor, 420)

    def _draw_poster(self, ui: Ui) -> None:
        held, text = self.held, ui.canvas.text
        text(
            f"Game {self.played + 1}" if self.played else "The final",
            (640, 110),
            HUGE,
            TEXT,
            "center",
        )
        words = f"{catalog.game(held.game).title}, first to {FINAL_WINS} wins"
        text(words, (640, 166), NAME, MUTED, "center")
        wins = held.final_wins(self.played)
        middle = f"{wins[0]} – {wins[1]}" if self.played else "v"
        text(middle, (640, 360), HUGE._replace(size=72), ui.accent, "center")
        for number, x in zip(held.finalists, (300, 980), strict=True):
            self._draw_finalist(ui, held.entrants[number], x, "calm")

    def _draw_champion(self, ui: Ui) -> None:
        wins, text = sorted(self.held.final_wins(), reverse=True), ui.canvas.text
        ui.canvas.glow(FRect(340, 60, 600, 600), GOLD, 0.25)
        text("Champion", (640, 110), HUGE._replace(size=72), GOLD, "center")
        how = " in the final" if wins[0] > wins[1] else " in the final, and the higher rating"
        text(f"{wins[0]} – {wins[1]}{how}", (640, 170), NAME, TEXT, "center")
        self._draw_finalist(ui, self.held.champion, 640, "pleased")

    def _draw_finalist(self, ui: Ui, entrant: Entrant, x: float, mood: Mood) -> None:
        draw_face(ui.canvas, entrant.agent, (x, 350), 230, mood)
        ui.canvas.text(entrant.player, (x, 524), HUGE, TEXT, "center", 560)
        ui.canvas.text(
            f"{entrant.agent}, rated {entrant.rating}", (x, 578), TITLE, MUTED, "center", 560
        )

    def _celebrate(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited > 8:
            self.resting_rate = Screen.resting_rate
        elif random.random() < 5 * seconds:
            at = random.uniform(160, 1120), random.uniform(120, 480)
            self.effects.burst(at, colour_of(str(at)), 40, 320)
