"""After a game: the few moves where the expert most disagreed with the player."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from game import catalog
from game.cloning.examples import examples
from game.definition import Game
from game.record import Record, replay
from game.store import games
from game.store.database import Database
from game.world import World
from learners.decision import EXPERT, PLAIN, Feature, Move
from learners.learner import Progress, unwatched
from learners.policy import best_options

MOST_MOMENTS = 5
APART = 4  # moves, so that one muddle does not fill the list
WORTH_SHOWING = 0.02  # of regret; any less is a matter of taste
CLEAR_DIFFERENCE = 0.3  # of a feature's spread over the options


@dataclass(frozen=True)
class Side:
    clip: Record
    """Starts with the move, from the position in which it was made."""
    more: list[str]
    """What it has more of than the other side's move, in the words of the features."""


@dataclass(frozen=True)
class Moment:
    number: int
    """Among the player's own moves, from 1."""
    regret: float
    yours: Side
    experts: Side


@dataclass(frozen=True)
class Review:
    moves: int
    agreed: int
    moments: list[Moment]
    """The worst first."""


def review_logged(db: Database, listing: games.Listing, progress: Progress = unwatched) -> Review:
    return review(catalog.game(listing.game), games.record(db, listing), progress)


def review(game: Game, record: Record, progress: Progress = unwatched) -> Review:
    regrets = {}
    for number, example in enumerate(examples(game, [record], progress), 1):
        if example.option is not None:
            values = example.decision.features(EXPERT)[:, 0]
            regrets[number] = float(values.max() - values[example.option])
    worst, moments = _worst(regrets), []
    world, numbers = game.start(record.setup, record.seed), count(1)
    for place, choice in enumerate(replay(record, world)):
        if choice.own and (number := next(numbers)) in worst:
            rest = replace(record, choices=record.choices[place : place + world.seats], presses=[])
            moments.append(Moment(number, regrets[number], *_sides(game, world, rest)))
    agreed = sum(regret < WORTH_SHOWING for regret in regrets.values())
    return Review(len(regrets), agreed, sorted(moments, key=lambda moment: -moment.regret))


def _worst(regrets: dict[int, float]) -> list[int]:
    picked: list[int] = []
    for number in sorted(regrets, key=lambda number: -regrets[number]):
        if regrets[number] < WORTH_SHOWING or len(picked) == MOST_MOMENTS:
            break
        if all(abs(number - other) >= APART for other in picked):
            picked.append(number)
    return picked


def _sides(game: Game, world: World, rest: Record) -> tuple[Side, Side]:
    choice, features = rest.choices[0], game.traits.features[PLAIN]
    decision = world.decision(choice.seat)
    best, rows = int(best_options(decision.features(EXPERT)[:, 0])[0]), decision.features(PLAIN)
    lead = (rows[decision.index(choice.move)] - rows[best]) / (rows.std(axis=0) + 1e-9)
    return (
        Side(_clip(world, rest, choice.move), _clearest(lead, features)),
        Side(_clip(world, rest, decision.options[best]), _clearest(-lead, features)),
    )


def _clearest(lead: np.ndarray, features: Sequence[Feature]) -> list[str]:
    return [features[n].words for n in np.argsort(-lead)[:2] if lead[n] > CLEAR_DIFFERENCE]


def _clip(world: World, rest: Record, move: Move) -> Record:
    """The move, and then as many of the rivals' as it waits for.

    It is given as an agent's, because views show those before they take effect.
    """
    first, *others = rest.choices
    choices = [replace(first, move=move, own=False, snapshot=world.snapshot())]
    after = deepcopy(world)
    after.play(first.seat, move, first.landed)
    for choice in others:
        if after.over or after.waiting(first.seat) or not after.waiting(choice.seat):
            break
        after.play(choice.seat, choice.move, choice.landed)
        choices.append(choice)
    return replace(rest, choices=choices, seconds=choices[-1].landed)
