"""A person's seat at Falling Blocks."""

from collections import deque
from typing import cast

import pygame

from game.match import Plan
from game.tetris.front.handling import AutoRepeat, FallingPiece
from game.tetris.pieces import Placement
from game.tetris.world import TetrisWorld
from game.ui.front import Controls, Effects
from game.ui.kit.inputs import Binding
from game.world import World
from learners.knob import Knob, settled

BINDINGS = (
    Binding("left", "Move left", (pygame.KSCAN_LEFT,), "←"),
    Binding("right", "Move right", (pygame.KSCAN_RIGHT,), "→"),
    Binding("soft drop", "Soft drop", (pygame.KSCAN_DOWN,), "↓"),
    Binding("hard drop", "Hard drop", (pygame.KSCAN_SPACE,), "↑"),
    Binding("turn right", "Turn right", (pygame.KSCAN_UP, pygame.KSCAN_X), "A"),
    Binding("turn left", "Turn left", (pygame.KSCAN_Z, pygame.KSCAN_LCTRL), "B"),
    Binding("half turn", "Half turn", (pygame.KSCAN_A,), "Y"),
    Binding("hold", "Hold", (pygame.KSCAN_C, pygame.KSCAN_LSHIFT), "LB"),
)
HANDLING = (
    Knob(
        "das",
        "Repeat delay (DAS)",
        {ms: f"{ms} ms" for ms in (round(f * 50 / 6) for f in range(6, 41))},
        167,
    ),
    Knob(
        "arr",
        "Repeat rate (ARR)",
        {ms: f"{ms} ms" if ms else "Instant" for ms in (0, 5, 8, 12, 17, 25, 33, 50, 67, 83)},
        33,
    ),
    Knob("sdf", "Soft drop", {n: f"{n}×" for n in (5, 10, 20, 40, 80)} | {10**5: "Instant"}, 20),
)
_SIDES = {"left": -1, "right": 1}
_TURNS = {"turn right": 1, "half turn": 2, "turn left": 3}


class TetrisControls(Controls):
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.piece: FallingPiece | None = None
        self.faults = 0
        self._pushes: deque[tuple[str, bool, float]] = deque()
        self.let_go()

    def push(self, action: str, down: bool, now: float) -> None:
        self._pushes.append((action, down, now))

    def let_go(self) -> None:
        handling = settled(HANDLING, self.effects.settings.handling)
        self._repeat = AutoRepeat(handling["das"] / 1000, handling["arr"] / 1000)
        self._soft_drop, self._dropping = handling["sdf"], False
        self._pushes.clear()

    def plan(self, world: World, seat: int, since: float, now: float) -> Plan | None:
        well = cast(TetrisWorld, world).wells[seat]
        if not (self.piece and self.piece.well is well and self.piece.number == well.placed):
            self.piece = FallingPiece(well, now)
        placement = self._take_pushes(self.piece) or self._pass_time(self.piece, now)
        if placement is None:
            return None
        self.faults += well.rules.counts == "time" and self.piece.wasteful
        return Plan(placement, now)

    def summary(self) -> dict[str, str]:
        racing = self.piece and self.piece.well.rules.counts == "time"
        return {"Finesse faults": str(self.faults)} if racing else {}

    def _take_pushes(self, piece: FallingPiece) -> Placement | None:
        """Whatever follows a hard drop waits for the next piece."""
        while self._pushes:
            action, down, time = self._pushes.popleft()
            piece.presses += down and (action in _SIDES or action in _TURNS)
            if action in _SIDES:
                self._repeat.push(_SIDES[action], down, time)
                if down and piece.shift(_SIDES[action]):
                    self.effects.play("move")
            elif action == "soft drop":
                self._dropping = down
                if down:
                    piece.nudge_down()
            elif down and action in _TURNS and piece.turn(_TURNS[action]):
                self.effects.play("turn")
            elif down and action == "hold":
                self.effects.play("swap" if piece.hold(time) else "move")
            elif down and action == "hard drop":
                return piece.hard_drop()
        return None

    def _pass_time(self, piece: FallingPiece, now: float) -> Placement | None:
        if sum(piece.shift(self._repeat.direction) for _ in range(self._repeat.repeats(now))):
            self.effects.play("move")
        return piece.fall(now, self._soft_drop if self._dropping else 1)
