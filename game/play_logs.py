"""Importing and exporting a player's play."""

import hashlib
import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np

from game import catalog
from game.definition import Game, Line
from game.jsonl import Lines
from game.record import Record
from game.store import games, players
from game.store.database import Database, new_id, to_json, transaction
from learners.learner import Progress, unwatched


@dataclass
class Imported:
    games: int = 0
    moves: int = 0
    repeated_moves: int = 0

    def __str__(self) -> str:
        skipped = f", skipping {self.repeated_moves:,} already there" if self.repeated_moves else ""
        moves, games = "move" + "s" * (self.moves != 1), "game" + "s" * (self.games != 1)
        return f"Added {self.moves:,} {moves} in {self.games:,} {games}{skipped}."


def export_lines(db: Database, player_id: int, game: Game) -> Iterator[Line]:
    for number, record in enumerate(games.own_play(db, player_id, game.name, enough=math.inf)):
        result = {} if record.won is None else {"won": record.won}
        for line in game.logs.write(record):
            yield {"game": number} | line | result


def import_files(
    db: Database, paths: Sequence[Path], name: str, progress: Progress = unwatched
) -> Imported:
    """Add all of the files or none, leaving out what the player already has."""
    files = [
        _read(path, lambda share, n=n: progress((n + share) / len(paths)))  # type: ignore[misc]
        for n, path in enumerate(paths)
    ]
    total = Imported()
    with transaction(db):
        player_id = players.find_or_add(db, name).id
        played = {game_name for game_name, _ in files}
        known = {each: Overlaps(_fingerprints(db, player_id, each)) for each in played}
        for game_name, records in files:
            game, earlier, added = catalog.game(game_name), known[game_name], []
            for record in records:
                marks = _fingerprint(game, record)
                fresh = _only(record, new := earlier.new_lines(marks))
                total.repeated_moves += _own_moves(record) - _own_moves(fresh)
                if fresh.choices:
                    _store(db, player_id, game, fresh, marks[new].tobytes())
                    added.append(marks[new])
                    total.games, total.moves = total.games + 1, total.moves + _own_moves(fresh)
            earlier.add(added)
    return total


class Overlaps:
    """Finds the lines of a game that were in earlier games, whole or cut off at either end."""

    def __init__(self, known: list[np.ndarray]) -> None:
        self._starting: dict[int, list[np.ndarray]] = defaultdict(list)
        self._within: dict[int, list[tuple[np.ndarray, int]]] = defaultdict(list)
        self._unmatched: dict[int, list[np.ndarray]] = {}
        """Those of `_starting` that the file in hand has not repeated yet."""
        self.add(known)

    def add(self, known: list[np.ndarray]) -> None:
        """Between one file and the next, which may repeat any game again."""
        self._unmatched.clear()
        for marks in filter(len, known):
            self._starting[int(marks[0])].append(marks)
            for place, mark in enumerate(marks[1:].tolist(), 1):
                self._within[mark].append((marks, place))

    def new_lines(self, marks: np.ndarray) -> np.ndarray:
        new = np.ones(len(marks), bool)
        for earlier, place in self._within.get(int(marks[0]), []) if len(marks) else []:
            new[: _agreement(marks, earlier[place:])] = False
        for place, mark in enumerate(marks.tolist()):
            if mark not in self._starting:
                continue
            if (candidates := self._unmatched.get(mark)) is None:
                candidates = self._unmatched[mark] = list(self._starting[mark])
            lengths = (_agreement(marks[place:], earlier) for earlier in candidates)
            number, length = next(((n, k) for n, k in enumerate(lengths) if k), (0, 0))
            if length and new[place]:
                new[place : place + length] = False
                del candidates[number]  # two identical runs in a log are two runs
        return new


def _agreement(one: np.ndarray, other: np.ndarray) -> int:
    """The length of the shorter, if the longer starts with it."""
    length = min(len(one), len(other))
    return length if np.array_equal(one[:length], other[:length]) else 0


def _read(path: Path, progress: Progress) -> tuple[str, list[Record]]:
    lines = Lines.of_file(path, progress)
    game = lines.game()
    with lines.blamed():
        return game.name, list(game.logs.read(lines))


def _fingerprint(game: Game, record: Record) -> np.ndarray:
    """A number for each line that the game exports as."""
    texts = (msgspec.json.encode(line, order="sorted") for line in game.logs.write(record))
    return np.frombuffer(b"".join(hashlib.sha256(text).digest()[:8] for text in texts), "<i8")


def _fingerprints(db: Database, player_id: int, game_name: str) -> list[np.ndarray]:
    return [
        np.frombuffer(noted, "<i8")
        if (noted := games.fingerprint(db, listing.id))
        else _fingerprint(catalog.game(game_name), games.record(db, listing))
        for listing in reversed(games.listings(db, player_id, game_name))
        if listing.own_moves
    ]


def _only(record: Record, lines: np.ndarray) -> Record:
    """A line is either the whole game or one choice, so only the latter kind is ever cut."""
    if lines.all():
        return record
    kept = zip(record.choices, lines, strict=True) if lines.any() else ()
    return replace(record, choices=[choice for choice, keep in kept if keep])


def _own_moves(record: Record) -> int:
    return sum(choice.own for choice in record.choices)


def _store(db: Database, player_id: int, game: Game, record: Record, fingerprint: bytes) -> None:
    listing = games.Listing(
        *(new_id(), player_id, game.name, "import", game.describe(record.setup), time.time()),
        *(record.seconds, len(record.choices), _own_moves(record)),
        finished=True,
        won=record.won,
    )
    games.add(db, listing, record, fingerprint)
    rows = [
        games.ChoiceRow(
            *(listing.id, number, choice.seat, player_id if choice.own else None, None),
            *(choice.shown, choice.landed, to_json(choice.move)),
            None if choice.snapshot is None else to_json(choice.snapshot),
        )
        for number, choice in enumerate(record.choices)
    ]
    games.add_choices(db, rows)
