"""Offline performance: each snapshot of an agent plays the same test games, untaught."""

from statistics import fmean
from typing import NamedTuple

import numpy as np

from game import catalog
from game.evaluation import Trial, game_seeds
from game.league import vetting
from game.league.cards import blaming
from game.refusal import Refusal
from game.study.results import Results
from learners.events import Chose, Ended, Event


class Testing(NamedTuple):
    games: int
    limit: int | None
    """The score that stops a game; None for that of the game's standard test."""
    seed: int


class Played(NamedTuple):
    score: float
    with_bonus: float


Scores = dict[int, list[Played]]  # by the number of steps that a snapshot was trained for


def play_snapshots(results: Results, testing: Testing) -> Scores | Refusal:
    """A refusal is returned, so that one spoiled file does not stop the others' tests."""
    design, scores = results.heading.design, {}
    game, seeds = catalog.game(design.game), game_seeds(testing.seed, testing.games)
    try:
        for snapshot in results.snapshots:
            with blaming(f"{results.file_name}, snapshot {snapshot.number}"), vetting.guarded():
                _, rules = vetting.offered(game, {}, game.test_rules(design.settings))
                if rules != game.test_rules(design.settings):
                    raise Refusal("it was taught on a level that this computer does not have")
                policy = vetting.policy_of(snapshot.agent)
                trial = Trial(game.name, policy, rules=rules, limit=testing.limit)
                scores[snapshot.number] = [play(trial, seed) for seed in seeds]
    except Refusal as refusal:
        return refusal
    return scores


def play(trial: Trial, seed: int) -> Played:
    game = catalog.game(trial.game)
    if not game.bonuses:
        return Played(score := trial.play(seed).score, score)
    setup = game.trial(trial.rules, 1, seed, trial.limit)
    gains = np.zeros(len(game.bonuses), np.int64)

    def count(event: Event) -> None:
        if isinstance(event, Chose | Ended):
            gains[int(event.reward)] += 1

    score = (game.play_alone(trial.policy, setup, seed, gains) or trial.play(seed, [count]))[0]
    return Played(score, score + float(gains @ game.bonuses))


def mean_at(scores: Scores, steps: float) -> Played:
    """Past the end of a lesson, the final agent stands in."""
    games = scores[max((number for number in scores if number <= steps), default=min(scores))]
    return Played(*map(fmean, zip(*games, strict=True)))
