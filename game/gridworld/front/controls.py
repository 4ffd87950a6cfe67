"""A person's seat at a puzzle."""

from collections import deque
from typing import cast

import pygame

from game.gridworld import table
from game.gridworld.decision import PuzzleDecision
from game.gridworld.rules import Level
from game.gridworld.world import UNDO, PuzzleWorld
from game.match import Plan
from game.ui.front import Controls, Effects
from game.ui.kit.inputs import Binding
from game.world import World
from learners.knob import Knob, settled

BINDINGS = (
    Binding("up", "Up", (pygame.KSCAN_UP, pygame.KSCAN_W), "↑"),
    Binding("down", "Down", (pygame.KSCAN_DOWN, pygame.KSCAN_S), "↓"),
    Binding("left", "Left", (pygame.KSCAN_LEFT, pygame.KSCAN_A), "←"),
    Binding("right", "Right", (pygame.KSCAN_RIGHT, pygame.KSCAN_D), "→"),
    Binding("undo", "Undo", (pygame.KSCAN_Z, pygame.KSCAN_BACKSPACE), "B"),
    Binding("use", "Wipe; in Watch, a wall", (pygame.KSCAN_SPACE,), "Y"),
    Binding("goal", "In Watch, the goal", (pygame.KSCAN_G,), "LB"),
)
HANDLING = (
    Knob(
        "walk",
        "Holding a key",
        {0: "One step", 200: "Strolls", 130: "Walks", 80: "Runs"},
        130,
    ),
)
REPEAT_AFTER = 0.24  # seconds
WAYS = {"up": "U", "down": "D", "left": "L", "right": "R"}
_KITCHEN = {"up": table.HOME, "left": table.LEFT, "right": table.RIGHT, "use": table.CLEAN}


def move_for(action: str, decision: PuzzleDecision) -> str | None:
    """The move that a key stands for here."""
    if isinstance(decision.puzzle, Level):
        return WAYS.get(action)
    if action == "down":
        return table.GET if decision.position.held == table.NOTHING else table.DROP
    return _KITCHEN.get(action)


class PuzzleControls(Controls):
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.balked = ""
        """A move that would have changed nothing, so was not counted. The view clears it."""
        self._taps: deque[str] = deque()
        self._held: list[str] = []
        self._repeat_at = 0.0

    def push(self, action: str, down: bool, now: float) -> None:
        self._held = [held for held in self._held if held != action] + [action] * down
        self._repeat_at = now + REPEAT_AFTER
        if down:
            self._taps.append(action)

    def let_go(self) -> None:
        self._taps.clear()
        self._held.clear()

    def plan(self, world: World, seat: int, since: float, now: float) -> Plan | None:
        world = cast(PuzzleWorld, world)
        while self._taps:
            if move := self._move(self._taps.popleft(), world, seat):
                return Plan(move, now)
        every = settled(HANDLING, self.effects.settings.handling)["walk"] / 1000
        if every and self._held and now >= self._repeat_at:
            self._repeat_at = now + every
            if _repeats(self._held[-1], world.decision(seat)):
                move = self._move(self._held[-1], world, seat)
                return Plan(move, now) if move else None
        return None

    def _move(self, action: str, world: PuzzleWorld, seat: int) -> str | None:
        walker = world.walkers[seat]
        if action == "undo":
            return UNDO if walker.earlier else None
        move, here = move_for(action, walker.now), walker.now.position
        if move is None or walker.verdict is not None:
            return None
        if all(after == here for after, _ in world.puzzle.outcomes(here, move)):
            self.balked = move
            return None
        return move


def _repeats(action: str, decision: PuzzleDecision) -> bool:
    """A held key only walks: it stops short of a wall, a fall, a push and a door."""
    level, here = decision.puzzle, decision.position
    if not isinstance(level, Level) or action not in WAYS:
        return action == "undo"
    outcomes = [after for after, _ in level.outcomes(here, WAYS[action])]
    return outcomes[0] != here and all(
        level.verdict(after) is not False
        and after.crates == here.crates
        and level.keys_held(after) >= level.keys_held(here)
        for after in outcomes
    )
