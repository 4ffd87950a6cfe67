"""Test games for an agent, alone or against a rival."""

import multiprocessing
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from threading import Barrier
from typing import NamedTuple

import numpy as np

from game import catalog
from game.definition import Game
from game.match import Listener, Match
from game.seats import AgentSeat
from learners.learner import Progress, unwatched
from learners.policy import Policy

BRIEF_GAMES, BRIEF_LIMIT = 30, 300


class Result(NamedTuple):
    score: float
    won: bool | None
    decisions: int


@dataclass(frozen=True)
class Trial:
    """Who plays what. It can be sent to another process."""

    game: str
    policy: Policy
    rival: Policy | None = None
    rules: str | None = None
    limit: int | None = None

    def play(self, seed: int, listeners: Iterable[Listener] = ()) -> Result:
        game = catalog.game(self.game)
        policies = self._policies(game)
        setup = game.trial(self.rules, len(policies), seed, self.limit)
        alone = len(policies) == 1 and not listeners
        if alone and (quick := game.play_alone(self.policy, setup, seed)):
            return Result(quick[0], None, quick[1])
        seat = seed % len(policies)  # seats are taken in turn, in case one has an edge
        policies[0], policies[seat] = policies[seat], policies[0]
        seats = [AgentSeat(p, np.random.default_rng([seed, n])) for n, p in enumerate(policies)]
        match = Match(game.start(setup, seed), seats, listeners)
        match.finish()
        return Result(match.world.score(seat), match.world.won(seat), match.moves)

    def warm_up(self) -> None:
        """Load the kernels that these games will use, so that they can be timed fairly."""
        game = catalog.game(self.game)
        policies = self._policies(game)
        setup = game.trial(self.rules, len(policies), 0, 1)
        if len(policies) > 1 or not game.play_alone(self.policy, setup, 0):
            for policy in policies:
                policy.scores(game.start(setup, 0).decision(0))

    def _policies(self, game: Game) -> list[Policy]:
        policies = [self.policy, self.rival] if self.rival else [self.policy]
        while len(policies) < game.seats[0]:
            policies.append(game.bots[game.sparring].policy())
        return policies


@dataclass(frozen=True)
class Evaluation:
    results: list[Result]
    seconds: float

    @property
    def scores(self) -> list[float]:
        return [result.score for result in self.results]

    @property
    def mean(self) -> float:
        return fmean(self.scores)

    @property
    def decisions(self) -> int:
        return sum(result.decisions for result in self.results)

    def count(self, won: bool | None) -> int:
        return sum(result.won is won for result in self.results)


def game_seeds(seed: int, games: int) -> list[int]:
    """Unrelated for different seeds, and odd and even in turn."""
    first = int(np.random.PCG64(seed).random_raw()) >> 13 << 1
    return list(range(first, first + games))


def evaluate(
    trial: Trial, games: int, seed: int = 0, progress: Progress = unwatched, jobs: int = 1
) -> Evaluation:
    """The results are the same for any number of jobs."""
    trial.warm_up()
    results = []
    with _playing(trial, jobs, chunk=max(1, games // 64)) as play_all:
        started = time.perf_counter()
        for result in play_all(game_seeds(seed, games)):
            results.append(result)
            progress(len(results) / games)
        return Evaluation(results, time.perf_counter() - started)


def brief_test(trial: Trial, seconds: float, progress: Progress = unwatched) -> list[float]:
    """The scores of as many of the same games as fit in about so many seconds."""
    if trial.policy.weights() is None:  # it cannot play inside a kernel
        trial = replace(trial, limit=BRIEF_LIMIT)
    trial.warm_up()
    scores, started = [], time.monotonic()
    for seed in game_seeds(0, BRIEF_GAMES):
        scores.append(trial.play(seed).score)
        done = max((time.monotonic() - started) / seconds, len(scores) / BRIEF_GAMES)
        progress(min(done, 1))
        if done >= 1:
            break
    return scores


@contextmanager
def _playing(trial: Trial, jobs: int, chunk: int) -> Iterator[Callable[..., Iterator[Result]]]:
    if jobs == 1:
        yield partial(map, trial.play)
        return
    context = multiprocessing.get_context("spawn")
    ready = context.Barrier(jobs + 1)
    with context.Pool(jobs, _get_ready, (trial, ready)) as pool:
        ready.wait(timeout=120)
        yield partial(pool.imap, trial.play, chunksize=chunk)


def _get_ready(trial: Trial, ready: Barrier) -> None:
    trial.warm_up()
    ready.wait()
