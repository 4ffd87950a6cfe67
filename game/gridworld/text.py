"""Levels as text that a person can type: a few `name: value` lines, then the map.

Spaces between cells are optional. A `|` between two cells is a thin wall, and so is a `-` on a
line of its own under a cell.
"""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from game.gridworld.rules import CRATE, GOAL, MOST_CRATES, MOST_SIDE, START, TILES, Edge, Level
from game.refusal import Refusal

HEADINGS = ("title", "idea", "family")
MOST_HEADING = 120  # characters


class _Map:
    """A map being read, line by line."""

    def __init__(self) -> None:
        self.rows: list[str] = []
        self.thin_walls: set[Edge] = set()
        self._columns: list[int] = []  # where in its line each cell of the last row stands

    def read(self, line: str) -> None:
        marks = [(at, mark) for at, mark in enumerate(line.expandtabs()) if not mark.isspace()]
        if all(mark == "-" for _, mark in marks):
            for column, _ in marks:
                self._wall_under(column)
        else:
            self._read_row(marks)

    def level(self) -> Level:
        for tile, name in ((START, "start"), (GOAL, "goal")):
            if tile not in "".join(self.rows):
                raise Refusal(f"the map has no {name} ({tile})")
        width, height = len(self.rows[0]), len(self.rows)
        inside = (wall for wall in self.thin_walls if wall[1][0] < width and wall[1][1] < height)
        return Level(tuple(self.rows), frozenset(inside))

    def _wall_under(self, column: int) -> None:
        if column not in self._columns:
            raise Refusal(f"the - in column {column + 1} is not under a cell")
        x, y = self._columns.index(column), len(self.rows) - 1
        self.thin_walls.add(((x, y), (x, y + 1)))

    def _read_row(self, marks: list[tuple[int, str]]) -> None:
        row, y = "", len(self.rows)
        self._columns = []
        for column, mark in marks:
            if mark.upper() in tuple(TILES):
                row += mark.upper()
                self._columns.append(column)
            elif mark != "|":
                known = " ".join(TILES)
                raise Refusal(f"{mark!r} in column {column + 1} is not a tile; use {known}")
            elif row:
                self.thin_walls.add(((len(row) - 1, y), (len(row), y)))
            if len(row) > MOST_SIDE or y >= MOST_SIDE:
                raise Refusal(f"a level can be at most {MOST_SIDE} by {MOST_SIDE} cells")
        if self.rows and len(row) != len(self.rows[0]):
            raise Refusal(f"this row has {len(row)} cells, but the first has {len(self.rows[0])}")
        self.rows.append(row)
        self._count()

    def _count(self) -> None:
        so_far = "".join(self.rows)
        for tile, name in ((START, "start"), (GOAL, "goal")):
            if so_far.count(tile) > 1:
                raise Refusal(f"a second {name} ({tile}); a level has one")
        if so_far.count(CRATE) > MOST_CRATES:
            raise Refusal(f"a level can have at most {MOST_CRATES} crates")


def parse(text: str, where: str = "line") -> Level:
    """The level in a text. A refusal starts with `where` and the number of the line at fault."""
    headings: dict[str, str] = {}
    found, number = _Map(), 1
    try:
        for number, line in enumerate(text.rstrip().splitlines(), 1):  # noqa: B007
            if ":" in line:
                _read_heading(line, headings)
            else:
                found.read(line)
        level = found.level()
    except Refusal as refusal:
        raise Refusal(f"{where} {number}: {refusal}") from None
    title, idea, family = (headings.get(name, "") for name in HEADINGS)
    return shared(replace(level, title=title, idea=idea, family=family.lower() or digest(level)))


def resembles_level(text: str) -> bool:
    """Whether a text is meant as a level, faulty or not, rather than as an arena or as prose."""
    marks = "".join("".join(line.split()) for line in text.upper().splitlines() if ":" not in line)
    mostly_tiles = sum(mark in TILES + "|-" for mark in marks) >= 0.75 * len(marks)
    return mostly_tiles and (START in marks or GOAL in marks) and not {"1", "2"} <= set(marks)


def _read_heading(line: str, headings: dict[str, str]) -> None:
    name, _, value = (" ".join(part.split()) for part in line.partition(":"))
    if name.lower() not in HEADINGS:
        raise Refusal(f"{name[:20]!r} is not a heading; use {', '.join(HEADINGS)}")
    if name.lower() in headings:
        raise Refusal(f"a second {name.lower()}; a file holds one level")
    if len(value) > MOST_HEADING:
        raise Refusal(f"the {name.lower()} is longer than {MOST_HEADING} characters")
    if any(unicodedata.category(mark) in ("Cc", "Cs") for mark in value):
        raise Refusal(f"the {name.lower()} has a control character in it")
    headings[name.lower()] = value


@lru_cache(64)
def shared(level: Level) -> Level:
    """One object for equal levels, so that each is solved once and a learner can keep its plan."""
    return level


def digest(level: Level) -> str:
    return hashlib.sha256("\n".join(map_lines(level)).encode()).hexdigest()[:8]


def map_lines(level: Level) -> Sequence[str]:
    if not level.thin_walls:
        return level.rows
    return [line for y in range(len(level.rows)) for line in _spaced(level, y) if line]


def _spaced(level: Level, y: int) -> Iterable[str]:
    row = under = ""
    for x, tile in enumerate(level.rows[y]):
        row += tile + ("|" if ((x, y), (x + 1, y)) in level.thin_walls else " ")
        under += "- " if ((x, y), (x, y + 1)) in level.thin_walls else "  "
    return row.rstrip(), under.rstrip()


def written(level: Level) -> str:
    family = "" if level.family == digest(level) else level.family
    values = zip(HEADINGS, (level.title, level.idea, family), strict=True)
    headings = [f"{name}: {value}" for name, value in values if value]
    return "\n".join([*headings, "", *map_lines(level), ""]).lstrip("\n")
