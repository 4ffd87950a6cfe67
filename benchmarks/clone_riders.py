"""Clones of simulated Light Cycles riders, from 30 rounds: python -m benchmarks.clone_riders"""

from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.clone_owners import TRON, games_of
from game.cloning.examples import examples
from game.cloning.fitting import clone
from game.cloning.ladder import share
from game.tron.scripted import HABITS, STRAIGHT, Scripted
from learners.learner import Example
from learners.policy import Policy, best_options

ROUNDS = 60  # against each rung


def wrong(policy: Policy, unseen: list[Example]) -> float:
    """The share of wrong predictions, counting turns and straights equally."""
    missed = np.array([best_options(policy.scores(e.decision))[0] != e.option for e in unseen])
    straight = np.array([example.option == STRAIGHT for example in unseen])
    return (missed[straight].mean() + missed[~straight].mean()) / 2


def against_ladder(policy: Policy) -> float:
    rungs = [bot.policy() for bot in TRON.bots.values()]
    # The champion takes long to win every round, so it gets a few.
    return fmean(share(TRON, policy, rung, 2 if rung.searches else ROUNDS) for rung in rungs)


if __name__ == "__main__":
    for habit in HABITS:
        _, training, test = games_of(habit, Path())
        riders = clone(TRON, training, "sensors"), clone(TRON, training), Scripted(habit)
        unseen = list(examples(TRON, test))
        sensors, cloned, script = (wrong(rider, unseen) for rider in riders)
        print(
            f"{habit}: wrong {sensors:.1%} sensors, {cloned:.1%} clone, {script:.1%} script;"
            f" gap closed {(sensors - cloned) / (sensors - script):.0%};"
            f" ladder {against_ladder(riders[1]):.0%} clone, {against_ladder(riders[2]):.0%} owner"
        )
