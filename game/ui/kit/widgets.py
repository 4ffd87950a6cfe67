"""The widgets. Each draws itself and returns what the user made of it in this frame."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pygame import FRect

from game.ui.kit.canvas import Canvas, Point, columns
from game.ui.kit.focus import Focus, Gesture, Touch
from game.ui.kit.sound import Speaker
from game.ui.kit.theme import (
    BODY,
    FAINT,
    GROUND,
    LABEL,
    LINE,
    MUTED,
    PANEL,
    RAISED,
    SMALL,
    STRONG,
    TEXT,
    WHITE,
    Colour,
    mix,
)
from learners.knob import Knob

T = TypeVar("T")


@dataclass
class Ui:
    canvas: Canvas
    focus: Focus
    gesture: Gesture
    speaker: Speaker
    accent: Colour
    seconds: float
    """Since the last frame."""
    time: float
    hint: str = ""
    """About whatever has the focus, for the screen to show."""

    def target(self, area: FRect, key: Hashable, focusable: bool = True, hint: str = "") -> Touch:
        """A widget with no looks of its own. One that is not focusable is for the mouse only."""
        touch = self.focus.touch(key, area, self.gesture, self.seconds * 9, focusable)
        if touch.focused and hint:
            self.hint = hint
        if touch.chosen:
            self.speaker.play("accept")
        return touch

    def tile(
        self, area: FRect, key: Hashable, selected: bool = False, hint: str = "", radius: float = 10
    ) -> Touch:
        """A raised target, to draw on."""
        touch = self.target(area, key, hint=hint)
        self.canvas.box(area, mix(RAISED, LINE, selected + 0.6 * touch.light), radius)
        if selected:
            self.canvas.box(FRect(area.left + 5, area.top + 12, 3, area.h - 24), self.accent, 1)
        self.ring(area, touch.light, radius)
        return touch

    def ring(self, area: FRect, light: float, radius: float = 10) -> None:
        if light:
            self.canvas.outline(area, mix(RAISED, self.accent, light), radius)

    def button(
        self,
        area: FRect,
        label: str,
        colour: Colour | None = None,
        enabled: bool = True,
        key: Hashable = None,
        hint: str = "",
        focusable: bool = True,
    ) -> bool:
        """A coloured button is a screen's main one."""
        if not enabled:
            self.canvas.outline(area, LINE, width=1)
            self.canvas.text(label, area.center, STRONG, FAINT, "center", area.width - 12)
            return False
        touch = self.target(area, key or label, focusable, hint)
        if colour:
            self.canvas.box(area, mix(colour, WHITE, 0.18 * touch.light))
            if touch.light:
                self.canvas.outline(area.inflate(8, 8), mix(PANEL, WHITE, touch.light), 14)
        else:
            self.canvas.box(area, mix(RAISED, LINE, 0.6 * touch.light))
            self.ring(area, touch.light)
        ink = GROUND if colour else TEXT
        self.canvas.text(label, area.center, STRONG, ink, "center", area.width - 12)
        return touch.chosen

    def choice(
        self, area: FRect, label: str, choices: Mapping[T, str], value: T, hint: str = ""
    ) -> T:
        """One of several values, changed with left and right or by a click on either half."""
        touch, field = self._setting(area, label, hint)
        for side, x in ((-1, field.left + 10), (1, field.right - 10)):
            colour = self.accent if touch.focused else FAINT
            self.canvas.chevron((x, area.centery), (side, 0), 6, colour)
        self.canvas.text(choices[value], field.center, STRONG, TEXT, "center", field.width - 44)
        step = self._step(touch)
        if touch.chosen:
            backwards = touch.clicked and field.left - 16 < self.gesture.pointer[0] < field.centerx
            step = -1 if backwards else 1
        values = list(choices)
        return values[(values.index(value) + step) % len(values)]

    def knob(self, area: FRect, knob: Knob, picks: dict[str, Any]) -> bool:
        """Turn a knob in `picks`. True if that changed it."""
        value = picks[knob.key] if picks.get(knob.key) in knob.choices else knob.default
        hint = (knob.hints or {}).get(value, "")
        picks[knob.key] = self.choice(area, knob.label, knob.choices, value, hint)
        return picks[knob.key] != value

    def toggle(self, area: FRect, label: str, on: bool, hint: str = "") -> bool:
        touch, field = self._setting(area, label, hint, 0.25)
        track = FRect(field.right - 46, area.centery - 12, 46, 24)
        self.canvas.box(track, self.accent if on else LINE, 12)
        self.canvas.circle((track.centerx + (11 if on else -11), track.centery), 9, WHITE)
        words = "On" if on else "Off"
        self.canvas.text(words, (track.left - 10, area.centery), SMALL, MUTED, "midright")
        return on != bool(touch.chosen or self._step(touch))

    def slider(
        self, area: FRect, label: str, value: int, values: range, text: str = "", hint: str = ""
    ) -> int:
        touch, field = self._setting(area, label, hint)
        track = FRect(field.left + 8, area.centery, field.width - 82, 0)
        low, high = values[0], values[-1]
        if (share := self.dragged(track, area)) is not None:
            value = values[round(share * (len(values) - 1))]
        value = min(max(value + self._step(touch) * values.step, low), high)
        self.track(track, (value - low) / (high - low))
        self.canvas.text(text or str(value), field.midright, STRONG, TEXT, "midright")
        return value

    def track(self, line: FRect, share: float) -> None:
        self.progress(line.inflate(0, 6), share)
        self.canvas.circle((line.left + line.width * share, line.centery), 8, WHITE)

    def dragged(self, line: FRect, within: FRect) -> float | None:
        """How far along a track the mouse is holding it."""
        grip = self.gesture.dragged_from
        if grip and line.inflate(24, within.height).collidepoint(grip):
            return min(max((self.gesture.pointer[0] - line.left) / line.width, 0), 1)
        return None

    def progress(self, area: FRect, share: float) -> None:
        self.canvas.box(area, LINE, area.height / 2)
        done = FRect(area.topleft, (area.width * min(share, 1), area.height))
        self.canvas.box(done, self.accent, area.height / 2)

    def tabs(self, area: FRect, choices: Mapping[T, str], value: T, focusable: bool = True) -> T:
        """A row of choices that is one stop for the focus."""
        values = list(choices)
        touch = self.target(area, ("tabs", *values), focusable)
        self.canvas.box(area, mix(GROUND, PANEL, 0.5))
        self.ring(area, touch.light * focusable)
        step = self._step(touch) if focusable else 0
        picked = values[(values.index(value) + (step or touch.chosen)) % len(values)]
        for each, tab in zip(values, columns(area, len(values), 0), strict=True):
            if each == value:
                self.canvas.box(tab.inflate(-8, -8), LINE, 7)
            style = STRONG if area.height > 36 else STRONG._replace(size=14)
            ink = mix(self.accent, WHITE, 0.25) if each == value else MUTED
            self.canvas.text(choices[each], tab.center, style, ink, "center", tab.width - 12)
            if touch.clicked and tab.collidepoint(self.gesture.pointer):
                picked = each
        return picked

    def rows(
        self, area: FRect, key: Hashable, items: Sequence[T], height: float = 52
    ) -> Iterator[tuple[T, FRect, Hashable]]:
        """A scrolling list: each visible item, its area, and the key for a target in it."""
        fit = max(int((area.height + 6) // (height + 6)), 1)
        first = self.focus.scroll.get(key, 0)
        if area.collidepoint(self.gesture.pointer):
            first -= self.gesture.wheel
        for command, edge, step in (("down", first + fit - 1, 1), ("up", first, -1)):
            at_edge = self.focus.key == (key, edge) and 0 <= edge + step < len(items)
            if at_edge and self.gesture.take(command):
                first, self.focus.key = first + step, (key, edge + step)
        if len(items) > fit:
            bar = FRect(area.right + 6, area.top, 4, area.height)
            if (grip := self.gesture.dragged_from) and bar.inflate(14, 0).collidepoint(grip):
                first = round((self.gesture.pointer[1] - bar.top) / bar.h * len(items) - fit / 2)
        first = self.focus.scroll[key] = max(min(first, len(items) - fit), 0)
        if len(items) > fit:
            self.canvas.box(bar, RAISED, 2)
            length = max(bar.height * fit / len(items), 16)
            top = bar.top + (bar.height - length) * first / (len(items) - fit)
            self.canvas.box(FRect(bar.left, top, 4, length), FAINT, 2)
        for place, number in enumerate(range(first, min(first + fit, len(items)))):
            row = FRect(area.left, area.top + place * (height + 6), area.width, height)
            yield items[number], row, (key, number)

    def keycap(self, label: str, at: Point, ink: Colour = TEXT, fill: Colour = RAISED) -> float:
        """A key, with its left edge at the point. Returns its width."""
        cap = FRect(at[0], at[1] - 11, max(self.canvas.width_of(label, LABEL) + 14, 24), 22)
        self.canvas.box(cap, fill, 5)
        self.canvas.text(label, cap.center, LABEL, ink, "center")
        return cap.width

    def key_hints(
        self, hints: Sequence[tuple[Sequence[str], str]], y: float = 698, centre: float = 640
    ) -> None:
        """A centred line of keys and what they do."""
        hints = [([key for key in keys if key], words) for keys, words in hints if any(keys)]
        x = centre - sum(self._hint_width(*hint) for hint in hints) / 2 + 10
        for keys, words in hints:
            for key in keys:
                x += self.keycap(key, (x, y)) + 3
            x += self.canvas.text(words, (x + 4, y), SMALL, MUTED) + 22

    def _hint_width(self, keys: Sequence[str], words: str) -> float:
        caps = sum(max(self.canvas.width_of(key, LABEL) + 14, 24) + 3 for key in keys)
        return caps + self.canvas.width_of(words, SMALL) + 22

    def _setting(
        self, area: FRect, label: str, hint: str, share: float = 0.56
    ) -> tuple[Touch, FRect]:
        """A labelled row, and the part of it that holds the value."""
        touch = self.tile(area, label, hint=hint)
        field = FRect(area.right - area.w * share, area.top, area.w * share - 14, area.height)
        ink = TEXT if touch.focused else MUTED
        self.canvas.text(
            label, (area.left + 16, area.centery), BODY, ink, widest=field.x - area.x - 18
        )
        return touch, field

    def _step(self, touch: Touch) -> int:
        command = self.gesture.take("left", "right") if touch.focused else ""
        if command:
            self.speaker.play("focus")
        return {"left": -1, "right": 1}.get(command, 0)
