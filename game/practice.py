"""Let it practise: an agent improves on the game's own score, from where teaching left it."""

import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from statistics import fmean

import numpy as np

from game.definition import Game
from game.evaluation import Trial
from learners.decision import Decision
from learners.events import Chose, Event
from learners.learner import Learner, Progress, unwatched
from learners.model import ModelDecision
from learners.policy import Policy
from learners.practice.practised import Practised
from learners.practice.search import Search
from learners.reward.apprentice import Apprentice

GENERATIONS = 40  # at least; more if their games are quick
SMALLEST, LARGEST = 12, 400  # games in a generation
AVERAGED = 0.25  # the last share of the generations, whose mean is the result
FINAL_TEST = 0.06  # the share of the time that is kept for comparing the result with the start
FIRST_LIMIT = 32  # the score that ends a game, until too many reach it
LAST_LIMIT = 2**17
GAMES_WANTED = 4000  # games are not made longer if that would leave fewer than this
SAMPLE = 300  # decisions on which its taught choices are turned into weights


def practise(
    game: Game | str,
    learner: Learner,
    seconds: float,
    progress: Progress = unwatched,
    rules: str | None = None,
    seed: int = 0,
    clock: Callable[[], float] = time.monotonic,
) -> Learner:
    """A new learner that can be taught further; a copy of this one if practice did not beat it.

    It plays the test games of the named `rules`. To cancel, raise from `progress`.
    """
    trial = Trial(game if isinstance(game, str) else game.name, learner, None, rules, FIRST_LIMIT)
    trial.warm_up()
    practice = _Practice(trial, learner, seconds, progress, np.random.default_rng(seed), clock)
    practised = practice.run()
    better = practice.beats(practised, learner)
    progress(1.0)
    return Apprentice.building_on(practised) if better else deepcopy(learner)


class _Practice:
    def __init__(
        self,
        trial: Trial,
        learner: Learner,
        seconds: float,
        progress: Progress,
        rng: np.random.Generator,
        clock: Callable[[], float],
    ) -> None:
        self.trial, self.traits, self.rng = trial, learner.traits, rng
        self.seconds, self.progress, self.clock, self.started = seconds, progress, clock, clock()

    def done(self) -> float:
        share = (self.clock() - self.started) / max(self.seconds, 1e-9)
        self.progress(min(share, 1.0))
        return share

    def run(self) -> Practised:
        games = self._sample()
        decisions, practised = [d for game in games for d in game], Practised(self.traits)
        features = np.vstack([_centred(practised.spoken.features(d)) for d in decisions])
        taught = np.concatenate([_centred(self.trial.policy.scores(d)) for d in decisions])
        # In these coordinates, a step in any direction changes its choices about as much.
        axes = _whitening(features)
        start = np.linalg.lstsq(features @ axes, np.nan_to_num(taught))[0]
        first, second = games[0][0], games[1][0]
        if isinstance(first, ModelDecision) and first.key == second.key:
            practised.study(first.model)  # always the same small world, so it can be worked out
            practised.likings = axes @ start
        else:
            practised.likings = axes @ self._search(Search(start, self.rng), axes)
        return practised

    def beats(self, one: Policy, other: Policy) -> bool:
        """On the same games, which start short because either policy may be slow."""
        lead: list[float] = []
        self._limit_to(limit := FIRST_LIMIT)
        while len(lead) < 2 or (self.done() < 1 and len(lead) < LARGEST / 4):
            seed = self._seed()
            scores = self._score(one, seed), self._score(other, seed)
            lead.append(scores[0] - scores[1])
            if min(scores) >= limit:
                self._limit_to(limit := min(4 * limit, LAST_LIMIT))
        return fmean(lead) > 0

    def _sample(self) -> list[list[Decision]]:
        """The decisions that the taught agent meets in a few games."""
        games: list[list[Decision]] = []

        def note(event: Event) -> None:
            if isinstance(event, Chose) and event.seat == 0:
                games[-1].append(event.decision)

        while len(games) < 2 or sum(map(len, games)) < SAMPLE:
            games.append([])
            self.trial.play(2 * self._seed(), [note])
        return games

    def _search(self, search: Search, axes: np.ndarray) -> np.ndarray:
        means, player = [search.mean], Practised(self.traits)
        while (began := self.done()) < 1 - FINAL_TEST:
            candidates, scores = search.candidates(LARGEST), []
            for candidate in candidates:
                player.likings = axes @ candidate
                scores.append(self._score(player, self._seed()))
                spent = self.done() - began
                if began + spent > 1 or (len(scores) >= SMALLEST and spent > 1 / GENERATIONS):
                    break
            search.learn(candidates[: len(scores)], np.array(scores), began)
            means.append(search.mean)
            self._lengthen(scores, spent)
        return np.mean(means[-1 - int(AVERAGED * len(means)) :], axis=0)

    def _lengthen(self, scores: list[float], spent: float) -> None:
        limit = self.trial.limit or FIRST_LIMIT
        crowded, games = fmean(score >= limit for score in scores), len(scores) / max(spent, 1e-9)
        # When most candidates tie, longer games are worth having even if they are few.
        if (crowded > 0.1 and games > GAMES_WANTED) or (crowded > 0.5 and games > LARGEST):
            self._limit_to(min(4 * limit, LAST_LIMIT))

    def _limit_to(self, limit: int) -> None:
        self.trial = replace(self.trial, limit=limit)

    def _score(self, policy: Policy, seed: int) -> float:
        return replace(self.trial, policy=policy).play(seed).score

    def _seed(self) -> int:
        return int(self.rng.integers(2**40))


def _centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=0)


def _whitening(features: np.ndarray) -> np.ndarray:
    covariance = features.T @ features / len(features)
    steadied = covariance + np.diag(0.1 * covariance.diagonal() + 0.01)
    return np.linalg.inv(np.linalg.cholesky(steadied)).T
