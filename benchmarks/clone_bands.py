"""Whether cloned bands rank as they are named: python -m benchmarks.clone_bands DATA [POOL...]

A pool is a game's name, for nine simulated players who all meet the same rivals, or "real" for the
real Tetris players banded by attack per minute.
"""

import argparse
import csv
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.clone_data import TETRIS, log, records, split
from benchmarks.clone_owners import ROUNDS, simulated_game
from game import catalog
from game.cloning.examples import latest
from game.cloning.fitting import clone_group
from game.cloning.groups import BANDS, MOVES_EACH, Member, bands
from game.cloning.ladder import share, spread
from game.definition import Game
from game.gridworld.bots import Whimsical
from game.record import Record
from game.store.games import Listing
from game.tetris.bots import Careless
from game.tron.scripted import Scripted
from learners.policy import OWN_LEVEL, Policy

PLAYERS, GAMES_EACH = 9, 20
MIDDLES = 7 / 8, 4 / 8, 1 / 8  # of clumsiness
# For each game: a player of a clumsiness from 0 to 1, and the rivals whom they all meet in turn.
POOLS: dict[str, tuple[Callable[[float], Policy], tuple[str, ...]]] = {
    "tetris": (lambda clumsy: Careless(1 + 4 * clumsy), ("novice",)),
    "tron": (lambda clumsy: Scripted("wall-hugger", lapses=0.3 * clumsy), ("random", "cruiser")),
    "gridworld": (
        lambda clumsy: Whimsical(stays=-8, returns=-1, repeats=1, shortest=4 - 2.5 * clumsy),
        ("rambler",),
    ),
}


def simulated(game: Game) -> list[list[Record]]:
    player_of, names = POOLS[game.name]
    rivals, members, played = [game.bots[name].policy() for name in names], [], []
    for clumsy in np.random.default_rng(0).permutation(np.linspace(0, 1, PLAYERS)):
        members.append(Member(f"{clumsy:.2f}", []))
        for seed in range(GAMES_EACH):
            pair = player_of(clumsy), rivals[seed % len(rivals)]
            record = simulated_game(game, game.trial(None, 2, seed), seed, pair)
            listing = Listing(len(played), 0, game.name, "", "", 0, record.seconds, won=record.won)
            members[-1].listings.append(listing)
            played.append(record)
    banded = bands(members)
    print("  clumsiness", *([member.name for member in band] for band in banded))
    return [[played[each.id] for member in band for each in member.listings] for band in banded]


def real(data: Path) -> list[list[Record]]:
    with (data / "tetris" / "players.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["attack_per_min"]]
    ranked = [row["player"] for row in sorted(rows, key=lambda row: float(row["attack_per_min"]))]
    return [
        [game for name in band for game in latest(records(split(log(data, name))[0]), MOVES_EACH)]
        for band in np.array_split(ranked, len(BANDS))
    ]


def margins(game: Game, clones: list[Policy]) -> str:
    shares = (share(game, high, low, ROUNDS[game.name], seed=1) for low, high in pairwise(clones))
    return "fair beats terrible {:.0%}, expert beats fair {:.0%}".format(*shares)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("pools", nargs="*", default=[*POOLS, "real"])
    options = parser.parse_args()
    for pool in options.pools:
        print(pool)
        game = TETRIS if pool == "real" else catalog.game(pool)
        banded = real(options.data) if pool == "real" else simulated(game)
        if pool in POOLS:  # no ladder of clones should be much steeper than this
            middles = [POOLS[pool][0](clumsy) for clumsy in MIDDLES]
            print("  the middle player of each third:", margins(game, middles))
        clones = [clone_group(game, games) for games in banded]
        print("  at their own levels:", margins(game, clones))
        spread(game, clones)
        if any(each.level != OWN_LEVEL for each in clones):
            print(f"  spread to {[each.level for each in clones]}:", margins(game, clones))
