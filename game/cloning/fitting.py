"""Making a clone from a player's games."""

from collections.abc import Iterable
from typing import cast

from game.cloning.examples import examples, own_moves
from game.definition import Game
from game.record import Record
from game.refusal import Refusal
from learners import methods
from learners.learner import Imitator, Learner, Progress, unwatched


def clone(
    game: Game, records: Iterable[Record], method: str | None = None, progress: Progress = unwatched
) -> Learner:
    """Fit a method of CLONING to games, oldest first. To cancel, raise from `progress`."""
    records, offered = list(records), methods.offered(methods.CLONING, game.traits)
    if (name := (method or offered[0]).lower()) not in offered:
        raise Refusal(f"{game.title} has no cloning method {method!r}; use {', '.join(offered)}")
    learner = cast(Imitator, methods.method(name)(game.traits))
    if (missing := learner.fewest_examples - own_moves(records)) > 0:
        raise Refusal(f"too little play to clone: make {missing} more moves in {game.title}")
    learner.fit(examples(game, records, part(progress, 0, 0.6)), part(progress, 0.6, 1))
    return learner


def part(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of one stage of the work."""
    return lambda share: progress(start + share * (end - start))
