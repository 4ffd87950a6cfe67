"""Each Falling Blocks bot against the one before it, in versus games at equal pace."""

import argparse
import time
from itertools import pairwise

import numpy as np

from game.evaluation import game_seeds
from game.match import Match
from game.seats import AgentSeat
from game.tetris.definition import GAME
from game.tetris.world import TetrisWorld
from learners.policy import Policy


def play(policy: Policy, rival: Policy, seed: int) -> tuple[TetrisWorld, int]:
    """The finished game, and the seat that `policy` had. Seats are taken in turn."""
    world, seat = GAME.start(GAME.trial("versus", 2, seed), seed), seed % 2
    policies = [rival, policy] if seat else [policy, rival]
    Match(
        world, [AgentSeat(p, np.random.default_rng([seed, p is rival])) for p in policies]
    ).finish()
    return world, seat


def contest(policy: Policy, rival: Policy, games: int, seed: int) -> str:
    began = time.process_time()
    played = [play(policy, rival, game_seed) for game_seed in game_seeds(seed, games)]
    seconds = time.process_time() - began
    wins = sum(world.won(seat) is True for world, seat in played)
    knockouts = sum(world.wells[1 - seat].topped_out for world, seat in played)
    attack = sum(world.wells[seat].attack for world, seat in played)
    placed = sum(world.wells[seat].placed for world, seat in played)
    return (
        f"won {wins} of {games}, {knockouts} by knockout; {attack / placed:.2f} attack a piece; "
        f"{placed / games:.0f} pieces a game; {1000 * seconds / placed:.2f} ms a move of both"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("rungs", nargs="*", default=list(GAME.bots))
    options = parser.parse_args()
    GAME.warm_up()
    for lower, upper in pairwise(options.rungs):
        pair = GAME.bots[upper].policy(), GAME.bots[lower].policy()
        print(f"{upper} against {lower}: {contest(*pair, options.games, options.seed)}", flush=True)


if __name__ == "__main__":
    main()
