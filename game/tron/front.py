"""Light Cycles in the window."""

from collections.abc import Sequence
from types import MappingProxyType

from game.modes import Mode
from game.tron.controls import BINDINGS, TronControls
from game.tron.neon import ACCENT
from game.tron.view import TronView
from game.ui.front import Effects, Front, Hint
from game.world import World


class TronFront(Front):
    accent = ACCENT
    bindings = BINDINGS
    teaching_tip = "The arrow shows where I will go next. Tell me: is that open road, or trouble?"
    overlay_name = "its eight sensors, whose ground is whose, and what each turn is worth"
    demo_picks = MappingProxyType({"arena": "*", "size": "small"})
    demo_bots = ("cruiser",) * 4
    demo_speed = 1.5

    def view(self, effects: Effects) -> TronView:
        return TronView(effects)

    def controls(self, effects: Effects) -> TronControls:
        return TronControls(effects)

    def hints(self, mode: Mode, world: World) -> Sequence[Hint]:
        steering = Hint(("up", "left", "down", "right"), "Steer" if mode.person else "Suggest")
        return [steering] if mode.person or mode.learning else []


FRONT = TronFront()
