"""How well the league game tells agents apart, and what it costs.

python -m benchmarks.league_games [--days 5]
"""

import argparse
import time
from itertools import pairwise

import numpy as np

from game import catalog
from game.agent import Agent, Entry, built_in
from game.definition import Game
from game.league import cards, course, vetting
from game.league.cards import Card
from game.simulation.family import expert, right_or_wrong
from game.simulation.lesson import Lesson
from learners import methods


def taught(game: Game, moves: int, seed: int = 0) -> Card:
    """The default learner, after a simulated trainer who is wrong one time in ten."""
    learner = methods.method(next(iter(methods.TEACHING)))(game.traits)
    lesson = Lesson(game, learner, expert, right_or_wrong(0.1, tolerance=1.0), seed)
    lesson.run(moves=moves)
    entry = Entry(0, f"Taught {moves} moves", game.name, "taught", None)
    entry.moves, entry.presses = lesson.moves, lesson.presses
    return vetting.card_of(Agent(entry, learner))


def report(game: Game, days: int) -> None:
    field = [taught(game, moves) for moves in (20, 100, 500)]
    field += [vetting.card_of(built_in(f"{game.name}/{bot}")) for bot in game.bots]
    results = []
    for card in field:
        vetting.vet(card)  # loads the kernels
        started = time.process_time()
        scores = np.array([course.play(card, day) for day in range(days)])
        results.append((card, scores, (time.process_time() - started) / days))
    results.sort(key=lambda result: result[1].mean())
    ahead = ["", *(f"{(b[1] > a[1]).sum()} of {days}" for a, b in pairwise(results))]
    print(
        f"\n{game.title:<18}{'mean':>9}{'sd':>8}{'CPU s':>7}{'card kB':>9}  days ahead of the last"
    )
    for (card, scores, seconds), beats in zip(results, ahead, strict=True):
        size = len(cards.encode(card)) / 1000
        figures = f"{scores.mean():>9,.1f}{scores.std():>8,.1f}{seconds:>7.2f}{size:>9.1f}"
        print(f"{card.name:<18}{figures}  {beats}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=5)
    days = parser.parse_args().days
    for game in catalog.games():
        report(game, days)
