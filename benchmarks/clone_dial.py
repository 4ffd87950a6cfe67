"""Each step of the dial against the one below: python -m benchmarks.clone_dial DATA [OWNER...]

An owner is a real Tetris player such as p01, a simulated rider's or walker's habit, or "people"
for all the real maze walkers.
"""

import argparse
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median

import numpy as np

from benchmarks.clone_owners import ROUNDS, games_of
from game.cloning.examples import examples, latest
from game.cloning.fitting import clone
from game.cloning.ladder import share
from game.cloning.report import match
from game.evaluation import Trial, evaluate
from learners.decision import EXPERT
from learners.imitation.clone import Clone
from learners.imitation.dial import SKILLS, regrets
from learners.learner import Example
from learners.policy import Weighted

OWNERS = "p01", "p10", "wall-hugger", "chaser", "spiraller", "straight-liner", "people", "zigzags"


def regret(policy: Clone, unseen: list[Example]) -> float:
    """What the expert can expect to regret of its move."""
    return fmean(np.exp(policy.odds(e.decision)) @ regrets(e.decision) for e in unseen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("owners", nargs="*", default=OWNERS)
    options = parser.parse_args()
    for owner in options.owners:
        game, training, test = games_of(owner, options.data)
        fitted, unseen = clone(game, training), list(examples(game, latest(test, 1000)))
        steps = {skill: fitted.at_skill(skill) for skill in SKILLS}
        print(owner, np.round(fitted.dial.tilts, 2))
        for low, high in (*pairwise(SKILLS), (50, 100)):
            won = share(game, steps[high], steps[low], ROUNDS[game.name])
            print(f"  {high} against {low}: {won:.0%}", end="", flush=True)
        print("\n  regret", [round(regret(step, unseen), 3) for step in steps.values()], end="")
        ours, expert = match(steps[75], unseen), match(Weighted(EXPERT, np.ones(1)), unseen)
        print(f"  predicts its owner: {ours:.1%} at 75, the expert {expert:.1%}")
        if game.name == "tetris":
            trials = (
                Trial(game.name, step, rules="classic-small", limit=2000) for step in steps.values()
            )
            print("  median lines on 10x10", [median(evaluate(t, 9).scores) for t in trials])


if __name__ == "__main__":
    main()
