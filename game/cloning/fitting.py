"""Making a clone from a player's games."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import cast

import msgspec

from game.cloning.calibration import calibrate
from game.cloning.examples import examples, own_moves
from game.definition import Game
from game.record import Record
from game.refusal import Refusal
from learners import methods
from learners.decision import RICH
from learners.imitation.clone import Clone
from learners.imitation.prior import Prior
from learners.learner import Imitator, Learner, Progress, unwatched


def clone(
    game: Game, records: Iterable[Record], method: str | None = None, progress: Progress = unwatched
) -> Learner:
    """Fit a method of CLONING to games, oldest first. To cancel, raise from `progress`."""
    return fitted(untrained(game, method), game, records, progress)


def clone_group(game: Game, records: Iterable[Record], progress: Progress = unwatched) -> Clone:
    """Of several members' games, which count alike whatever their order."""
    learner = Clone(game.traits)
    learner.prior, learner.of_late = prior(game), False
    fitted(learner, game, records, progress)
    return learner


def fitted(
    learner: Imitator, game: Game, records: Iterable[Record], progress: Progress = unwatched
) -> Imitator:
    records = list(records)
    require_play(game, own_moves(records), learner.fewest_examples)
    learner.fit(examples(game, records, part(progress, 0, 0.6)), part(progress, 0.6, 0.85))
    if isinstance(learner, Clone):
        calibrate(game, learner, part(progress, 0.85, 1))
    progress(1)
    return learner


def untrained(game: Game, method: str | None = None) -> Imitator:
    offered = methods.offered(methods.CLONING, game.traits)
    if (name := (method or offered[0]).lower()) not in offered:
        raise Refusal(f"{game.title} has no cloning method {method!r}; use {', '.join(offered)}")
    learner = cast(Imitator, methods.method(name)(game.traits))
    if isinstance(learner, Clone):
        learner.prior = prior(game)
    return learner


@cache
def prior(game: Game) -> Prior | None:
    """How people in general play, for a game of which logs are public."""
    path = files("assets") / "priors" / f"{game.name}.json"
    if not path.is_file():
        return None
    return Prior.load(msgspec.json.decode(path.read_bytes()), len(game.traits.features[RICH]))


def require_play(game: Game, moves: int, needed: int) -> None:
    if moves < needed:
        raise Refusal(
            f"too little play: this takes {needed} moves of {game.title} made in person,"
            f" which is {needed - moves} more"
        )


def part(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of one stage of the work."""
    return lambda share: progress(start + share * (end - start))
