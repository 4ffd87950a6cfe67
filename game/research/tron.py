"""Tron for PettingZoo: every rider moves at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from game.research.pictures import METADATA, checked_mode, rendered
from game.tron.arena import RIDERS, STRIDE, WAYS, point
from game.tron.definition import GAME
from game.tron.rules import Position
from game.tron.world import SURVIVAL_REWARD, Round

FREE, BLOCKED, OWN_HEAD, RIVAL_HEAD = range(4)
ANY_WAY = np.ones(len(WAYS), np.int8)
NOT_BACK = list(1 - np.roll(np.eye(len(WAYS), dtype=np.int8), 2, axis=1))  # by heading

Observations = dict[str, dict[str, np.ndarray]]


class TronEnv(ParallelEnv):
    """Actions are up, right, down and left. As for a person, turning back keeps straight on.

    `arena` is a name or a file, with ":medium" or ":large" to stretch it. A seed given to `reset`
    picks the starts of the arcade's test round with that seed, until another seed is given.
    """

    metadata = METADATA | {"name": "understudy_tron_v0"}
    _opening: Position
    _board: bytearray
    _first_board: bytes
    _grid: np.ndarray

    def __init__(
        self, arena: str = "walled", riders: int = 2, render_mode: str | None = None
    ) -> None:
        if riders not in GAME.seats:
            raise ValueError(
                f"there can be {GAME.seats[0]} to {GAME.seats[-1]} riders, not {riders}"
            )
        self.render_mode, self._rules = checked_mode(render_mode), arena
        self.possible_agents = [f"rider_{digit}" for digit in RIDERS[:riders]]
        self.agents: list[str] = []
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._deal(0)
        board = spaces.Box(FREE, RIVAL_HEAD, self._grid.shape, np.int8)
        mask = spaces.Box(0, 1, ANY_WAY.shape, np.int8)
        self.observation_spaces = {
            a: spaces.Dict(observation=board, action_mask=mask) for a in self._seats
        }
        self.action_spaces = {agent: spaces.Discrete(len(WAYS)) for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict | None = None
    ) -> tuple[Observations, dict]:
        if seed is not None:
            self._deal(seed)
        self.agents, self.position = list(self.possible_agents), self._opening
        self._board[:] = self._first_board
        seen = {agent: self._observe(seat, ANY_WAY) for agent, seat in self._seats.items()}
        return seen, {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, int]) -> tuple[Observations, dict, dict, dict, dict]:
        agents, board, ways = self.agents, self._board, {}
        for agent in agents:
            rider, way = self.position.riders[seat := self._seats[agent]], int(actions[agent])
            if not 0 <= way < len(WAYS):
                raise ValueError(f"an action is from 0 to {len(WAYS) - 1}, not {way}")
            ways[seat] = rider.way if rider.moves and way == rider.way ^ 2 else way
            board[rider.cell] = BLOCKED
        self.position = position = self.position.after(ways)
        rewards, ended = dict.fromkeys(agents, SURVIVAL_REWARD), dict.fromkeys(agents, False)
        crash, riders, seen, infos = False, position.riders, {}, dict[str, dict]()
        for seat in ways:
            if riders[seat].crashed:
                crash, board[position.arena.step(riders[seat].cell, ways[seat])] = True, BLOCKED
        for seat in ways:
            board[riders[seat].cell] = BLOCKED if riders[seat].crashed else RIVAL_HEAD
        for agent, seat in zip(agents, ways, strict=True):
            seen[agent], infos[agent] = self._observe(seat, NOT_BACK[ways[seat]]), {}
        truncated = ended.copy()
        if crash:
            self._settle(rewards, ended)
        return seen, rewards, ended, truncated, infos

    def render(self) -> Any:
        marks = [list(row) for row in self.position.arena.walls]
        for digit, rider in zip(RIDERS, self.position.riders, strict=False):
            for x, y in (point(step.cell) for step in rider.history()):
                marks[y][x] = digit
            marks[y][x] = "@"
        return rendered(["".join(row) for row in marks], self.render_mode)

    def _deal(self, seed: int) -> None:
        self._round: Round = GAME.start(GAME.trial(self._rules, len(self._seats), seed), seed)
        self._opening = self.position = self._round.position
        arena = self._round.arena
        # Laid out as the rules number their cells, and seen through an array of the arena's size.
        self._board = bytearray(STRIDE * (arena.height + 2))
        grid = np.frombuffer(self._board, np.int8).reshape(-1, STRIDE)[1:-1, : arena.width]
        grid[:] = [[mark == "#" for mark in row] for row in arena.walls]
        for rider in self._opening.riders:
            self._board[rider.cell] = RIVAL_HEAD
        self._grid, self._first_board = grid, bytes(self._board)

    def _observe(self, seat: int, mask: np.ndarray) -> dict[str, np.ndarray]:
        board, cell = self._board, self.position.riders[seat].cell
        mark, board[cell] = board[cell], OWN_HEAD
        seen = {"observation": self._grid.copy(), "action_mask": mask.copy()}
        board[cell] = mark
        return seen

    def _settle(self, rewards: dict[str, float], ended: dict[str, bool]) -> None:
        """Pay those whose round has ended what the arcade would."""
        world, position = self._round, self.position
        world.position, world.over = position, position.over
        for agent in self.agents:
            if not world.waiting(seat := self._seats[agent]):
                paid = SURVIVAL_REWARD * (position.riders[seat].moves - 1)
                rewards[agent], ended[agent] = world.earned(seat) - paid, True
        self.agents = [agent for agent in self.agents if not ended[agent]]
