"""One focus for mouse, keyboard and pad.

A screen declares its targets afresh in every frame, and learns at once what was done to each.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import FRect

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass
class Gesture:
    """What the user did in one frame."""

    command: str = ""
    """An action of `inputs.MENU`, until something takes it."""
    pointer: tuple[float, float] = (-1, -1)
    pointed: bool = False
    """Whether the pointer moved."""
    clicked: bool = False
    dragged_from: tuple[float, float] | None = None
    """Where the button went down, while it is held."""
    wheel: int = 0
    typed: str = ""
    """Text, with a backspace character for each deletion."""

    def take(self, *commands: str) -> str:
        taken = self.command if self.command in commands else ""
        if taken:
            self.command = ""
        return taken


class Touch(NamedTuple):
    focused: bool
    chosen: bool
    """Clicked, or accepted while in focus."""
    clicked: bool
    light: float
    """Eases to 1 under the focus and back to 0."""


@dataclass
class Focus:
    key: Hashable = None
    scroll: dict[Hashable, int] = field(default_factory=dict)
    targets: dict[Hashable, FRect] = field(default_factory=dict)
    """Those of the last frame."""
    _targets: dict[Hashable, FRect] = field(default_factory=dict)
    _lights: dict[Hashable, float] = field(default_factory=dict)
    _place: FRect | None = None

    def touch(
        self, key: Hashable, area: FRect, gesture: Gesture, fade: float, focusable: bool = True
    ) -> Touch:
        under = area.collidepoint(gesture.pointer)
        clicked = under and gesture.clicked
        if focusable:
            self._targets[key] = area
            if (
                self.key is None
                or clicked
                or (under and gesture.pointed and not gesture.dragged_from)
            ):
                self.key = key
        focused = key == self.key if focusable else under
        gesture.clicked &= not clicked
        light = self._lights.pop(key, 0.0)
        light = min(light + fade, 1) if focused else max(light - fade, 0)
        if light:
            self._lights[key] = light
        accepted = focusable and focused and bool(gesture.take("accept"))
        return Touch(focused, clicked or accepted, clicked, light)

    def finish(self, gesture: Gesture) -> None:
        """End a frame: move the focus by any command that no target took."""
        targets = self.targets = self._targets
        self._targets = {}
        if not targets:
            return
        if self.key not in targets:
            self.key = _nearest(targets, self._place)
        if gesture.take("next"):
            keys = list(targets)
            self.key = keys[(keys.index(self.key) + 1) % len(keys)]
        elif command := gesture.take(*DIRECTIONS):
            self.key = _neighbour(targets, self.key, *DIRECTIONS[command])
        self._place = targets[self.key]


def _nearest(targets: dict[Hashable, FRect], place: FRect | None) -> Hashable:
    if place is None:
        return next(iter(targets))
    return min(targets, key=lambda k: abs(targets[k].x - place.x) + abs(targets[k].y - place.y))


def _neighbour(targets: dict[Hashable, FRect], key: Hashable, dx: int, dy: int) -> Hashable:
    here = targets[key]

    def distance(there: FRect) -> float | None:
        across = max(there.left - here.right, here.left - there.right)
        down = max(there.top - here.bottom, here.top - there.bottom)
        ahead, aside = (across, down) if dx else (down, across)
        onward = (there.centerx - here.centerx) * dx + (there.centery - here.centery) * dy
        offset = abs(there.centery - here.centery) if dx else abs(there.left - here.left)
        return ahead + 4 * max(aside + 8, 0) + offset / 50 if onward > 0 and ahead > -2 else None

    distances = {other: distance(area) for other, area in targets.items()}
    return min(
        (other for other in targets if distances[other] is not None),
        key=lambda other: distances[other] or 0,
        default=key,
    )
