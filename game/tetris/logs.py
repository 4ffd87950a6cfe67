"""Tetris logs: a line is a placement."""

from collections.abc import Iterator
from typing import Any

import msgspec

from game.definition import Line, Logs, parsed
from game.record import Choice, Record, replay
from game.tetris.board import ROWS, to_rows
from game.tetris.decision import TetrisDecision
from game.tetris.imported import IMPORTED, Position
from game.tetris.pieces import LETTERS, NO_PIECE, Cell, Placement
from game.tetris.reach import HIGHEST, PIECE, TURN, Y
from game.tetris.rules import rule_sets
from game.tetris.setups import IMPORTED_SETUP, USUAL_PACE, start
from game.tetris.situation import Situation
from game.tetris.well import Well
from learners.decision import Decision


class Answer(msgspec.Struct):
    """The rest of a line, beside its position."""

    cells: tuple[Cell, Cell, Cell, Cell]
    game: int | float | str = 0
    won: bool | None = None


class Question(TetrisDecision):
    """The asker's board ends at its top row, so no answer may stick out of it."""

    def __init__(self, situation: Situation, room: int) -> None:
        super().__init__(situation)
        rows = self.rows
        self.rows = rows[rows[:, Y] + HIGHEST[rows[:, PIECE], rows[:, TURN]] < room]


class TetrisLogs(Logs):
    def recognises(self, line: Line) -> bool:
        return "board" in line or "piece" in line

    def read(self, lines: Iterator[Line]) -> Iterator[Record]:
        records: dict[Any, Record] = {}
        for line in lines:
            position, answer = parsed(line, Position), parsed(line, Answer)
            if (record := records.get(answer.game)) is None:
                record = records[answer.game] = Record(IMPORTED_SETUP)
            shown = record.seconds
            record.seconds += USUAL_PACE if position.ms is None else position.ms / 1000
            record.timed &= position.ms is not None
            record.won = record.won if answer.won is None else answer.won
            move, snapshot = position.placement(answer.cells), msgspec.to_builtins(position)
            record.choices.append(Choice(0, move, shown, record.seconds, True, snapshot))
        yield from records.values()

    def write(self, record: Record) -> list[Line]:
        if record.setup == IMPORTED_SETUP:
            return [choice.snapshot | {"cells": choice.move.cells} for choice in record.choices]
        world, lines = start(record.setup, record.seed), []
        waiting: tuple[Line, int] | None = None  # a line whose garbage is known after its move
        for choice in replay(record, world):
            if waiting:
                waiting[0]["garbage"], waiting = world.wells[waiting[1]].last.garbage, None
            if choice.own:
                lines.append(_line(world.wells[choice.seat], choice))
                waiting = lines[-1], choice.seat
        if waiting:
            waiting[0]["garbage"] = world.wells[waiting[1]].last.garbage
        return lines

    def question(self, line: Line) -> Decision:
        position = parsed({"next": ""} | line | {"used_hold": None}, Position)
        return Question(position.situation()._replace(may_hold=False), len(position.rows))

    def answer(self, move: Placement | None) -> Line:
        return {"cells": move.cells if move else None}

    def lesson_move(self, line: Line, level: str | None) -> tuple[Decision, Placement]:
        position, answer = parsed(line, Position), parsed(line, Answer)
        move = position.placement(answer.cells)
        if position.hold is None:
            classic = TetrisDecision(position.situation(rule_sets()["classic"]))
            if classic.index(move) is not None:
                return classic, move
        return TetrisDecision(position.situation(IMPORTED)), move


def _line(well: Well, choice: Choice) -> Line:
    move, rows = choice.move, to_rows(well.board, ROWS)
    hold, queue = well.hold, well.queue[1:]
    if move.held:
        hold, queue = well.queue[0], queue[1:] if hold == NO_PIECE else queue
    line: Line = {
        "board": list(rows[:20]),
        "piece": move.piece,
        "next": "".join(LETTERS[piece] for piece in queue[: well.rules.previews]),
        "cells": move.cells,
    }
    if well.rules.modern:
        line |= {"hold": "" if hold == NO_PIECE else LETTERS[hold], "used_hold": move.held}
    if any(rows[20:]):
        line["above"] = list(rows[20 : max(well.board).bit_length()])
    return line | {"ms": round((choice.landed - choice.shown) * 1000), "level": well.level}
