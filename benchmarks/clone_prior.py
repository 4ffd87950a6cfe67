"""Fit the starting prior for Tetris clones: python -m benchmarks.clone_prior DATA

It learns only from the MIT-licensed logs, and never from a placement that is used for testing.
"""

import json
import sys
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.clone_data import MEASURED, TETRIS, log, records, split
from game.cloning.examples import examples
from game.cloning.fitting import fitted, prior
from game.definition import Line
from game.tetris.bots import BCTS, DELLACHERIE
from learners.decision import RICH
from learners.imitation.choices import Choices
from learners.imitation.clone import Clone
from learners.imitation.gathering import gather
from learners.imitation.network import Network
from learners.imitation.prior import Prior
from learners.imitation.training import Schedule, train
from learners.learner import Example, Imitator

VERSUS, NES = ("p01", "p02"), ("p03", "p04")
PLAYERS = VERSUS + NES
HIDDEN = 64, 32
SCHEDULE = Schedule(passes=8, fewest_steps=0, rate=0.004, pull=30, batch=256, dropout=0.25)
BARE = 1500  # placements of a versus log, for each way of showing less
BARE_PREVIEWS = 0, 1, 5
MIRRORED = str.maketrans("SZJL", "ZSLJ")
CREDIT = (
    "Fitted to placements from yachi/tetrio-replay-report and nestrischamps/nestrischamps, "
    "both under the MIT licence, by benchmarks/clone_prior.py."
)


def clone_afresh(data: Path, training: list[Line], *tested: str) -> Imitator:
    """A clone whose prior has seen none of the tested players."""
    learner, others = Clone(TETRIS.traits), tuple(name for name in PLAYERS if name not in tested)
    learner.prior = prior(TETRIS) if others == PLAYERS else fit_prior(data, others)
    return fitted(learner, TETRIS, records(training))


@cache
def fit_prior(data: Path, players: tuple[str, ...] = PLAYERS) -> Prior:
    rng, features = np.random.default_rng(0), len(TETRIS.traits.features[RICH])
    # A rough first fit finds the rivals that are worth keeping beside each move.
    guide = Network.blank(np.zeros((1, features), np.float32), rng)
    few = gather(islice(next(_lessons(data, players)), 5000), guide, rng).choices
    guide = train(Network.blank(few.rows, rng), few, Schedule(4, 0, 0.01, 10), rng)
    choices = Choices.joined([gather(part, guide, rng).choices for part in _lessons(data, players)])
    network = train(Network.blank(choices.rows[::10], rng, HIDDEN), choices, SCHEDULE, rng)
    return Prior(network, np.array([_taste(weights) for weights in (DELLACHERIE, BCTS)]).T)


def _taste(plain: np.ndarray) -> np.ndarray:
    """A published controller that plays only to survive. RICH starts with its features."""
    weights = np.zeros(len(TETRIS.traits.features[RICH]))
    weights[: len(plain)] = 2 * plain / abs(plain).sum()
    return weights


def _lessons(data: Path, players: tuple[str, ...]) -> Iterator[Iterator[Example]]:
    """Each log, and its mirror image so that the prior favours neither wall."""
    for player in players:
        lines = log(data, player)
        lines = split(lines)[0] + lines[MEASURED : len(lines) * 4 // 5]
        if player in NES:
            lines = lines * 2 + _bare(lines, 0)
        else:
            for n, previews in enumerate(BARE_PREVIEWS):
                lines += _bare(lines[n * BARE : (n + 1) * BARE], previews)
        for version in (lines, [_mirrored(line) for line in lines]):
            yield examples(TETRIS, records(version))


def _bare(lines: list[Line], previews: int) -> list[Line]:
    """As a log without a hold would have them, so that the prior knows such logs too."""
    return [
        line | {"next": line["next"][:previews], "hold": None, "used_hold": None} for line in lines
    ]


def _mirrored(line: Line) -> Line:
    letters = {
        key: line[key].translate(MIRRORED) for key in ("piece", "next", "hold") if line.get(key)
    }
    board = [int(f"{row:010b}"[::-1], 2) for row in line["board"]]
    return line | letters | {"board": board, "cells": [(9 - x, y) for x, y in line["cells"]]}


if __name__ == "__main__":
    prior = {"credit": CREDIT} | fit_prior(Path(sys.argv[1])).dump()
    path = Path(__file__).parents[1] / "assets" / "priors" / "tetris.json"
    path.write_text(json.dumps(prior, separators=(",", ":")) + "\n", "utf-8")
