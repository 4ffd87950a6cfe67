"""Every puzzle by name: the campaign, the papers' worlds, endless ones and the user's own."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from game import folders
from game.gridworld import generator, table
from game.gridworld.puzzle import Puzzle
from game.gridworld.rules import Level
from game.gridworld.text import MOST_HEADING, digest, parse, shared, written
from game.refusal import Refusal

SUFFIX = ".txt"
MOST_BYTES = 20_000
ENDLESS = {f"endless-{name}": name for name in generator.KINDS}
MINE = "mine/"  # begins the names of the user's levels, so that none can hide a built-in one


@dataclass(frozen=True)
class Entry:
    """One of the user's files: a level, or the reason why it is not one."""

    name: str
    level: Level | None
    fault: str = ""


@cache
def _shelf(folder: str) -> dict[str, Level]:
    """Built-in files are named `NN-name.txt`, in the order of play."""
    found = sorted((files("levels") / "puzzles" / folder).iterdir(), key=lambda file: file.name)
    return {file.name[3:].removesuffix(SUFFIX): parse(file.read_text("utf-8")) for file in found}


def campaign() -> dict[str, Level]:
    return _shelf("campaign")


def papers() -> dict[str, Puzzle]:
    return {**_shelf("papers"), table.NAME: table.TABLE}


def built_in() -> dict[str, Puzzle]:
    return {**campaign(), **papers()}


def folder() -> Path:
    return folders.home() / "levels"


def text_of(path: Path) -> str:
    try:
        if not path.is_file():
            raise Refusal(f"{path.name}: there is no such file")
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(f"{path.name}: a level is a text file of at most {MOST_BYTES:,} bytes")
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"{path.name}: not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise Refusal(f"{path.name}: {error.strerror}") from None


def read(path: Path) -> Level:
    return _titled(text_of(path), path)


@lru_cache(1024)
def _titled(text: str, path: Path) -> Level:
    level = parse(text, f"{path.name}, line")
    title = " ".join("".join(filter(str.isprintable, path.stem))[:MOST_HEADING].split())
    return level if level.title else shared(replace(level, title=title))


def is_own(name: str) -> bool:
    return name.startswith(MINE)


def name_of(path: Path) -> str | None:
    """The name of a file that is one of the user's levels."""
    return next((name for name, own in _files().items() if own.resolve() == path.resolve()), None)


def event(name: str, puzzle: Puzzle) -> str:
    """What a player's best is kept under; empty if none is kept. An edited level starts afresh."""
    if is_own(name) and isinstance(puzzle, Level):
        return f"{puzzle.title} #{digest(puzzle)[:4]}"
    return puzzle.title if name in built_in() else ""


def _files() -> dict[str, Path]:
    found = (path for path in sorted(folder().glob("[!.]*")) if path.suffix.lower() == SUFFIX)
    return {MINE + path.stem: path for path in found}


def mine() -> list[Entry]:
    entries = []
    for name, path in _files().items():
        try:
            entries.append(Entry(name, read(path)))
        except Refusal as refusal:
            entries.append(Entry(name, None, str(refusal)))
    return entries


def save(level: Level, name: str | None = None) -> str:
    """Write a level over the user's level of that name, or else as a new one. Returns its name."""
    path = _files().get(name or "") or _unused(level.title)
    draft = path.with_name(f".{path.name}")
    try:
        folder().mkdir(parents=True, exist_ok=True)
        draft.write_text(written(level), "utf-8")
        draft.replace(path)
    except OSError as error:
        raise Refusal(f"{path.name} could not be saved: {error.strerror}") from None
    return MINE + path.stem


def _unused(title: str) -> Path:
    stem = "-".join(re.findall(r"\w+", title.lower()))[:40] or "level"
    taken = {path.stem.lower() for path in _files().values()}
    # Always numbered, which also keeps clear of names that Windows reserves, such as "con".
    stems = (f"{stem}-{number}" for number in range(1, len(taken) + 2))
    return folder() / (next(stem for stem in stems if stem not in taken) + SUFFIX)


def family_of(level: Level) -> str:
    """A bare map that is also a built-in level's is the same place to a learner."""
    twins = (known for known in _shelf("papers").values() if digest(known) == level.family)
    return next(twins, level).family


def titles() -> dict[str, str]:
    """Everything that can be played, by name."""
    own = {entry.name: entry.level.title for entry in mine() if entry.level}
    endless = {name: generator.KINDS[kind].title for name, kind in ENDLESS.items()}
    return {name: puzzle.title for name, puzzle in built_in().items()} | endless | own


def find(name: str, seed: int = 0) -> Puzzle:
    """The solvable puzzle with this name, in the level file at this path, or in this text."""
    if "\n" in name.strip():
        level = parse(name)
        level.check()
        return level
    wanted = name.strip().lower()
    if wanted in built_in():
        return built_in()[wanted]
    if wanted in ENDLESS:
        return generator.generate(ENDLESS[wanted], seed)
    own = {known.lower(): path for known, path in _files().items()}
    path = _files().get(name) or own.get(wanted) or own.get(MINE + wanted)
    if path is None and not wanted.endswith(SUFFIX):
        raise Refusal(f"there is no level called {name!r}; the levels are {', '.join(titles())}")
    return checked(path or Path(name))


def checked(path: Path) -> Level:
    level = read(path)
    try:
        level.check()
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None
    return level
