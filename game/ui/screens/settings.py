"""Settings: sound and picture, then the keys and handling of each game."""

from collections.abc import Hashable

import pygame
from pygame import FRect

from game import catalog
from game.ui.app import App
from game.ui.front import front_of
from game.ui.kit.canvas import Stack
from game.ui.kit.inputs import Binding, Keymap, Push, code_label
from game.ui.kit.theme import BODY, GROUND, MUTED, TEXT
from game.ui.kit.widgets import Ui
from game.ui.screen import PAGE, Screen
from game.ui.screens.dialogs import Dialog
from game.ui.stage.keys import SHARED, keymap

GENERAL = "general"
ALWAYS_ON = ("menu", "switch", "restart")  # shared keys that work while a person plays


class SettingsScreen(Screen):
    def __init__(self, app: App, page: str = GENERAL) -> None:
        super().__init__(app)
        self.page = page

    def closed(self) -> None:
        self.app.save_settings()

    def draw(self, ui: Ui) -> None:
        self.heading(ui, "Settings", f"for {self.app.player.name}")
        pages = {GENERAL: "Sound and picture", SHARED: "Shared keys"}
        pages |= {game.name: game.title for game in catalog.games()}
        self.page = ui.tabs(FRect(PAGE.topleft, (PAGE.width, 48)), pages, self.page)
        below = FRect(PAGE.left, PAGE.top + 64, PAGE.width, PAGE.height - 64)
        if self.page == GENERAL:
            self._draw_general(ui, Stack(below.inflate(-440, 0)))
        else:
            self._draw_controls(ui, below)
        self.footer(ui)

    def _draw_general(self, ui: Ui, rows: Stack) -> None:
        settings, speaker = self.app.settings, self.app.speaker
        settings.volume = ui.slider(rows.row(52), "Volume", settings.volume, range(0, 101, 5))
        speaker.volume = settings.volume / 100
        hint = "F11 does this on any screen."
        if ui.toggle(rows.row(52), "Full screen", settings.fullscreen, hint) != settings.fullscreen:
            self.app.set_fullscreen(not settings.fullscreen)
        hint = "Gives each piece and rider a pattern of its own, as well as a colour."
        settings.patterns = ui.toggle(
            rows.row(52), "Colour-blind patterns", settings.patterns, hint
        )
        hint = "No sparks, shakes or fades, and still cards on the home screen."
        calm = settings.reduced_motion
        settings.reduced_motion = ui.toggle(rows.row(52), "Reduced motion", calm, hint)
        hint = (
            "While you teach, the agent slows down when it is torn and speeds up when it is sure."
        )
        settings.hesitation = ui.toggle(rows.row(52), "Agents hesitate", settings.hesitation, hint)

    def _draw_controls(self, ui: Ui, area: FRect) -> None:
        settings, keys = self.app.settings, keymap(self.app.settings, self.page)
        for binding, row, key in ui.rows(
            FRect(area.topleft, (620, area.h)), self.page, keys.bindings, 42
        ):
            self._draw_binding(ui, row, key, keys, binding)
        rows = Stack(FRect(area.left + 652, area.top, area.width - 652, area.height), gap=6)
        handling = () if self.page == SHARED else front_of(self.page).handling
        for knob in handling:
            ui.knob(rows.row(42), knob, settings.handling)
        if ui.button(rows.row(42), "Reset to defaults"):
            settings.keys[self.page].clear()
            for knob in handling:
                settings.handling.pop(knob.key, None)

    def _draw_binding(
        self, ui: Ui, row: FRect, key: Hashable, keys: Keymap, binding: Binding
    ) -> None:
        touch = ui.tile(row, key, hint="Choose it, then press a new key or pad button.")
        ink = TEXT if touch.focused else MUTED
        ui.canvas.text(binding.label, (row.left + 16, row.centery), BODY, ink, widest=290)
        x = row.left + 320
        for code in keys.codes(binding):
            if isinstance(code, str):
                ui.keycap(f"Pad {code}", (row.right - 92, row.centery), MUTED, GROUND)
            else:
                x += ui.keycap(code_label(code), (x, row.centery), TEXT, GROUND) + 6
        if touch.chosen:
            self.app.open(Rebinding(self.app, self.page, binding))


class Rebinding(Dialog):
    def __init__(self, app: App, group: str, binding: Binding) -> None:
        super().__init__(app, binding.label)
        self.group, self.binding = group, binding

    def push(self, push: Push) -> bool:
        if push.down:
            self.back()
            if push.code != pygame.KSCAN_ESCAPE:
                self._bind(push)
        return True

    def draw(self, ui: Ui) -> None:
        rows = self.card(ui, 520, 210)
        ui.canvas.text("Press the new key or pad button.", rows.row(32).midleft, BODY, MUTED)
        if ui.button(rows.row(48), "Cancel (Esc)", focusable=False):
            self.back()

    def _bind(self, push: Push) -> None:
        """It replaces the key, or the button, and is taken from any action that had it."""
        if taken := self._clash(push):
            self.app.say(f"{code_label(push.code)} is already “{taken.label}”")
            return
        keys, changes = keymap(self.app.settings, self.group), self.app.settings.keys[self.group]
        if (previous := keys.find(push)) and previous != self.binding:
            changes[previous.name] = [code for code in keys.codes(previous) if code != push.code]
            self.app.say(f"Took {code_label(push.code)} from “{previous.label}”")
        kept = [code for code in keys.codes(self.binding) if type(code) is not type(push.code)]
        changes[self.binding.name] = [push.code, *kept]

    def _clash(self, push: Push) -> Binding | None:
        if self.group != SHARED:
            shared = keymap(self.app.settings, SHARED).find(push)
            return shared if shared and shared.action in ALWAYS_ON else None
        games = catalog.GAMES if self.binding.action in ALWAYS_ON else ()
        return next(filter(None, (keymap(self.app.settings, g).find(push) for g in games)), None)
