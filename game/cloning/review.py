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
STEADY = 0.85  # how one-sided the expert must be about a feature, for that to explain a move


@dataclass(frozen=True)
class Side:
    clip: Record
    """Starts with the move, from the position in which it was made."""
    more: list[str]
    """What explains the difference: the faults of the player's move, or the expert's merits."""
    fatal: bool


@dataclass(frozen=True)
class Moment:
    number: int
    """Among the player's own moves, from 1."""
    regret: float
    yours: Side
    experts: Side

    def explanation(self, experts: bool) -> str:
        if self.yours.fatal and not self.experts.fatal:
            return "It stays in the game." if experts else "It ended the game."
        faults, merits = (" and ".join(side.more) for side in (self.yours, self.experts))
        if not experts:
            return f"Worse because of {faults}." if faults else "No plain fault."
        if merits:
            return f"Better because of {merits}."
        return (
            "It does better at that." if faults else "It looks further ahead: this pays off later."
        )


@dataclass(frozen=True)
class Review:
    moves: int
    agreed: int
    moments: list[Moment]
    """The worst first."""


def review_logged(db: Database, listing: games.Listing, progress: Progress = unwatched) -> Review:
    return review(catalog.game(listing.game), games.record(db, listing), progress)


def review(game: Game, record: Record, progress: Progress = unwatched) -> Review:
    regrets, agreements = {}, []
    for number, example in enumerate(examples(game, [record], progress), 1):
        if example.option is not None:
            values = example.decision.features(EXPERT)[:, 0]
            regrets[number] = float(values.max() - values[example.option])
            agreements.append(_scaled(values) @ _scaled(example.decision.features(PLAIN)))
    worst, moments = _worst(regrets), []
    world, numbers = game.start(record.setup, record.seed), count(1)
    for place, choice in enumerate(replay(record, world)):
        if choice.own and (number := next(numbers)) in worst:
            rest = replace(record, choices=record.choices[place : place + world.seats], presses=[])
            sides = _sides(game, world, rest, _tastes(np.array(agreements)))
            moments.append(Moment(number, regrets[number], *sides))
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


def _scaled(columns: np.ndarray) -> np.ndarray:
    """So that the product of two columns is their correlation; zero for one that does not vary."""
    centred = columns - columns.mean(axis=0)
    return centred / (np.linalg.norm(centred, axis=0) + 1e-9)


def _tastes(agreements: np.ndarray) -> np.ndarray:
    """How much the expert likes each feature; zero if that changed from move to move."""
    total, sizes = agreements.sum(axis=0), abs(agreements)
    steady = abs(total) > STEADY * sizes.sum(axis=0) + 1e-6
    return steady * total / np.maximum((sizes > 1e-6).sum(axis=0), 1)


def _sides(game: Game, world: World, rest: Record, tastes: np.ndarray) -> tuple[Side, Side]:
    choice, features = rest.choices[0], game.traits.features[PLAIN]
    decision = world.decision(choice.seat)
    best, rows = int(best_options(decision.features(EXPERT)[:, 0])[0]), decision.features(PLAIN)
    lead = (rows[decision.index(choice.move)] - rows[best]) / (rows.std(axis=0) + 1e-9)
    gains = -lead * tastes * (abs(lead) > CLEAR_DIFFERENCE)
    gains *= gains.sum() > 0  # or else they favour the player's move, and explain nothing
    return (
        _side(world, rest, choice.move, _clearest(gains * (tastes < 0), features)),
        _side(world, rest, decision.options[best], _clearest(gains * (tastes > 0), features)),
    )


def _clearest(gains: np.ndarray, features: Sequence[Feature]) -> list[str]:
    return [features[n].words for n in np.argsort(-gains)[:2] if gains[n] > 0]


def _side(world: World, rest: Record, move: Move, more: list[str]) -> Side:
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
    fatal = (after.over or not after.waiting(first.seat)) and not after.won(first.seat)
    return Side(replace(rest, choices=choices, seconds=choices[-1].landed), more, fatal)
