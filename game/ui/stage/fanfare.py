"""A box that announces an outcome, with fireworks for a good one."""

import random

from pygame import FRect

from game.ui.app import App
from game.ui.front import Effects
from game.ui.kit.canvas import Stack
from game.ui.kit.theme import BRAND, GOLD, GOOD, TEXT, TITLE
from game.ui.kit.widgets import Ui
from game.ui.screen import Screen
from game.ui.screens.dialogs import Dialog

BURSTS, BURST_EVERY = 8, 0.18
SETTLED = 2.5  # seconds after which nothing moves


class Fanfare(Dialog):
    def __init__(self, app: App, title: str, joyful: bool) -> None:
        super().__init__(app, title)
        self.joyful, self.age, self.effects = joyful, 0.0, Effects(app.settings, app.speaker)
        self._bursts = 0

    def update(self, seconds: float) -> None:
        self.age += seconds
        self.resting_rate = 60 if self.age < SETTLED else Screen.resting_rate
        if self.joyful and self._bursts < min(self.age / BURST_EVERY, BURSTS):
            self._bursts += 1
            at = 640 + (-1) ** self._bursts * random.uniform(370, 520), random.uniform(140, 420)
            self.effects.burst(at, (GOLD, self.accent, GOOD, BRAND)[self._bursts % 4], 60, 300)

    def card(self, ui: Ui, width: float, height: float) -> Stack:
        self.effects.particles.draw(ui.canvas, ui.seconds)
        area = FRect(640 - width / 2, 350 - height / 2, width, height)
        ui.canvas.panel(area, radius=20)
        if self.joyful:
            ui.canvas.outline(area, GOLD, 20)
        at, ink = (area.centerx, area.top + 50), GOLD if self.joyful else TEXT
        ui.canvas.text(self.title, at, TITLE, ink, "center", width - 64)
        return Stack(FRect(area.left + 32, area.top + 84, width - 64, height - 116), gap=10)
