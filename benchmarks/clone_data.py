"""Real players' Tetris logs, and the split that every cloning figure uses."""

from pathlib import Path

from game import catalog
from game.definition import Line
from game.jsonl import Lines
from game.record import Record

TETRIS = catalog.game("tetris")
MEASURED = 12_000  # placements at the start of a log; the last fifth of them are the test


def log(data: Path, player: str) -> list[Line]:
    return list(Lines.of_file(data / "tetris" / f"{player}.jsonl"))


def split(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    end = min(len(lines), MEASURED)
    return lines[: end * 4 // 5], lines[end * 4 // 5 : end]


def records(lines: list[Line]) -> list[Record]:
    return list(TETRIS.logs.read(iter(lines)))
