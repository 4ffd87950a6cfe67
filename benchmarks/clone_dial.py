"""Each step of the dial against the one below: python -m benchmarks.clone_dial DATA [OWNER...]

An owner is a real Tetris player such as p01, a simulated rider's or walker's habit, or "people"
for all the real maze walkers.
"""

import argparse
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median

import numpy as np

from benchmarks.clone_owners import games_of
from game.cloning.examples import examples
from game.cloning.fitting import clone
from game.evaluation import Trial, evaluate
from learners.decision import EXPERT
from learners.imitation.dial import SKILLS, regrets
from learners.learner import Example
from learners.policy import Policy, Weighted

OWNERS = "p01", "p03", "p10", "wall-hugger", "chaser", "spiraller", "straight-liner", "people"


def share(game: str, policy: Policy, rival: Policy, rounds: int) -> float:
    """Wins, with draws as half."""
    done = evaluate(Trial(game, policy, rival), rounds, seed=1)
    return (done.count(True) + done.count(None) / 2) / rounds


def sampled(policy: Policy, unseen: list[Example]) -> tuple[float, float]:
    """How often it plays its owner's move, and its mean regret."""
    rng = np.random.default_rng(0)
    picks = [(example, policy.choose(example.decision, rng)) for example in unseen]
    regret = fmean(regrets(example.decision)[pick] for example, pick in picks)
    return fmean(example.option == pick for example, pick in picks), regret


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("owners", nargs="*", default=OWNERS)
    parser.add_argument("--rounds", type=int, default=100)
    options = parser.parse_args()
    for owner in options.owners:
        game, training, test = games_of(owner, options.data)
        fitted, unseen = clone(game, training), list(examples(game, test))
        steps = {skill: fitted.at_skill(skill) for skill in SKILLS}
        print(owner, np.round(fitted.dump()["dial"], 2))
        for low, high in (*pairwise(SKILLS), (50, 100)):
            won = share(game.name, steps[high], steps[low], options.rounds)
            print(f"  {high} against {low}: {won:.0%}", end="", flush=True)
        matches, regret = zip(*(sampled(step, unseen) for step in steps.values()), strict=True)
        expert = sampled(Weighted(EXPERT, np.ones(1)), unseen)[0]
        print(f"\n  regret {np.round(regret, 3)}", end="")
        print(f"  plays the owner's move: {matches[3]:.1%} at 75, the expert {expert:.1%}")
        if game.name == "tetris":
            trials = (
                Trial(game.name, step, rules="classic", limit=2000) for step in steps.values()
            )
            print("  median classic lines", [median(evaluate(t, 5).scores) for t in trials])


if __name__ == "__main__":
    main()
