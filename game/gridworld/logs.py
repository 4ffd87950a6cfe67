"""Puzzle runs as lines of JSON."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Annotated

import msgspec

from game.definition import Line, Logs, parsed
from game.gridworld import library, setups, table
from game.gridworld.decision import PuzzleDecision
from game.gridworld.puzzle import Puzzle
from game.gridworld.rules import SLIPPERY, Level
from game.gridworld.text import digest, map_lines, parse, shared
from game.gridworld.world import PuzzleWorld
from game.record import Choice, Record
from game.refusal import Refusal

MOST_MOVES = 20_000
Milliseconds = Annotated[float, msgspec.Meta(ge=0, le=1e10)]


class Run(msgspec.Struct):
    grid: list[str] | None = None
    level: str | None = None
    """The name of a level, where there is no grid."""
    family: str = ""
    seed: Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)] = 0
    """Decides the skids on slippery floor."""
    before: Annotated[list[str], msgspec.Meta(max_length=MOST_MOVES)] = []
    """What someone else played first."""
    moves: Annotated[str, msgspec.Meta(max_length=MOST_MOVES)] = ""
    ms: list[Milliseconds] | None = None
    won: bool | None = None

    def __post_init__(self) -> None:
        self.moves = "".join(self.moves.split()).upper()

    @property
    def puzzle(self) -> Puzzle:
        if self.grid is not None:
            return _drawn(tuple(self.grid), self.family)
        if self.level is None:
            raise Refusal("the line has no `grid`")
        return library.find(self.level, self.seed)

    def played(self) -> PuzzleWorld:
        world = PuzzleWorld(self.puzzle, self.seed, forgiving=True)
        for number, move in enumerate([*self.before, *self.moves], 1):
            if world.over:
                raise Refusal(f"move {number} comes after the goal was reached")
            world.play(0, move, 0.0)
        return world


class LessonMove(msgspec.Struct):
    move: str
    cell: tuple[int, int] | None = None
    moves: str | None = None
    """The run so far, for puzzles in which a cell is not the whole position."""


@lru_cache(64)
def _drawn(grid: tuple[str, ...], family: str) -> Level:
    level = parse("\n".join([*grid, f"family: {family}" if family else ""]), "grid row")
    level = shared(replace(level, family=library.family_of(level)))
    _ = level.states  # refuses a level with too many now, before it is stored
    return level


class PuzzleLogs(Logs):
    def recognises(self, line: Line) -> bool:
        # Light Cycles has a grid too, but a list of moves for each rider.
        is_run = isinstance(line.get("moves"), str) and ("grid" in line or "level" in line)
        return is_run or "move" in line

    def read(self, lines: Iterator[Line]) -> Iterator[Record]:
        for line in lines:
            if "moves" not in line:
                raise Refusal("the line has no `moves`")
            yield _record(parsed(line, Run))

    def write(self, record: Record) -> list[Line]:
        puzzle = setups.puzzle_in(record.setup["level"])
        seat = next((choice.seat for choice in record.choices if choice.own), 0)
        lines: list[Line] = []
        before: list[str] = []
        walked = (choice for choice in record.choices if choice.seat == seat)
        for own, group in groupby(walked, lambda choice: choice.own and len(choice.move) == 1):
            choices = list(group)
            moves = [choice.move for choice in choices]
            if own:
                line = _named(puzzle, record.seed) | {"moves": "".join(moves)}
                if record.timed:
                    line["ms"] = [round(1000 * (each.landed - each.shown)) for each in choices]
                lines.append(line | {"before": before} if before else line)
            before = before + moves
        return lines

    def question(self, line: Line) -> PuzzleDecision:
        return parsed(line, Run).played().decision(0)

    def answer(self, move: str | None) -> Line:
        return {"move": move}

    def lesson_move(self, line: Line, level: str | None) -> tuple[PuzzleDecision, str]:
        if level is None:
            raise Refusal("a puzzle's reward log needs the name of its level (--level)")
        step = parsed(line, LessonMove)
        decision = Run(level=level, moves=step.moves or "").played().decision(0)
        if step.moves is None:
            decision = _standing_on(decision.puzzle, step.cell)
        move = step.move.strip().upper()
        if move not in decision.options:
            raise Refusal(f"{step.move[:20]!r} is not a move; use {' '.join(decision.options)}")
        return decision, move


def _standing_on(puzzle: Puzzle, cell: tuple[int, int] | None) -> PuzzleDecision:
    if cell is None or not isinstance(puzzle, Level):
        raise Refusal("the line needs `cell`, or `moves` for the run so far")
    found = [position for position in puzzle.states if position.cell == cell]
    if not found:
        raise Refusal(f"no walker can stand on cell {list(cell)} of {puzzle.title}")
    if len(found) > 1:
        raise Refusal(f"{puzzle.title} has keys or crates, so give `moves` for the run so far")
    return PuzzleDecision(puzzle, found[0])


def _record(run: Run) -> Record:
    world = run.played()
    if run.ms is not None and len(run.ms) != len(run.moves):
        raise Refusal(f"there are {len(run.moves)} moves but {len(run.ms)} times in `ms`")
    record = Record(setups.unlimited(world.original), run.seed, timed=run.ms is not None)
    record.choices = [Choice(0, move, 0.0, 0.0, own=False) for move in run.before]
    for move, ms in zip(run.moves, run.ms or [1000 * world.pace] * len(run.moves), strict=True):
        shown, record.seconds = record.seconds, round(record.seconds + ms / 1000, 6)
        record.choices.append(Choice(0, move, shown, record.seconds, own=True))
    record.won = world.walkers[0].verdict if run.won is None else run.won
    return record


def _named(puzzle: Puzzle, seed: int) -> Line:
    """The keys that say which puzzle a line is about."""
    if not isinstance(puzzle, Level):
        return {"level": table.NAME}
    line: Line = {"grid": list(map_lines(puzzle))}
    if puzzle.family != digest(puzzle):
        line["family"] = puzzle.family
    if any(puzzle.cells(SLIPPERY)):
        line["seed"] = seed
    return line
