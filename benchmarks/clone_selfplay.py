"""A Tetris clone left to itself, beside its owner: python -m benchmarks.clone_selfplay DATA

It plays each of its owner's unseen games from the same board, with the same pieces, previews and
hold, and with the same garbage after each placement. To show how much of a gap comes of errors
that pile up, it also makes single moves in its owner's positions.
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
from learners.decision import Decision
from learners.policy import Policy

PLAYERS = "p01", "p03", "p09", "p10"
LONGEST = 150  # placements; a longer game is played in stretches, each from the owner's board
REPEATS = 10
BLOCK, RESAMPLES = 25, 2000  # placements that are resampled together, and how often


def tally(counts: Counter[str], well: Well, move: Placement, seconds: float) -> None:
    holes = _holes(well)
    well.place(move, 0.0)
    lines = len(well.last.cleared)
    counts.update(pieces=1, holes=max(_holes(well) - holes, 0), clears=lines > 0, quads=lines == 4)
    counts.update(height=max(well.board).bit_length(), holds=move.held, attack=well.last.attack)
    counts["ms"] += round(seconds * 1000)


def figures(counts: Counter[str]) -> dict[str, float]:
    each = {name: counts[name] / counts["pieces"] for name in ("holes", "height", "holds")}
    each["quads"] = counts["quads"] / np.maximum(counts["clears"], 1)
    return each | {name: counts[name] / counts["pieces"] for name in ("attack", "ms")}


def compare(policy: Policy, lines: list[Line]) -> tuple[list[Counter[str]], Counter, Counter]:
    """The owner's counts by block, the clone's by itself, and its own in the owner's positions."""
    theirs: list[Counter[str]] = []
    free, led, rng = Counter[str](), Counter[str](), np.random.default_rng(0)
    for record in _stretches(lines):
        world, seen = TETRIS.start(record.setup, 0), []
        for number, choice in enumerate(replay(record, world)):
            decision = world.decision(0)
            seen.append(decision.situation)
            if number % BLOCK == 0:
                theirs.append(Counter())
            tally(theirs[-1], _well(seen[-1]), choice.move, choice.landed - choice.shown)
            for _ in range(REPEATS if decision.options else 0):
                _move(policy, decision, _well(seen[-1]), led, rng)
        garbage = [choice.snapshot.get("garbage") or 0 for choice in record.choices]
        for _ in range(REPEATS):
            _play(policy, seen, garbage, free, rng)
    return theirs, free, led


def _well(now: Situation) -> Well:
    return Well(IMPORTED, 0, now.board, combo=now.combo, back_to_back=now.back_to_back)


def _move(
    policy: Policy, decision: Decision, well: Well, counts: Counter[str], rng: np.random.Generator
) -> Placement:
    option = policy.choose(decision, rng)
    tally(counts, well, decision.options[option], policy.seconds(decision, option, rng) or 0)
    return decision.options[option]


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
        move = _move(policy, decision, well, counts, rng)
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


def luck(blocks: list[Counter[str]]) -> dict[str, float]:
    """Half the width of each figure's 95% interval, by resampling blocks."""
    names = list(blocks[0])
    table = np.array([[block[name] for name in names] for block in blocks])
    draws = np.random.default_rng(0).integers(len(blocks), size=(RESAMPLES, len(blocks)))
    resampled = figures(dict(zip(names, table[draws].sum(axis=1).T, strict=True)))
    return {name: np.ptp(np.quantile(each, (0.025, 0.975))) / 2 for name, each in resampled.items()}


def describe(title: str, blocks: list[Counter[str]], free: Counter[str], led: Counter[str]) -> None:
    theirs, errors = figures(sum(blocks, Counter())), luck(blocks)
    names = [name for name, value in theirs.items() if value]
    print(title, *(f" {n} {theirs[n]:.3g} ±{errors[n] / theirs[n]:.0%}" for n in names))
    for how, mine in ("by itself", figures(free)), ("in its owner's positions", figures(led)):
        print(f"  {how}:", *(f" {name} {mine[name] / theirs[name] - 1:+.0%}" for name in names))


def main(data: Path, players: Sequence[str]) -> None:
    print("The owner's figure with its 95% interval, and how far the clone's is from it.")
    for player in players:
        training, test = split(log(data, player))
        describe(player, *compare(clone_afresh(data, training, player), test))
        if player in IN_PRIOR:
            describe(f"{player}, shipped prior", *compare(clone_afresh(data, training), test))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or PLAYERS)
