"""Logs of simulated play, on fresh seeds."""

import secrets
from pathlib import Path

import numpy as np

from game import folders
from game.definition import Game, Line
from game.record import Record, recorded
from game.seats import AgentSeat
from game.store.database import to_json

LONGEST_GAME = 1000  # moves


def play_log(game: Game, moves: int) -> list[Line]:
    """The lines of about so many moves by the sparring bot."""
    lines: list[Line] = []
    rng, policy = np.random.default_rng(), game.bots[game.sparring].policy()
    while moves > 0:
        seed = secrets.randbits(32)
        setup = game.trial(None, 2, seed)
        world, seats = game.start(setup, seed), [AgentSeat(policy, rng)] * 2
        record = recorded(Record(setup, seed), world, seats, min(2 * moves, LONGEST_GAME))
        moves -= max(sum(choice.own for choice in record.choices), 1)
        lines += [line | {"game": seed} for line in game.logs.write(record)]
    return lines


def reward_log(placements: list[Line]) -> list[Line]:
    """The same placements, two seconds apart, with a press at random after each."""
    signs = np.random.default_rng().choice([1, 1, -1], len(placements)).tolist()
    return [
        line | {"shown": 2 * n, "landed": 2 * n + 2, "presses": [[2 * n + 0.5, sign]]}
        for n, (line, sign) in enumerate(zip(placements, signs, strict=True))
    ]


def as_text(lines: list[Line]) -> str:
    return "".join(f"{to_json(line)}\n" for line in lines)


def as_file(lines: list[Line]) -> Path:
    path = folders.home() / f"{secrets.token_hex(4)}.jsonl"
    path.write_text(as_text(lines), "utf-8")
    return path
