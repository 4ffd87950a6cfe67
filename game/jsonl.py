"""Reading JSON Lines so that any complaint names the file and the line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from game import catalog
from game.definition import Game, Line
from game.refusal import Refusal
from learners.learner import Progress, unwatched

LARGEST_LOG = 250 * 2**20  # bytes; about a million placements


class Lines(Iterator[Line]):
    """The objects in a log, and the number of the line that was taken last."""

    def __init__(self, name: str, texts: Iterable[str], progress: Progress = unwatched) -> None:
        self.name, self.number = name, 0
        self._texts = texts
        self._numbered = enumerate(texts, 1)
        self._progress = progress

    @classmethod
    def of_file(cls, path: Path, progress: Progress = unwatched) -> "Lines":
        try:
            if path.stat().st_size > LARGEST_LOG:
                raise Refusal(f"{path}: a log may be at most {LARGEST_LOG >> 20} MB; split it")
            return cls(str(path), path.read_text("utf-8-sig").split("\n"), progress)
        except OSError as error:
            raise Refusal(f"{path}: {error.strerror}") from error
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise Refusal(f"{path}, line {line}: not UTF-8 text; save it as UTF-8") from error

    def __next__(self) -> Line:
        for number, text in self._numbered:
            if text.strip():
                self.number = number
                if number % 1000 == 0 and isinstance(self._texts, list):
                    self._progress(number / len(self._texts))
                return _decoded(text)
        raise StopIteration

    def game(self) -> Game:
        """The game that a file is a log of, judged by its first line."""
        ahead = Lines(self.name, self._texts)
        with ahead.blamed():
            if (first := next(ahead, None)) is None:
                raise Refusal("the log is empty")
            for game in catalog.games():
                if game.logs.recognises(first):
                    return game
            raise Refusal("these keys are not those of any game's log")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn a complaint about a line into a refusal that says where it is."""
        try:
            yield
        except (Refusal, msgspec.DecodeError, RecursionError) as error:
            where = f"{self.name}, line {self.number}" if self.number else self.name
            raise Refusal(f"{where}: {error}".replace("`$.", "`")) from error


def _decoded(text: str) -> Line:
    try:
        return msgspec.json.decode(text, type=Line)
    except msgspec.DecodeError as error:
        raise Refusal(f"each line must be one whole JSON object, in braces ({error})") from error
