"""Owners to clone, real and simulated, each with games to learn from and games to test on."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.clone_data import TETRIS, log, records, split
from game import catalog
from game.definition import Game
from game.gridworld import scripted as walkers
from game.jsonl import Lines
from game.record import Record, Setup, recorded
from game.seats import AgentSeat
from game.tron import scripted as riders
from learners.policy import Policy

TRON, GRIDWORLD = catalog.game("tron"), catalog.game("gridworld")
ROUNDS = {"tetris": 60, "tron": 200, "gridworld": 200}  # of a match between two clones
UNSEEN_MAZES = "0", "3", "6", "9"
RIVALS = "random", "cruiser", "hoarder", "hunter", "tactician"


def games_of(owner: str, data: Path) -> tuple[Game, list[Record], list[Record]]:
    if owner in riders.HABITS:
        rider = riders.Scripted(owner)
        return TRON, rounds(rider, range(30)), rounds(rider, range(30, 130))
    if owner in walkers.HABITS:
        walker = walkers.Scripted(owner)
        return GRIDWORLD, runs(walker, range(100, 112)), runs(walker, range(112, 212))
    if owner == "people":
        lines = list(Lines.of_file(data / "mazes" / "people.jsonl"))
        seen = GRIDWORLD.logs.read(line for line in lines if line["maze"] not in UNSEEN_MAZES)
        unseen = GRIDWORLD.logs.read(line for line in lines if line["maze"] in UNSEEN_MAZES)
        return GRIDWORLD, list(seen), list(unseen)
    training, test = split(log(data, owner))
    return TETRIS, records(training), records(test)


def simulated_game(game: Game, setup: Setup, seed: int, policies: Sequence[Policy]) -> Record:
    """Logged as if the first policy were a person."""
    seats = [AgentSeat(p, np.random.default_rng([seed, n])) for n, p in enumerate(policies)]
    return recorded(Record(setup, seed), game.start(setup, seed), seats)


def rounds(rider: Policy, seeds: Iterable[int]) -> list[Record]:
    """Against each of the RIVALS in turn."""
    rivals = [TRON.bots[name].policy() for name in RIVALS]
    return [
        simulated_game(TRON, TRON.trial(None, 2, seed), seed, [rider, rivals[seed % len(rivals)]])
        for seed in seeds
    ]


def runs(walker: Policy, seeds: Iterable[int]) -> list[Record]:
    return [
        simulated_game(GRIDWORLD, GRIDWORLD.trial(None, 1, seed), seed, [walker]) for seed in seeds
    ]
