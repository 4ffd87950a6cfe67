"""How long a class's tournament takes, between agents of simulated trainers.

python -m benchmarks.league_tournament [--players 30] [--moves 200] [--game tetris]
"""

import argparse
import time

from benchmarks.league_games import taught
from game import catalog
from game.league import vetting
from game.league.tournament import Entrant, Referee, Tournament
from learners.learner import unwatched


def measure(game: str, count: int, moves: int) -> None:
    cards = [taught(catalog.game(game), moves, seed=number) for number in range(count)]
    held = Tournament(game, [Entrant(f"Simulated {n}", card.name) for n, card in enumerate(cards)])
    started = time.process_time()
    for card in cards:
        vetting.vet(card)
    Referee(held, [vetting.policy_of(card) for card in cards], seed=0).run(unwatched)
    games = sum(each.wins + each.draws + each.losses for each in held.entrants) // 2
    draws = sum(each.draws for each in held.entrants) // 2
    print(f"{games} games, {draws} drawn, in {time.process_time() - started:.1f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--moves", type=int, default=200)
    parser.add_argument("--game", default=catalog.GAMES[0])
    options = parser.parse_args()
    measure(options.game, options.players, options.moves)
