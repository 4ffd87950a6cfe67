"""Any puzzle for Gymnasium. An observation is a state's number, as in FrozenLake."""

from bisect import bisect_right
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from game.gridworld import library
from game.gridworld.rules import FLOOR, START, Level, Position
from game.gridworld.setups import setup_for
from game.gridworld.table import CUP, NOTHING, PLACES, SPONGE, Kitchen
from game.research.pictures import CELL, METADATA, checked_mode, rendered


class PuzzleEnv(gymnasium.Env):
    """`level` is a puzzle's name or file. `layout` picks among the levels of an endless kind.

    Every move is allowed. As in Taxi, the mask in `info` marks those that change the state.
    """

    metadata = METADATA

    def __init__(
        self, level: str = "loop-maze", layout: int = 0, render_mode: str | None = None
    ) -> None:
        self.puzzle, self.render_mode = library.find(level, layout), checked_mode(render_mode)
        self.model = model = self.puzzle.model
        states, options = model.shape
        self.observation_space, self.action_space = (
            spaces.Discrete(states),
            spaces.Discrete(options),
        )
        self.state, self._moves, self._limit = model.start, 0, setup_for(self.puzzle)["limit"]
        # Lists, because they are several times quicker than arrays one item at a time.
        self._successors = model.successors.tolist()
        self._odds = model.chances.cumsum(axis=2)[:, :, :-1].tolist()
        self._payoffs, self._ends = model.payoffs.tolist(), model.ends.tolist()
        stays = model.successors == np.arange(states)[:, None, None]
        self._masks = (~stays.all(axis=2)).astype(np.int8)

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[int, dict]:
        super().reset(seed=seed)
        self.state, self._moves = self.model.start, 0
        return self.state, {"action_mask": self._masks[self.state].copy()}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict]:
        if not 0 <= action < len(self.puzzle.moves):
            raise ValueError(f"an action is from 0 to {len(self.puzzle.moves) - 1}, not {action}")
        odds = self._odds[self.state][action]
        outcome = bisect_right(odds, self.np_random.random()) if odds else 0
        self.state = state = self._successors[self.state][action][outcome]
        self._moves += 1
        ended, info = self._ends[state], {"action_mask": self._masks[state].copy()}
        return state, self._payoffs[state], ended, self._moves >= self._limit and not ended, info

    def action_masks(self) -> np.ndarray:
        return self._masks[self.state].astype(bool)

    def render(self) -> Any:
        state = self.puzzle.states[self.state]
        if isinstance(self.puzzle, Level):
            return rendered(_level_rows(self.puzzle, state), self.render_mode, CELL // 8)
        return rendered(_kitchen_rows(state), self.render_mode)


def _level_rows(level: Level, position: Position) -> list[str]:
    """With a gap between cells, where a thin wall can stand."""
    width, height = level.size
    marks = np.full((2 * height - 1, 2 * width - 1), " ")
    for x, y in level.tiles:
        marks[2 * y, 2 * x] = level.tile((x, y), position).replace(START, FLOOR)
    for (x, y), (other_x, other_y) in level.thin_walls:
        marks[y + other_y, x + other_x] = "#"
    for mark, cells in (("C", position.crates), ("@", [position.cell])):
        for x, y in cells:
            marks[2 * y, 2 * x] = mark
    return ["".join(row) for row in marks]


def _kitchen_rows(kitchen: Kitchen) -> list[str]:
    """From the top: the hand (K with the sponge, G with the cup), the cup, and the dirt."""
    hand = "O" if kitchen.failed else {NOTHING: "@", SPONGE: "K", CUP: "G"}[kitchen.held]
    layers = (hand, kitchen.hand), ("C", kitchen.cup), ("D", kitchen.dirty)
    return ["".join(mark if place in where else "." for place in PLACES) for mark, where in layers]
