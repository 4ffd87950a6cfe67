"""A person's seat at a task."""

from collections.abc import Sequence
from typing import cast

import pygame

from game.match import Plan
from game.research.tasks.world import IDLE, TURN_PACE, Moment
from game.ui.front import Controls
from game.ui.kit.inputs import Binding
from game.world import World

BINDINGS = (
    Binding("left", "Left", (pygame.KSCAN_LEFT,), "←"),
    Binding("down", "Down", (pygame.KSCAN_DOWN,), "↓"),
    Binding("right", "Right", (pygame.KSCAN_RIGHT,), "→"),
    Binding("up", "Up", (pygame.KSCAN_UP,), "↑"),
    Binding("fifth", "Fifth action", (pygame.KSCAN_Z,), "A"),
    Binding("sixth", "Sixth action", (pygame.KSCAN_X,), "B"),
    Binding("seventh", "Seventh action", (pygame.KSCAN_C,), "X"),
    Binding("eighth", "Eighth action", (pygame.KSCAN_V,), "Y"),
)


def keys_for(names: Sequence[str]) -> list[str]:
    """Each action's binding: the direction that its name ends in, or else the first free one."""
    every, wanted = [binding.action for binding in BINDINGS], [name.split()[-1] for name in names]
    free = (key for key in every if key not in wanted)
    return [key if key in every else next(free) for key in wanted]


def move_for(key: str, moment: Moment) -> int | None:
    return dict(zip(keys_for(moment.names), moment.options, strict=True)).get(key)


class TaskControls(Controls):
    """A slow task waits for a key. A quick one goes on: idle if it can, or else as before."""

    def __init__(self) -> None:
        self._held: list[str] = []
        self._tapped: list[str] = []
        self._last: int | None = None

    def push(self, action: str, down: bool, now: float) -> None:
        self._held = [key for key in self._held if key != action] + [action] * down
        self._tapped += [action] * down

    def let_go(self) -> None:
        self._held, self._tapped = [], []

    def plan(self, world: World, seat: int, since: float, now: float) -> Plan | None:
        moment, waits = cast(Moment, world.decision(seat)), world.pace >= TURN_PACE
        if not waits and now < since + world.pace:
            return None
        keys, self._tapped = self._tapped or ([] if waits else self._held), []
        moves = [move for key in keys if (move := move_for(key, moment)) is not None]
        if moves:
            self._last = moves[-1]
        elif waits:
            return None
        elif IDLE in moment.names:
            self._last = moment.options[moment.names.index(IDLE)]
        elif self._last is None:
            self._last = moment.options[0]
        return Plan(self._last, now if waits else since + world.pace)
