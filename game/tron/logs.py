"""The shared log format: a line is a round."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

import msgspec

from game.definition import Line, Logs, parsed
from game.record import Choice, Record, Setup, replay
from game.refusal import Refusal
from game.tron.arena import RIDERS, Arena, one_line
from game.tron.decision import Turn
from game.tron.world import Round, played

USUAL_PACE = 1 / 8


class RoundLine(msgspec.Struct):
    grid: list[str]
    wrap: bool = False
    moves: list[str] = []
    won: bool | None = None
    arena: str = Arena.name
    ms: Annotated[float, msgspec.Meta(ge=1, le=60_000)] | None = None
    """The time that each move took."""
    others: list[int] = []
    """Which of the first rider's moves, counted from 0, were made by an agent in its place."""


def setup_of(arena: Arena, pace: float) -> Setup:
    riders = len(arena.starts)
    return {
        "arena": arena.name,
        "grid": arena.grid(),
        "wrap": arena.wrap,
        "riders": riders,
        "pace": pace,
    }


def round_of(setup: Setup) -> Round:
    arena = _arena(tuple(setup["grid"]), setup["wrap"], setup["riders"])
    return Round(replace(arena, name=setup["arena"]), setup["pace"])


class RoundLogs(Logs):
    def recognises(self, line: Line) -> bool:
        return "grid" in line and ("wrap" in line or isinstance(line.get("moves"), list))

    def read(self, lines: Iterator[Line]) -> Iterator[Record]:
        return map(_record, lines)

    def write(self, record: Record) -> list[Line]:
        player = next((choice.seat for choice in record.choices if choice.own), None)
        if player is None:
            return []
        world = round_of(record.setup)
        mine = [choice for choice in replay(record, world) if choice.seat == player]
        seats = sorted(range(world.seats), key=lambda seat: seat != player)
        moves, arena = world.moves(), world.arena
        line: Line = {
            "grid": replace(arena, starts=tuple(arena.starts[seat] for seat in seats)).grid(),
            "wrap": arena.wrap,
            "moves": [moves[seat] for seat in seats],
            "arena": arena.name,
        }
        if record.timed:
            line["ms"] = round(1000 * world.pace, 3)
        if others := [i for i, choice in enumerate(mine[: len(moves[player])]) if not choice.own]:
            line["others"] = others
        return [line] if moves[player] else []

    def question(self, line: Line) -> Turn:
        _, arena, moves = _parse(line)
        position = played(arena, moves)
        if position.over or position.riders[0].crashed:
            raise Refusal("the round is already over for rider 1, so there is no move to make")
        return Turn(position, 0)

    def answer(self, move: str | None) -> Line:
        return {"move": move}


def _record(line: Line) -> Record:
    fields, arena, moves = _parse(line)
    if not any(moves):
        raise Refusal("the round has no moves")
    pace = fields.ms / 1000 if fields.ms else USUAL_PACE
    world = Round(arena, pace)
    world.position = played(arena, moves)
    ticks, others = max(map(len, moves)), set(fields.others)
    choices = [
        Choice(
            seat, letters[tick], tick * pace, (tick + 1) * pace, seat == 0 and tick not in others
        )
        for tick in range(ticks)
        for seat, letters in enumerate(moves)
        if tick < len(letters)
    ]
    return Record(
        setup_of(replace(arena, name=one_line(fields.arena) or Arena.name), pace),
        choices=choices,
        seconds=ticks * pace,
        won=world.won(0) if fields.won is None else fields.won,
        timed=fields.ms is not None,
    )


def _parse(line: Line) -> tuple[RoundLine, Arena, list[str]]:
    fields = parsed(line, RoundLine)
    moves = [letters.strip().upper() for letters in fields.moves or ["", ""]]
    if not 2 <= len(moves) <= len(RIDERS):
        raise Refusal(f"moves must have one string for each of 2 to 4 riders, not {len(moves)}")
    for seat, letters in enumerate(moves):
        if odd := re.search("[^UDLR]", letters):
            where = f"move {odd.start() + 1} of rider {seat + 1}"
            raise Refusal(f"{where} is {odd[0]!r}; it must be U, D, L or R")
    return fields, _arena(tuple(fields.grid), fields.wrap, len(moves)), moves


_arena = lru_cache(maxsize=16)(Arena.from_grid)
