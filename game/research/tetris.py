"""Classic Tetris for Gymnasium. An action is one of the falling piece's straight drops."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from game.research.pictures import METADATA, checked_mode, rendered
from game.tetris.batch import (
    AFTER,
    DROP_COUNTS,
    FULL,
    PLAIN_ROWS,
    PLAIN_UNITS,
    SIZE,
    TOP,
    at,
    load_drops,
    lock_all,
    measure_plain,
)
from game.tetris.board import WIDTH
from game.tetris.pieces import LETTERS
from game.tetris.rules import DEAL, deal, rule_sets
from learners.kernels import jitable, kernel, popcount

DROPS, FEATURES = int(DROP_COUNTS.max()), len(PLAIN_UNITS)
MOST = 4000.0  # above any feature of any board

Observation = dict[str, Any]


class Boards:
    """Several games that move together, on the rules and features that the arcade uses."""

    def __init__(self, count: int, rules: str) -> None:
        classic = {name: each for name, each in rule_sets().items() if not each.modern}
        if rules not in classic:
            raise ValueError(f"rules can be {' or '.join(classic)}, not {rules!r}")
        self.count, self.height = count, classic[rules].height
        self.columns = np.zeros((count, WIDTH), np.int64)
        self.over = np.ones(count, bool)
        self.space = spaces.Dict(
            board=spaces.Box(0, 1, (self.height, WIDTH), np.int8),
            piece=spaces.Discrete(len(LETTERS)),
            features=spaces.Box(0, MOST, (DROPS, FEATURES), np.float32),
            action_mask=spaces.Box(0, 1, (DROPS,), np.int8),
        )
        self.pieces = np.zeros(count, np.int64)
        self._seed, self._dealt = 0, 0

    def restart(self, seed: int | None) -> Observation:
        """With a seed, board n gets the pieces of the arcade's game `seed + n`."""
        if seed is not None:
            self._seed, self._dealt = seed, 0
        self.over[:] = True
        return self.step(np.zeros(self.count, np.int64))[0]

    def step(self, actions: np.ndarray) -> tuple[Observation, np.ndarray]:
        """Play on each board, or clear it if its game was over. Returns the lines too."""
        count, falling, self.pieces = self.count, self.pieces, self._next_pieces()
        cells = np.empty((count, self.height, WIDTH), np.int8)
        features = np.empty((count, DROPS, FEATURES), np.float32)
        masks, lines = np.empty((count, DROPS), np.int8), np.zeros(count)
        advance(
            self.columns, self.over, falling, actions, self.pieces, lines, cells, features, masks
        )
        seen = {"board": cells, "piece": self.pieces.copy(), "features": features}
        return seen | {"action_mask": masks}, lines

    def rows(self, number: int) -> list[str]:
        columns = self.columns[number].tolist()
        return ["".join(".#"[c >> y & 1] for c in columns) for y in reversed(range(self.height))]

    def _next_pieces(self) -> np.ndarray:
        stretch, place = divmod(self._dealt, DEAL)
        if not place:
            deals = [
                deal(self._seed + n, False, stretch).astype(np.int8) for n in range(self.count)
            ]
            self._deals = np.array(deals).T
        self._dealt += 1
        return self._deals[place].astype(np.int64)


@kernel
def advance(
    boards: np.ndarray,
    over: np.ndarray,
    falling: np.ndarray,
    actions: np.ndarray,
    coming: np.ndarray,
    lines: np.ndarray,
    cells: np.ndarray,
    features: np.ndarray,
    masks: np.ndarray,
) -> None:
    batch, height = np.zeros(SIZE, np.int64), cells.shape[1]
    for n in range(len(boards)):
        board, cleared = boards[n], 0
        if over[n]:
            board[:] = 0
        else:
            cleared = _drop(batch, board, falling[n], actions[n], height)
        lines[n] = max(cleared, 0)
        fits = _offer(batch, board, coming[n], height, features[n], masks[n])
        over[n] = cleared < 0 or not fits
        for y in range(height):
            for x in range(WIDTH):
                cells[n, y, x] = board[x] >> (height - 1 - y) & 1


@jitable
def _drop(batch: np.ndarray, board: np.ndarray, piece: int, lane: int, height: int) -> int:
    """The lines that a drop clears; -1 if it is not on offer."""
    drops = load_drops(batch, board, piece)
    lock_all(batch, board, drops)
    if lane >= drops or batch[at(TOP, lane)] > height:
        return -1
    for x in range(WIDTH):
        board[x] = batch[at(AFTER + x, lane)]
    return popcount(batch[at(FULL, lane)])


@jitable
def _offer(
    batch: np.ndarray,
    board: np.ndarray,
    piece: int,
    height: int,
    features: np.ndarray,
    mask: np.ndarray,
) -> int:
    """Fill in the features and mask of a piece's drops. Returns how many fit."""
    drops, fitting = load_drops(batch, board, piece), 0
    lock_all(batch, board, drops)
    measure_plain(batch, drops, height)
    for lane in range(DROPS):
        fits = lane < drops and batch[at(TOP, lane)] <= height
        mask[lane] = fits
        fitting += fits
        for n in range(FEATURES):
            features[lane, n] = batch[at(PLAIN_ROWS + n, lane)] * PLAIN_UNITS[n] if fits else 0.0
    return fitting


def _seed_of(env: gymnasium.Env | VectorEnv, seed: int | None, started: bool) -> int | None:
    """An unseeded first game draws its seed. Later ones go on with the same run of pieces."""
    return int(env.np_random.integers(2**62)) if seed is None and not started else seed


class TetrisEnv(gymnasium.Env):
    """The reward is lines. A masked action ends the game."""

    metadata = METADATA

    def __init__(self, rules: str = "classic", render_mode: str | None = None) -> None:
        self.boards, self.render_mode = Boards(1, rules), checked_mode(render_mode)
        self.observation_space, self.action_space = self.boards.space, spaces.Discrete(DROPS)
        self._seen: Observation = {}

    def reset(
        self, *, seed: int | None = None, options: dict | None = None
    ) -> tuple[Observation, dict]:
        super().reset(seed=seed)
        return self._single(self.boards.restart(_seed_of(self, seed, bool(self._seen)))), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict]:
        if not 0 <= action < DROPS:
            raise ValueError(f"an action is from 0 to {DROPS - 1}, not {action}")
        if self.boards.over[0]:
            return self._seen, 0.0, True, False, {}
        seen, lines = self.boards.step(np.array([action], np.int64))
        return self._single(seen), lines.item(), self.boards.over.item(), False, {}

    def action_masks(self) -> np.ndarray:
        return self._seen["action_mask"].astype(bool)

    def render(self) -> Any:
        return rendered(self.boards.rows(0), self.render_mode)

    def _single(self, seen: Observation) -> Observation:
        self._seen = {name: each[0] for name, each in seen.items()}
        return self._seen


class TetrisVectorEnv(VectorEnv):
    """Many `TetrisEnv`s in one kernel call. A finished game restarts on the next step."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, rules: str = "classic", render_mode: str | None = None
    ) -> None:
        self.boards, self.num_envs = Boards(num_envs, rules), num_envs
        self.render_mode, self._started = checked_mode(render_mode), False
        self.single_observation_space = self.boards.space
        self.single_action_space = spaces.Discrete(DROPS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict | None = None
    ) -> tuple[Observation, dict]:
        super().reset(seed=seed)
        seed, self._started = _seed_of(self, seed, self._started), True
        return self.boards.restart(seed), {}

    def step(self, actions: Any) -> tuple[Observation, np.ndarray, np.ndarray, np.ndarray, dict]:
        actions = np.array(actions, np.int64)
        if actions.shape != (self.num_envs,) or actions.min() < 0 or actions.max() >= DROPS:
            raise ValueError(f"expected {self.num_envs} actions, each from 0 to {DROPS - 1}")
        seen, lines = self.boards.step(actions)
        return seen, lines, self.boards.over.copy(), np.zeros(self.num_envs, bool), {}

    def render(self) -> Any:
        return tuple(rendered(self.boards.rows(n), self.render_mode) for n in range(self.num_envs))
