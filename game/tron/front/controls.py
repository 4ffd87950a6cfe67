"""A person's seat at Light Cycles."""

from collections import deque
from typing import cast

import pygame

from game.match import Plan
from game.tron.arena import WAYS
from game.tron.world import Round
from game.ui.front import Controls, Effects
from game.ui.kit.inputs import Binding
from game.world import World

ACTIONS = ("up", "right", "down", "left")  # in the order of WAYS
MOST_QUEUED = 4
_BUTTONS = "↑→↓←"
_KEYS = (
    ((pygame.KSCAN_UP,), (pygame.KSCAN_RIGHT,), (pygame.KSCAN_DOWN,), (pygame.KSCAN_LEFT,)),
    ((pygame.KSCAN_W,), (pygame.KSCAN_D,), (pygame.KSCAN_S,), (pygame.KSCAN_A,)),
    ((pygame.KSCAN_I,), (pygame.KSCAN_L,), (pygame.KSCAN_K,), (pygame.KSCAN_J,)),
    (
        (pygame.KSCAN_G, pygame.KSCAN_KP_8),
        (pygame.KSCAN_N, pygame.KSCAN_KP_6),
        (pygame.KSCAN_B, pygame.KSCAN_KP_5),
        (pygame.KSCAN_V, pygame.KSCAN_KP_4),
    ),
)
BINDINGS = tuple(
    Binding(action, f"Person {person + 1}: {action}", keys, None if person else button, person)
    for person, own_keys in enumerate(_KEYS)
    for action, keys, button in zip(ACTIONS, own_keys, _BUTTONS, strict=True)
)


class TronControls(Controls):
    """Rides straight on, and takes one of the queued turns at each step."""

    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self._queue: deque[int] = deque()

    def push(self, action: str, down: bool, now: float) -> None:
        way = ACTIONS.index(action)
        repeated = bool(self._queue) and self._queue[-1] == way
        if down and not repeated and len(self._queue) < MOST_QUEUED:
            self._queue.append(way)

    def let_go(self) -> None:
        self._queue.clear()

    def plan(self, world: World, seat: int, since: float, now: float) -> Plan | None:
        """It answers at the last moment, so that every key up to then counts."""
        if now < since + world.pace:
            return None
        rider = cast(Round, world).position.riders[seat]
        while self._queue:
            way = self._queue.popleft()
            # Until it has a trail, a rider may set off in any direction.
            if (way - rider.way) % 2 or (way != rider.way and not rider.moves):
                self.effects.play("turn", -2 * seat)
                return Plan(WAYS[way], since + world.pace)
        return Plan(WAYS[rider.way], since + world.pace)
