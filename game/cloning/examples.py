"""Logged games as examples to learn from."""

from collections.abc import Iterator, Sequence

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
