"""A logged game, played back."""

from pygame import FRect

from game import catalog
from game.agent import screen_name
from game.playback import Playback
from game.store import games
from game.store.database import Database
from game.ui.app import App
from game.ui.front import Effects, Scene, front_of
from game.ui.kit.inputs import MENU, Push
from game.ui.kit.theme import BAD, GOOD, HEADING, MUTED, SMALL
from game.ui.kit.widgets import Ui
from game.ui.kit.wording import minutes, told_apart
from game.ui.screen import Screen
from game.ui.screens.dialogs import when_warm
from game.ui.stage.keys import SHARED, keymap
from game.ui.stage.tempo import Tempo
from learners.events import Event

BOARD, TIMELINE = FRect(24, 64, 1232, 566), FRect(330, 654, 820, 0)
FASTEST = 16


def open_replay(app: App, listing: games.Listing) -> None:
    def show(loaded: tuple[Playback, list[str]]) -> None:
        if app.top is below:
            app.open(Replay(app, listing.game, listing.title, *loaded))

    below = app.top
    when_warm(app, listing.game, lambda: app.when(app.clerk.ask(load, listing), show))


def load(db: Database, listing: games.Listing) -> tuple[Playback, list[str]]:
    playback = Playback(catalog.game(listing.game), games.record(db, listing))
    known = games.players_in(db, listing.id)
    names = [known.get(seat, "Rival") for seat in range(playback.world.seats)]
    return playback, told_apart([screen_name(name) for name in names])


class Replay(Screen):
    def __init__(
        self, app: App, game: str, title: str, playback: Playback, names: list[str]
    ) -> None:
        super().__init__(app)
        self.front, self.title, self.playback, self.names = front_of(game), title, playback, names
        self.accent, self.effects = self.front.accent, Effects(app.settings, app.speaker)
        self.keys, self.tempo = keymap(app.settings, SHARED), Tempo()
        self._view, self._since_end = self.front.view(self.effects), 0.0
        playback.listeners.append(self._observe)

    def push(self, push: Push) -> bool:
        binding = self.keys.find(push)
        if not binding or binding.action not in ("slower", "faster", "freeze", "restart"):
            return False
        if push.down and binding.action == "freeze":
            self._play_or_pause()
        elif push.down and binding.action == "restart":
            self._seek(0)
        elif push.down:
            self.tempo.change(1 if binding.action == "faster" else -1, FASTEST)
        return True

    def update(self, seconds: float) -> None:
        playback = self.playback
        self.resting_rate = Screen.resting_rate if self.tempo.frozen or self._since_end > 3 else 60
        if not self.tempo.frozen:
            playback.advance(playback.time + seconds * self.tempo.speed)
        self._since_end = self._since_end + seconds if playback.time >= playback.length else 0

    def draw(self, ui: Ui) -> None:
        playback, canvas = self.playback, ui.canvas
        self._draw_controls(ui)
        ended = self._since_end if self._since_end and playback.world.over else None
        now = playback.time + (ended or 0)
        scene = Scene(playback, now, ui.seconds, names=self.names, since_end=ended)
        scene.hurried = self.tempo.hurried
        self._view.draw(canvas, BOARD, scene)
        self.effects.particles.draw(canvas, ui.seconds)
        if ui.button(FRect(24, 14, 84, 36), "Back", focusable=False):
            self.back()
        width = canvas.text("Replay", (126, 34), HEADING)
        words = f"{self.title}, played by {' and '.join(self.names)}"
        canvas.text(words, (138 + width, 34), SMALL, MUTED, widest=900)
        pad = self.app.using_pad
        speed = [self.keys.label(name, pad) for name in ("slower", "faster")]
        accept, back = MENU.label("accept", pad), MENU.label("back", pad)
        moves = [(("←", "→"), "Seek"), (("↓", "↑"), "One move"), (speed, "Speed")]
        ui.key_hints([*moves, ([accept], "Pause"), ([back], "Back")])

    def _draw_controls(self, ui: Ui) -> None:
        playback, row = self.playback, TIMELINE.inflate(0, 32)
        if ui.button(
            FRect(24, row.top, 96, 32), "Play" if self.tempo.frozen else "Pause", focusable=False
        ) or ui.gesture.take("accept"):
            self._play_or_pause()
        for label, x, steps in (("−", 132, -1), ("+", 216, 1)):
            if ui.button(FRect(x, row.top, 32, 32), label, focusable=False):
                self.tempo.change(steps, FASTEST)
        ui.canvas.text(self.tempo.label, (190, row.centery), SMALL, anchor="center")
        if (share := ui.dragged(TIMELINE, row)) is not None:
            self._seek(share * playback.length)
        if way := ui.gesture.take("left", "right"):
            leap = max(playback.length / 40, 1.0)
            self._seek(playback.time + (leap if way == "right" else -leap))
        if way := ui.gesture.take("down", "up"):
            self.tempo.frozen = True
            self._seek(playback.landing(1 if way == "up" else -1))
        presses = playback.record.presses
        for press in presses[:: len(presses) // 200 + 1]:
            left = TIMELINE.left + TIMELINE.width * min(press.time / playback.length, 1)
            top = TIMELINE.top + (-13 if press.value > 0 else 6)
            ui.canvas.box(FRect(left, top, 2, 7), GOOD if press.value > 0 else BAD, 0)
        ui.track(TIMELINE, playback.time / playback.length)
        ui.canvas.text(
            minutes(playback.time), (row.left - 18, row.centery), SMALL, anchor="midright"
        )
        ui.canvas.text(minutes(playback.length), (row.right + 18, row.centery), SMALL, MUTED)

    def _play_or_pause(self) -> None:
        if self.playback.time >= self.playback.length:
            self._seek(0)
            self.tempo.frozen = False
        else:
            self.tempo.frozen = not self.tempo.frozen

    def _seek(self, time: float) -> None:
        if time != self.playback.time:
            self._view = self.front.view(self.effects)
            self.playback.seek(time)

    def _observe(self, event: Event) -> None:
        if not self.tempo.hurried:
            self._view.observe(event, self.playback.world)
