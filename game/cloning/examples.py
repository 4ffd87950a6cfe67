"""Logged games as examples to learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.definition import Game
from game.record import Record, replay
from learners.learner import Example, Progress, unwatched


def own_moves(records: Sequence[Record]) -> int:
    return sum(choice.own for record in records for choice in record.choices)


def examples(
    game: Game, records: Sequence[Record], progress: Progress = unwatched
) -> Iterator[Example]:
    """The moves that the player made in person, never an agent's or a rival's."""
    done, total = 0, own_moves(records)
    for number, record in enumerate(records):
        world = game.start(record.setup, record.seed)
        for choice in replay(record, world):
            if choice.own:
                decision = world.decision(choice.seat)
                seconds = choice.landed - choice.shown if record.timed else None
                yield Example(decision, decision.index(choice.move), seconds, number)
                if (done := done + 1) % 100 == 0:
                    progress(done / total)


def cut(records: Sequence[Record], last: int) -> tuple[list[Record], list[Record]]:
    """The player's earlier moves, and the `last` ones. A game on the cut is in both, in part."""
    for number in reversed(range(len(records))):
        record = records[number]
        own = [n for n, choice in enumerate(record.choices) if choice.own]
        if len(own) > last:
            place = own[-last] if last else len(record.choices)
            before, after = record.choices[:place], record.choices[place:]
            watched = [replace(choice, own=False) for choice in before]
            shared = [replace(record, choices=watched + after)] if last else []
            earlier = [*records[:number], replace(record, choices=before)]
            return earlier, [*shared, *records[number + 1 :]]
        last -= len(own)
    return [], list(records)


def latest(records: Sequence[Record], moves: int) -> list[Record]:
    return cut(records, moves)[1]
