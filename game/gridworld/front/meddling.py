"""Moving a wall or the goal while an agent runs."""

from typing import Any

from game.gridworld.front.board import Board
from game.gridworld.front.controls import WAYS
from game.gridworld.rules import FLOOR, GOAL, WALL, Cell, beside
from game.gridworld.world import PuzzleWorld, change
from game.refusal import Refusal
from game.ui.front import Effects
from game.ui.kit.canvas import Point
from game.ui.kit.theme import GOLD, WHITE

ADVICE = "Click a cell to put up or take down a wall. Click the star to move it."


class Meddler:
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.cursor: Cell | None = None
        self.carrying = False
        """The goal was clicked, and the next click puts it down."""
        self.note = ADVICE

    def act(
        self, action: str, point: Point | None, board: Board, world: PuzzleWorld, time: float
    ) -> Any:
        """The world's snapshot after a key or a click, if that changes it."""
        level = board.level
        if point is not None:
            self.cursor = board.cell_at(point)
        elif self.cursor is None:  # the first key only brings the cursor out
            self.cursor = level.size[0] // 2, level.size[1] // 2
            return None
        elif action in WAYS and (near := beside(self.cursor, WAYS[action])) in level.tiles:
            self.cursor = near
        if self.cursor is None or action not in ("click", "use", "goal"):
            return None
        if self.cursor == level.goal:
            self.carrying = not self.carrying
            self.note = "Now choose a cell for the star." if self.carrying else ADVICE
            return None
        other = FLOOR if level.tiles[self.cursor] == WALL else WALL
        tile = GOAL if self.carrying or action == "goal" else other
        return self._put(tile, self.cursor, world, time)

    def draw(self, board: Board) -> None:
        if self.carrying:
            board.frame(board.level.goal, GOLD)
        if self.cursor:
            board.frame(self.cursor, WHITE)

    def _put(self, tile: str, cell: Cell, world: PuzzleWorld, time: float) -> Any:
        try:
            if not world.changeable(cell):
                raise Refusal("only walls and empty floor can change")
            _ = world.altered(change(tile, cell)).states  # refused if there would be too many
        except Refusal as refusal:
            self.note = f"Not there: {str(refusal).partition(';')[0]}."
            self.effects.play("refuse")
            return None
        self.carrying, self.note = False, ADVICE
        self.effects.play("swap" if tile == GOAL else "land")
        return [*world.snapshot(), [0, change(tile, cell), time]]
