"""The expert's beam search through the previews and the hold."""

import numpy as np

from game.tetris.appraisal import (
    ATTACKING,
    BOARD_WORTH,
    SPAWN_HEIGHT,
    SURVIVING,
    TALLEST,
    TERMS,
    appraise_boards,
    deed_worth,
    prospects,
)
from game.tetris.batch import ERODED, FULL, LANDING, LANES, at, load_pose, lock_all
from game.tetris.board import ROWS, WIDTH, Board, attack, is_difficult, lock
from game.tetris.pieces import LETTERS, NO_PIECE
from game.tetris.reach import (
    MAPS,
    MOST_OPTIONS,
    PIECE,
    SPIN,
    TURN,
    X,
    Y,
    list_drops,
    list_reachable,
)
from game.tetris.situation import Situation
from learners.decision import Feature
from learners.kernels import bit_length, jitable, kernel, popcount

EXPERT_FEATURES = (Feature("expert value", "what the expert likes"),)
GLANCE = 8, 4  # the width and depth behind that feature
PREVIEWS_TO_ATTACK = 3  # with fewer, waiting for the right piece is too risky

# A node is a row of numbers: the board's columns, and then these.
SPARE, COMBO, CHAINED, INCOMING, FIRST_MOVE, EARNED, WORTH, KEY, FIELDS = range(WIDTH, WIDTH + 9)

UNIT = 1000  # of worth; about what a row of attack earns
TOPPING_OUT = 100 * UNIT
LEFT_BEHIND = UNIT // 20  # for each ply that an option's lines of play did not last
NOTHING = -(2**40)
NO_OPTIONS = np.zeros((0, 5), np.int64)


def glance(now: Situation, options: np.ndarray) -> np.ndarray:
    """The EXPERT feature."""
    return regrets(now, options, *GLANCE)[:, None]


def root(now: Situation, spare: int) -> np.ndarray:
    """The node that a search starts from."""
    return np.array([*now.board, spare, now.combo, now.back_to_back, now.incoming, 0, 0, 0, 0])


def regrets(now: Situation, options: np.ndarray, width: int, depth: int) -> np.ndarray:
    """How far each option fell short of the best, at the last ply that it lasted. The best is 0."""
    if not len(options):
        return np.zeros(0)
    spare, queue = now.hold if now.may_hold else NO_PIECE, now.previews
    if now.may_hold and spare == NO_PIECE and queue:
        spare, queue = queue[0], queue[1:]  # an empty hold offers the same choices as this
    style = ATTACKING if now.rules.modern and len(now.previews) >= PREVIEWS_TO_ATTACK else SURVIVING
    rules = now.rules.height, now.rules.modern, style
    beam = root(now, spare)[None]
    scores = np.zeros(len(options), np.int64)
    beam = grow(beam, now.piece, options, width, scores, *rules)[0]
    for piece in queue[: depth - 1]:
        beam = grow(beam, piece, NO_OPTIONS, width, scores, *rules)[0]
    if not queue and len(beam):
        unused = scores.copy()
        replies = [grow(beam, n, NO_OPTIONS, 1, unused, *rules)[1] for n in range(len(LETTERS))]
        means = np.maximum(replies, beam[:, WORTH] - TOPPING_OUT).sum(axis=0) // len(LETTERS)
        scores -= LEFT_BEHIND
        scores[beam[:, FIRST_MOVE]] = means - means.max()
    return scores / UNIT


@kernel
def grow(
    parents: np.ndarray,
    piece: int,
    first_moves: np.ndarray,
    width: int,
    scores: np.ndarray,
    height: int,
    modern: bool,
    style: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """One ply: the best `width` children, and the worth of each parent's best child.

    It places `piece` or the spare, or on the first ply the `first_moves`, and updates `scores`.
    """
    batch, maps = np.zeros(TERMS * LANES, np.int64), np.zeros(MAPS, np.int64)
    listed = np.empty((2 * MOST_OPTIONS, 5), np.int64)
    beam, child = np.full((width, FIELDS), NOTHING), np.zeros(FIELDS, np.int64)
    by_parent, by_move = np.full(len(parents), NOTHING), np.full(len(scores), NOTHING)
    kept = weakest = 0
    for number in range(len(parents)):
        parent, options = parents[number], first_moves
        if not len(first_moves):
            options = listed[: _list_options(parent, piece, height, modern, batch, maps, listed)]
        for n in range(len(options)):
            if n % LANES == 0:
                try_out(batch, parent, options[n : n + LANES], height, style)
            follow(child, parent, piece, options[n], batch, n % LANES, height, style)
            move = child[FIRST_MOVE] = n if len(first_moves) else parent[FIRST_MOVE]
            by_parent[number] = max(by_parent[number], child[WORTH])
            by_move[move] = max(by_move[move], child[WORTH])
            if child[WORTH] > beam[weakest, WORTH]:
                draw_board(child, parent, options[n])
                kept += _admit(beam, child, weakest)
                weakest = _weakest(beam)
    _rescore(scores, by_move)
    return beam[:kept], by_parent


@jitable
def _list_options(
    node: np.ndarray,
    piece: int,
    height: int,
    modern: bool,
    batch: np.ndarray,
    maps: np.ndarray,
    options: np.ndarray,
) -> int:
    count, tucks = 0, modern and has_overhang(node)
    for choice in range(1 if node[SPARE] == NO_PIECE or node[SPARE] == piece else 2):
        placed = node[SPARE] if choice else piece
        if tucks:
            count += list_reachable(node, placed, height, maps, options[count:])
        else:
            count += list_drops(node, placed, height, batch, options[count:])
    return count


@jitable
def has_overhang(board: Board) -> bool:
    """Whether a covered cell is open from the side. If none is, straight drops will do."""
    for x in range(WIDTH - 1):
        low, high = min(board[x], board[x + 1]), max(board[x], board[x + 1])
        if (~high & ((1 << bit_length(high)) - 1)) >> bit_length(low):
            return True
    return False


@jitable
def try_out(
    batch: np.ndarray, board: Board, options: np.ndarray, height: int, style: np.ndarray
) -> None:
    for lane in range(len(options)):
        option = options[lane]
        load_pose(batch, lane, option[PIECE], option[TURN], option[X], option[Y])
    lock_all(batch, board, len(options))
    appraise_boards(batch, len(options), height, style)


@jitable
def follow(
    child: np.ndarray,
    parent: np.ndarray,
    piece: int,
    option: np.ndarray,
    batch: np.ndarray,
    lane: int,
    height: int,
    style: np.ndarray,
) -> None:
    """Fill in all of a child but its board, which few children are good enough to need."""
    lines, tallest = popcount(batch[at(FULL, lane)]), batch[at(TALLEST, lane)]
    difficult = is_difficult(lines, option[SPIN])
    sent = attack(lines, option[SPIN], parent[COMBO], parent[CHAINED] == 1, tallest == 0)
    spare = child[SPARE] = parent[SPARE] if option[PIECE] == piece else piece
    chained = child[CHAINED] = int(difficult) if lines else parent[CHAINED]
    incoming = child[INCOMING] = max(parent[INCOMING] - sent, 0)
    child[COMBO] = parent[COMBO] + 1 if lines else 0
    earned = parent[EARNED] + deed_worth(option[PIECE], lines, difficult, sent, style)
    earned += style[LANDING] * batch[at(LANDING, lane)] + style[ERODED] * batch[at(ERODED, lane)]
    if batch[at(SPAWN_HEIGHT, lane)] + (0 if lines else incoming) > height:
        earned -= TOPPING_OUT
    outlook = prospects(spare, chained, tallest + incoming, height, style)
    child[EARNED], child[WORTH] = earned, earned + outlook + batch[at(BOARD_WORTH, lane)]


@jitable
def draw_board(child: np.ndarray, parent: np.ndarray, option: np.ndarray) -> None:
    for x in range(WIDTH):
        child[x] = parent[x]
    lock(child, option[PIECE], option[TURN], option[X], option[Y])
    key = child[SPARE]
    for x in range(WIDTH):
        key = (key * 1_000_003 + child[x]) % (2**ROWS - 87)
    child[KEY] = key


@jitable
def _admit(beam: np.ndarray, child: np.ndarray, weakest: int) -> bool:
    """Put a child in place of its worse twin, or else of the weakest. True if the beam grew."""
    place = weakest
    for n in range(len(beam)):
        if beam[n, KEY] == child[KEY]:
            place = n
    grew = beam[place, WORTH] == NOTHING
    if child[WORTH] > beam[place, WORTH]:
        for field in range(FIELDS):
            beam[place, field] = child[field]
    return grew


@jitable
def _weakest(beam: np.ndarray) -> int:
    weakest, worth = 0, beam[0, WORTH]
    for n in range(len(beam)):
        if beam[n, WORTH] < worth:
            weakest, worth = n, beam[n, WORTH]
    return weakest


@jitable
def _rescore(scores: np.ndarray, by_move: np.ndarray) -> None:
    best = NOTHING
    for worth in by_move:
        best = max(best, worth)
    for move in range(len(scores) if best > NOTHING else 0):
        lasted = by_move[move] > NOTHING
        scores[move] = by_move[move] - best if lasted else scores[move] - LEFT_BEHIND
