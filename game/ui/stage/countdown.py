"""Three, two, one."""

import math

from pygame import FRect

from game.ui.front import Effects
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import GROUND, HUGE, LINE, ease

BEAT = 0.42


class Countdown:
    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._left = 0.0

    @property
    def running(self) -> bool:
        return self._left > 0

    def reset(self, wanted: bool) -> None:
        self._left = 3 * BEAT + 1e-6 if wanted else 0.0

    def shorten(self) -> None:
        """After a restart, the player's hands are already in place."""
        self._left = min(self._left, BEAT)

    def update(self, seconds: float) -> bool:
        """True as it runs out."""
        before, self._left = self._number, max(self._left - seconds, 0)
        if self._number != before:
            self._effects.play("count" if self.running else "go")
        return not self.running

    def draw(self, canvas: Canvas, area: FRect) -> None:
        if self.running:
            fresh = ease((self._left % BEAT) / BEAT * 2)
            canvas.circle(area.center, 54, GROUND)
            canvas.circle(area.center, 54, LINE, ring=3)
            centre = area.centerx, area.centery + 4
            canvas.text(
                str(min(self._number, 3)), centre, HUGE, anchor="center", opacity=0.3 + fresh
            )

    @property
    def _number(self) -> int:
        return math.ceil(self._left / BEAT)
