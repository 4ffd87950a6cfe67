"""Clones of real and simulated maze walkers: python -m benchmarks.clone_walkers DATA"""

import sys
from itertools import pairwise
from pathlib import Path

from benchmarks.clone_owners import GRIDWORLD, games_of, simulated_game
from game.cloning.examples import examples
from game.cloning.fitting import clone
from game.cloning.report import match
from game.gridworld.scripted import HABITS
from game.record import Record
from learners.decision import EXPERT


def manners(runs: list[Record]) -> str:
    """A detour is a move that is on no shortest way."""
    wasted = [
        (example.game, example.decision.features(EXPERT)[example.option, 0] < 0)
        for example in examples(GRIDWORLD, runs)
    ]
    astray = {run for run, detour in wasted if detour}
    turns = sum(a.move != b.move for run in runs for a, b in pairwise(run.choices))
    return (
        f"{sum(detour for _, detour in wasted) / len(runs):.2f} detours,"
        f" {turns / len(runs):.2f} turns and {sum(r.seconds for r in runs) / len(runs):.2f} s"
        f" a run; {len(astray) / len(runs):.0%} of runs have a detour"
    )


if __name__ == "__main__":
    for owner in ("people", *HABITS):
        _, training, test = games_of(owner, Path(sys.argv[1]))
        fitted = clone(GRIDWORLD, training)
        print(f"{owner}: {match(fitted, list(examples(GRIDWORLD, test))):.1%} of unseen moves")
        if owner == "people":
            own = [simulated_game(GRIDWORLD, r.setup, n, [fitted]) for n, r in enumerate(test)]
            print(f"  people {manners(test)}\n  clone  {manners(own)}")
