"""Any Gymnasium task in the window."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import cast

from game.modes import Mode
from game.research.tasks.controls import BINDINGS, TaskControls, keys_for
from game.research.tasks.view import ACCENT, TaskView
from game.research.tasks.world import Moment
from game.ui.front import Effects, Front, Hint
from game.world import World


class TaskFront(Front):
    accent = ACCENT
    bindings = BINDINGS
    teaching_tip = "Watch which action lights up, and tell me: is it helping, or not?"
    overlay_name = "how it rates each action"
    demo_picks = MappingProxyType({})
    demo_bots = ("random",)

    def view(self, effects: Effects) -> TaskView:
        return TaskView(effects)

    def controls(self, effects: Effects) -> TaskControls:
        return TaskControls()

    def hints(self, mode: Mode, world: World) -> Sequence[Hint]:
        names = cast(Moment, world.decision(0)).names
        keys = keys_for(names)
        if mode.person:
            return [Hint((key,), name.capitalize()) for key, name in zip(keys, names, strict=True)]
        return [Hint(tuple(keys), "Suggest")] if mode.learning else []


FRONT = TaskFront()
