"""An agent's card: one uncompressed JSON file of data, with a version and a checksum."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from game import names
from game.catalog import GAMES
from game.refusal import Refusal

SUFFIX = ".understudy"
FORMAT, VERSION = "understudy card", 1
MOST_BYTES = 4_000_000
DEEPEST = 16  # lists and objects within each other
LARGEST = 1e15

Count = Annotated[int, msgspec.Meta(ge=0, le=10**18)]
Word = Annotated[str, msgspec.Meta(max_length=names.LONGEST)]


class Card(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    game: Word
    kind: Literal["bot", "taught", "clone"]
    method: Word
    """How it learns, or which built-in agent it is."""
    moves: Count = 0
    presses: Count = 0
    picks: dict[str, Any] = {}
    rules: Word | None = None
    settings: dict[str, Any] = {}
    state: dict[str, Any] = {}

    @property
    def label(self) -> str:
        """On a board, where a built-in agent must not pass for someone's own work."""
        return names.checked(self.name) + " (built in)" * (self.kind == "bot")

    @property
    def checksum(self) -> str:
        return _hashed(msgspec.structs.astuple(self))

    @property
    def digest(self) -> str:
        """The same for all cards that play alike, whatever they are called."""
        return _hashed([self.game, self.kind, self.method, self.settings, self.state])


class Seal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What makes a card a player's entry in a shared folder."""

    player: str
    member: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    """The player's public key."""
    entered: Count
    day: Count
    score: float
    signature: str = ""


class _Heading(msgspec.Struct):
    format: str = ""
    version: int = 0


class _File(_Heading, kw_only=True, forbid_unknown_fields=True):
    checksum: str
    entry: Seal | None = None
    agent: Card


def encode(card: Card, seal: Seal | None = None) -> bytes:
    _check(card)
    file = _File(FORMAT, VERSION, checksum=card.checksum, entry=seal, agent=card)
    content = msgspec.json.encode(file) + b"\n"
    _check_size(content)
    return content


def decode(content: bytes) -> tuple[Card, Seal | None]:
    """A card of sound form. Whether its agent can play is for `vetting` to say."""
    _check_size(content)
    try:
        text = content.decode("utf-8-sig")
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.format != FORMAT or heading.version < 1:
            raise Refusal("it is not an agent card")
        if heading.version > VERSION:
            raise Refusal("it was made by a newer Understudy; update to open it")
        file = msgspec.json.decode(text, type=_File)
    except msgspec.ValidationError as error:
        raise Refusal(f"it is not a sound agent card ({ascii(str(error))[1:-1][:120]})") from None
    except (ValueError, RecursionError):
        raise Refusal("it is damaged, or has not finished arriving") from None
    _check(file.agent)
    if file.checksum != file.agent.checksum:
        raise Refusal("it has been changed since it was made")
    return file.agent, file.entry


def read(path: Path) -> bytes:
    """Never more than a card's worth, and never from a pipe or device, which could block."""
    if not path.is_file():
        raise Refusal("it is not a file" if path.exists() else "there is no such file")
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def write(path: Path, content: bytes) -> None:
    """A reader finds the old file or the new one, never a part of either."""
    if path.exists() and not path.is_file():
        raise Refusal("it is not a file")
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        if draft.exists():
            draft.unlink()


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Name the file or agent that a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{what}: {refusal}") from None
    except OSError as error:
        raise Refusal(f"{what}: {error.strerror}") from None


def _hashed(value: object) -> str:
    """By value, so that another layout or other line ends make no difference."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _check_size(content: bytes) -> None:
    if len(content) > MOST_BYTES:
        raise Refusal(f"it is larger than a card's limit of {MOST_BYTES // 10**6} MB")


def _check(card: Card) -> None:
    names.checked(card.name)
    if card.game not in GAMES:
        raise Refusal(f"it plays {card.game!r}, and cards are for {', '.join(GAMES)}")
    _check_values([card.picks, card.settings, card.state], DEEPEST)


def _check_values(values: Iterable[Any], depth: int) -> None:
    if depth < 0:
        raise Refusal(f"its data is nested more than {DEEPEST} deep")
    for value in values:
        if isinstance(value, int | float):
            if not -LARGEST <= value <= LARGEST:
                raise Refusal("it holds a number that is out of range")
        elif isinstance(value, dict | list | tuple):
            _check_values(value.values() if isinstance(value, dict) else value, depth - 1)
