"""A tournament's final, on a projector."""

import random

from pygame import FRect

from game import catalog
from game.league.course import courses
from game.league.tournament import FINAL_GAMES, FINAL_WINS, Entrant, Tournament
from game.playback import Playback
from game.ui.app import App
from game.ui.front import Effects, Scene, View, front_of
from game.ui.kit.faces import Mood, colour_of, draw_face
from game.ui.kit.inputs import MENU
from game.ui.kit.theme import (
    BODY,
    GOLD,
    HEADING,
    HUGE,
    MUTED,
    NAME,
    STRONG,
    TEXT,
    TITLE,
)
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.ui.stage.tempo import FASTEST_SEEN, Tempo

ARENA, VERDICT = FRect(24, 108, 1232, 568), FRect(240, 104, 800, 116)
BETWEEN_GAMES = 4.0  # seconds
LAST_LOOK = 1.0  # of which the last position is seen uncovered
WATCHABLE = 60.0  # seconds; a longer game starts faster
ALONE = 10.0  # seconds, at most, in which one finalist is shown playing on without the other


class Projector(Screen):
    """The final's games one after another, in type that the back row can read.

    Finalists go by their players' names and faces, since a class's agents often share a name.
    """

    resting_rate = 60

    def __init__(self, app: App, held: Tournament) -> None:
        super().__init__(app)
        self.held, self.front = held, front_of(held.game)
        self.accent, self.effects = self.front.accent, Effects(app.settings, app.speaker)
        self.tempo = Tempo()
        # Where agents meet in one arena, the view's own labels are needed to tell them apart.
        self._close_up = not any(each.rival for each in courses()[held.game].rounds)
        self.played = 0
        """How many of the final's games have been shown to their end."""
        self._showing: tuple[Playback, View] | None = None
        self._waited = 0.0
        self._last_moves = [0.0, 0.0]
        """When each seat's last move lands, in the game on show."""

    @property
    def decided(self) -> bool:
        return self.played == len(self.held.final)

    def update(self, seconds: float) -> None:
        if self.decided:
            self._celebrate(seconds)
        elif self.tempo.frozen:
            return
        elif self._showing and self._showing[0].time < self._showing[0].length:
            self._advance(self._showing[0], seconds)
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

    def _advance(self, playback: Playback, seconds: float) -> None:
        speed = self.tempo.speed
        if playback.time > (alone_from := min(self._last_moves)):
            speed = max(speed, (playback.length - alone_from) / ALONE)
        playback.advance(playback.time + seconds * speed)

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
        self._last_moves = [
            max((choice.landed for choice in record.choices if choice.seat == seat), default=0.0)
            for seat in range(2)
        ]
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
        for label, x, command, step in (("Slower", 920, "down", -1), ("Faster", 1008, "up", 1)):
            if ui.button(FRect(x, 682, 80, 30), label, focusable=False) or ui.gesture.take(command):
                self.tempo.change(step, FASTEST_SEEN)
        speed = ("↓", "↑"), f"Speed {self.tempo.label}"
        ui.key_hints(
            [([accept], pause), speed, (["→"], "Skip"), (["F11"], "Full screen")], centre=520
        )

    def _draw_game(self, ui: Ui, playback: Playback, view: View) -> None:
        duel, text = self.held.final[self.played], ui.canvas.text
        sides = [self.held.entrants[number] for number in duel.seats]
        over = playback.time >= playback.length
        ended = self._waited if over and playback.world.over else None
        names = [side.player for side in sides]
        now = playback.time + (ended or 0)
        scene = Scene(playback, now, ui.seconds, names=names, bare=self._close_up, since_end=ended)
        view.draw(ui.canvas, ARENA, scene)
        wins = self.held.final_wins(self.played + over)
        text(f"{wins[0]} – {wins[1]}", (640, 46), HUGE, TEXT, "center")
        minutes, seconds = divmod(int(min(playback.time, playback.length)), 60)
        text(f"Game {self.played + 1}, {minutes}:{seconds:02}", (640, 88), BODY, MUTED, "center")
        for seat in range(2):
            self._draw_side(ui, playback, seat, over)
        if over and self._waited > LAST_LOOK:
            ui.canvas.panel(VERDICT, radius=20)
            self._draw_verdict(ui, self.played, VERDICT.top + 44)

    def _draw_side(self, ui: Ui, playback: Playback, seat: int, over: bool) -> None:
        duel, text = self.held.final[self.played], ui.canvas.text
        side, way = self.held.entrants[duel.seats[seat]], 2 * seat - 1
        inner, outer = ("midleft", "midright") if seat else ("midright", "midleft")
        won = over and duel.winner == duel.seats[seat]
        mood: Mood = "pleased" if won else "corrected" if over else "calm"
        draw_face(ui.canvas, side.player, (640 + 140 * way, 52), 72, mood)
        text(side.player, (640 + 192 * way, 40), TITLE, GOLD if won else TEXT, inner, 250)
        out = not over and playback.time > self._last_moves[seat]
        text(side.agent + " has finished" * out, (640 + 192 * way, 74), NAME, MUTED, inner, 280)
        label, figure = next(iter(playback.world.summary(seat).items()))
        text(label.upper(), (640 + 608 * way, 26), STRONG, MUTED, outer)
        text(figure, (640 + 608 * way, 66), HUGE if len(figure) < 6 else HEADING, TEXT, outer, 150)

    def _draw_verdict(self, ui: Ui, game: int, y: float) -> None:
        duel, words = self.held.final[game], f"Game {game + 1} is a draw"
        if duel.winner is not None:
            words = f"{self.held.entrants[duel.winner].player} wins game {game + 1}"
        ui.canvas.text(words, (640, y), TITLE._replace(size=40), GOLD, "center", 760)
        ui.canvas.text(duel.reason, (640, y + 44), NAME._replace(size=26), TEXT, "center", 760)

    def _draw_poster(self, ui: Ui) -> None:
        held, text = self.held, ui.canvas.text
        rule = f"First to {FINAL_WINS} wins, or whoever leads after {FINAL_GAMES} games"
        if self.played:
            self._draw_verdict(ui, self.played - 1, 110)
            text(f"Next: game {self.played + 1}", (640, 430), NAME, TEXT, "center")
        else:
            text("The final", (640, 110), HUGE, TEXT, "center")
            text(catalog.game(held.game).title, (640, 166), NAME, MUTED, "center")
        text(rule, (640, 640), NAME, MUTED, "center")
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
        draw_face(ui.canvas, entrant.player, (x, 350), 230, mood)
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
