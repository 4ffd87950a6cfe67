"""Arenas as text: ours, the user's own, and maps from the 2010 Google AI Challenge."""

import os
import re
import shutil
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from game import folders, names
from game.refusal import Refusal
from game.tron.arena import LONGEST_SIDE, RIDERS, Arena, BadRow, one_line
from learners.knob import Knob

ANY_ARENA = "*"
SUFFIXES = (".txt", ".map")
MOST_BYTES = 64_000
LONGEST_ABOUT = 200
SWITCH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
SETTING = re.compile(r"\s*([A-Za-z]+)\s*:(.*)")
SIZE = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s*")
# A row of walls and floor with a start in it, a size line, or a setting that only arenas have.
TELLTALE = re.compile(
    r"(?im)^(?=.*[12])(?=.*[#.])[#. 1-4]+$|^ *[#.]\S*[12]|^\d+ \d+\s+#|^ *(wrap|about) *:"
)

Numbered = list[tuple[int, str]]


def parse(text: str, name: str) -> Arena:
    """Optional `key: value` lines, an optional `WIDTH HEIGHT` line, and then the grid."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line]
    settings = {"name": name, "about": "", "wrap": "no"}
    while lines and (SETTING.fullmatch(lines[0][1]) or lines[0][1].isspace()):
        _read_setting(*lines.pop(0), settings)
    rows = _rows(lines)
    grid = [row for _, row in rows]
    riders = max([2, *(int(digit) for digit in RIDERS if any(digit in row for row in grid))])
    try:
        arena = Arena.from_grid(grid, SWITCH[settings["wrap"].lower()], riders)
    except BadRow as fault:
        raise Refusal(f"line {rows[fault.row][0] if rows else 1}: {fault}") from None
    name = one_line(settings["name"]) or one_line(name)
    return replace(arena, name=name, about=one_line(settings["about"], LONGEST_ABOUT))


def _read_setting(number: int, line: str, settings: dict[str, str]) -> None:
    if found := SETTING.fullmatch(line):
        key, value = found[1].lower(), found[2].strip()
        if key not in settings:
            raise Refusal(f"line {number}: {key!r} is not a setting; use name, about or wrap")
        if key == "wrap" and value.lower() not in SWITCH:
            raise Refusal(f"line {number}: wrap must be yes or no, not {value!r}")
        settings[key] = value


def _rows(lines: Numbered) -> Numbered:
    size = SIZE.fullmatch(lines[0][1]) if lines else None
    rows = _rows_of_size(lines, int(size[1]), int(size[2])) if size else _drawn_rows(lines)
    for number, row in rows:
        if odd := re.search(r"[^#. 1-4]", row):
            raise Refusal(
                f"line {number}: {odd[0]!r} in column {odd.start() + 1} means nothing; "
                "use # for a wall, . for floor and 1 to 4 for starts"
            )
    return rows


def _drawn_rows(lines: Numbered) -> Numbered:
    return [(number, line.rstrip()) for number, line in lines if line.strip()]


def _rows_of_size(lines: Numbered, width: int, height: int) -> Numbered:
    """With the size known, spaces at the end of a row can be told from floor."""
    first = lines[0][0]
    if max(width, height) > LONGEST_SIDE:
        most = f"{LONGEST_SIDE} by {LONGEST_SIDE}"
        raise Refusal(f"line {first}: the size is {width} by {height}, and the limit is {most}")
    rows = [(n, line[:width] + line[width:].rstrip()) for n, line in lines[1:]]
    rows = [(number, row) for number, row in rows if row.strip() or len(row) == width]
    while len(rows) > height and rows[-1][1].isspace():
        rows.pop()
    for number, row in rows:
        if len(row) != width:
            raise Refusal(f"line {number}: the row has {len(row)} cells, not {width}")
    if len(rows) != height:
        raise Refusal(f"line {first}: the size says {height} rows, but {len(rows)} follow")
    return rows


def load(file: Traversable) -> Arena:
    try:
        if isinstance(file, Path) and file.stat().st_size > MOST_BYTES:
            raise Refusal(f"line 1: the file is over the limit of {MOST_BYTES:,} bytes")
        return parse(file.read_text("utf-8-sig"), Path(file.name).stem)
    except Refusal as fault:
        raise Refusal(f"{file}, {fault}") from None
    except UnicodeDecodeError as fault:
        line = fault.object.count(b"\n", 0, fault.start) + 1
        raise Refusal(f"{file}, line {line}: not UTF-8 text; save it as UTF-8") from None
    except OSError as fault:
        raise Refusal(f"{file}: {fault.strerror}") from None


@cache
def built_in() -> dict[str, Arena]:
    """By file name, with the two empty arenas first."""
    found = {key: load(file) for key, file in _text_files(files("levels") / "arenas").items()}
    return {key: found[key] for key in ("walled", "wrap")} | found


def own_folder() -> Path:
    return folders.home() / "arenas"


def arenas() -> tuple[dict[str, Arena], dict[str, Refusal]]:
    """Every arena that loads, and why each of the user's other files does not."""
    loaded, refused = dict(built_in()), {}
    for stem, file in _text_files(own_folder()).items():
        key = f"my-{stem}" if stem in built_in() or stem == ANY_ARENA else stem
        try:
            loaded[key] = _own(Path(str(file)))
        except Refusal as fault:
            refused[key] = fault
    return loaded, refused


def _own(file: Path) -> Arena:
    """Menus ask in every frame, so a file is read again only once it has changed."""
    with suppress(OSError):
        status = file.stat()
        return _load_version(file, status.st_mtime_ns, status.st_size)
    return load(file)


@lru_cache(maxsize=1024)
def _load_version(file: Path, *version: int) -> Arena:
    return load(file)


def knob() -> Knob:
    loaded, refused = arenas()
    titles = {key: arena.name for key, arena in loaded.items()} | {ANY_ARENA: "Surprise me"}
    hints = {key: arena.about for key, arena in loaded.items()}
    hints[ANY_ARENA] = "Another arena for each round."
    # A broken file stays in the list, so that its author can read what is wrong with it.
    titles |= {key: f"{one_line(key)} (broken)" for key in refused}
    folder = f"{own_folder()}{os.sep}"
    hints |= {key: str(fault).removeprefix(folder) for key, fault in refused.items()}
    return Knob("arena", "Arena", titles, "walled", hints)


def is_meant_as_arena(file: Path) -> bool:
    """Whether or not it loads. Puzzle levels and other text are not."""
    if file.suffix.lower() not in SUFFIXES:
        return False
    with file.open(encoding="utf-8-sig", errors="ignore") as opened:
        return bool(TELLTALE.search(opened.read(MOST_BYTES).replace("\0", "")))


def add(file: Path) -> str:
    """Check a file, copy it to the user's arenas unless it is there, and return its key."""
    arena = load(file)
    if arena not in arenas()[0].values():
        stem = names.unused(file.stem.lstrip(".") or "arena", _text_files(own_folder()))
        own_folder().mkdir(parents=True, exist_ok=True)
        arena = load(Path(shutil.copyfile(file, own_folder() / f"{stem}.txt")))
    return next(key for key, known in arenas()[0].items() if known == arena)


def named(name: str) -> Arena:
    """The arena with this file name or title, or in the file at this path."""
    wanted = name.strip().casefold()
    if wanted in built_in():
        return built_in()[wanted]
    loaded, refused = arenas()
    if wanted in refused:
        raise refused[wanted]
    by_title = {arena.name.casefold(): arena for arena in loaded.values()}
    if arena := (by_title | loaded).get(wanted):
        return arena
    if Path(name).is_file():
        return load(Path(name))
    raise Refusal(f"there is no arena called {name!r}; try a file, or one of {', '.join(loaded)}")


def _text_files(folder: Traversable) -> dict[str, Traversable]:
    listed = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return {
        Path(file.name).stem.casefold(): file
        for file in listed
        if file.name.lower().endswith(SUFFIXES) and not file.name.startswith(".")
    }
