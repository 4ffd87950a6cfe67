"""Each rung of the Light Cycles ladder against the one below, on the standard test arenas."""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.match import Match
from game.seats import AgentSeat
from game.tron.definition import GAME
from learners.policy import Policy


def play(policies: Sequence[Policy], seed: int, rules: str | None = None) -> bool | None:
    """Whether the first rider wins one round; None for a draw."""
    world = GAME.start(GAME.trial(rules, len(policies), seed), seed)
    rng = np.random.default_rng(seed)
    Match(world, [AgentSeat(policy, rng) for policy in policies]).finish()
    return world.won(0)


def tally(results: Counter[bool | None]) -> str:
    wins, draws, rounds = results[True], results[None], results.total()
    share = (wins + draws / 2) / rounds
    counts = f"{wins} won ({wins / rounds:.1%}), {draws} drawn, {results[False]} lost"
    return f"{counts}: {share:.1%} with draws as half"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules", help="an arena, or :medium or :large for all at that size")
    parser.add_argument("rungs", nargs="*", default=list(GAME.bots))
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.rounds)
    for lower, upper in pairwise(options.rungs):
        pair = [GAME.bots[upper].policy(), GAME.bots[lower].policy()]
        results = Counter(play(pair, seed, options.rules) for seed in seeds)
        print(f"{upper} against {lower}: {tally(results)}", flush=True)


if __name__ == "__main__":
    main()
