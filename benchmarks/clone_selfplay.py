"""A Tetris clone left to itself, beside its owner: python -m benchmarks.clone_selfplay DATA

It plays each of its owner's unseen games from the same board, with the same pieces, previews and
hold, and with the same garbage after each placement.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from benchmarks.clone_data import TETRIS, log, records, split
from benchmarks.clone_prior import PLAYERS as IN_PRIOR
from benchmarks.clone_prior import clone_afresh
from game.definition import Line
from game.record import Record, replay
from game.tetris.board import fits
from game.tetris.decision import TetrisDecision
from game.tetris.imported import IMPORTED
from game.tetris.pieces import NO_PIECE, Placement, spawn
from game.tetris.situation import Situation
from game.tetris.well import Well
from learners.policy import Policy

PLAYERS = "p01", "p03", "p09", "p10"
LONGEST = 150  # placements; a longer game is played in stretches, each from the owner's board
REPEATS = 4


def tally(counts: Counter[str], well: Well, move: Placement, seconds: float) -> None:
    holes = _holes(well)
    well.place(move, 0.0)
    lines = len(well.last.cleared)
    counts.update(pieces=1, holes=max(_holes(well) - holes, 0), clears=lines > 0, quads=lines == 4)
    counts.update(height=max(well.board).bit_length(), holds=move.held, attack=well.last.attack)
    counts["ms"] += round(seconds * 1000)


def figures(counts: Counter[str]) -> dict[str, float]:
    each = {name: counts[name] / counts["pieces"] for name in ("holes", "height", "holds")}
    each["quads"] = counts["quads"] / counts["clears"]
    return each | {name: counts[name] / counts["pieces"] for name in ("attack", "ms")}


def compare(policy: Policy, lines: list[Line]) -> dict[str, tuple[float, float]]:
    """Each figure for the owner and for the clone."""
    theirs: Counter[str] = Counter()
    mine: Counter[str] = Counter()
    rng = np.random.default_rng(0)
    for record in _stretches(lines):
        world, well, seen = TETRIS.start(record.setup, 0), Well(IMPORTED, 0), []
        for choice in replay(record, world):
            seen.append(world.decision(0).situation)
            well.board = seen[-1].board
            tally(theirs, well, choice.move, choice.landed - choice.shown)
        garbage = [choice.snapshot.get("garbage") or 0 for choice in record.choices]
        for _ in range(REPEATS):
            _play(policy, seen, garbage, mine, rng)
    return {name: (value, figures(mine)[name]) for name, value in figures(theirs).items()}


def _stretches(lines: list[Line]) -> Iterator[Record]:
    for _, group in groupby(lines, lambda line: line["game"]):
        game = list(group)
        for start in range(0, len(game), LONGEST):
            yield from records(game[start : start + LONGEST])


def _play(
    policy: Policy,
    seen: list[Situation],
    garbage: list[int],
    counts: Counter[str],
    rng: np.random.Generator,
) -> None:
    now, shown = seen[0], len(seen[0].previews)
    well, queue = Well(IMPORTED, 0, now.board), _dealt(seen)
    for rows, theirs in zip(garbage, [*seen[1:], seen[-1]], strict=True):
        if len(queue) < 2 or not fits(well.board, *spawn(queue[0], IMPORTED.height)):
            return
        now = now._replace(board=well.board, piece=queue[0], previews=tuple(queue[1 : 1 + shown]))
        decision = TetrisDecision(now._replace(combo=well.combo, back_to_back=well.back_to_back))
        option = policy.choose(decision, rng)
        move = decision.options[option]
        tally(counts, well, move, policy.seconds(decision, option, rng) or 0)
        queue = queue[2 if move.held and now.hold == NO_PIECE else 1 :]
        now = now._replace(hold=now.piece) if move.held else now
        columns = zip(well.board, theirs.board, strict=True)
        well.board = tuple(own << rows | other % (1 << rows) for own, other in columns)


def _dealt(seen: list[Situation]) -> list[int]:
    """The pieces in the order that they came. The first hold takes two from the queue."""
    queue = [seen[0].piece, *seen[0].previews]
    for before, now in pairwise(seen):
        queue += now.previews[-2 if before.hold == NO_PIECE != now.hold else -1 :]
    return queue


def _holes(well: Well) -> int:
    return sum(column.bit_length() - column.bit_count() for column in well.board)


def describe(compared: dict[str, tuple[float, float]]) -> str:
    return "  ".join(
        f"{name} {theirs:.3g} ({mine / theirs - 1:+.0%})"
        for name, (theirs, mine) in compared.items()
        if theirs
    )


def main(data: Path, players: Sequence[str]) -> None:
    print("The owner's figure, and how far the clone's is from it.")
    for player in players:
        training, test = split(log(data, player))
        print(player, describe(compare(clone_afresh(data, training, player), test)))
        if player in IN_PRIOR:
            print("  shipped prior:", describe(compare(clone_afresh(data, training), test)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or PLAYERS)
