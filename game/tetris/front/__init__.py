"""Falling Blocks in the window."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import cast

from game.modes import Mode
from game.tetris.front.controls import BINDINGS, HANDLING, TetrisControls
from game.tetris.front.view import ACCENT, TetrisView
from game.tetris.world import TetrisWorld
from game.ui.front import Effects, Front, Hint
from game.world import World


class TetrisFront(Front):
    accent = ACCENT
    bindings = BINDINGS
    handling = HANDLING
    teaching_tip = "Once a piece has landed, tell me: did it fit snugly, or did it leave a gap?"
    overlay_name = "the places that it rates next best"
    demo_picks = MappingProxyType({"rules": "classic-small"})
    demo_bots = ("dellacherie",)
    demo_speed = 1.3

    def view(self, effects: Effects) -> TetrisView:
        return TetrisView(effects)

    def controls(self, effects: Effects) -> TetrisControls:
        return TetrisControls(effects)

    def hints(self, mode: Mode, world: World) -> Sequence[Hint]:
        if not mode.person:
            return [Hint(("left", "right", "turn right"), "Suggest")] if mode.learning else []
        hints = [
            Hint(("left", "right"), "Move"),
            Hint(("turn right", "turn left"), "Turn"),
            Hint(("soft drop",), "Lower"),
            Hint(("hard drop",), "Drop"),
        ]
        return hints + [Hint(("hold",), "Hold")] * cast(TetrisWorld, world).rules.modern


FRONT = TetrisFront()
