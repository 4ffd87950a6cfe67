"""Reading a file that someone else has sent."""

from pathlib import Path

from game.league.cards import blaming
from game.refusal import Refusal


def read_text(path: Path, most_bytes: int, kind: str) -> str:
    with blaming(path.name):
        if not path.is_file():  # a pipe or a device could block
            raise Refusal("it is not a file" if path.exists() else "there is no such file")
        if path.stat().st_size > most_bytes:
            raise Refusal(f"{kind} may be at most {most_bytes:,} bytes")
        try:
            return path.read_text("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
    raise Refusal(f"{path.name}, line {line}: not UTF-8 text; save it as UTF-8")
