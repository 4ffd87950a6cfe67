"""Simulated owners, their games, and their clones, each made once for all the tests."""

import json
from functools import cache

from benchmarks.clone_owners import GRIDWORLD, TETRIS, TRON, rounds, runs, simulated_game
from game.cloning.examples import examples
from game.cloning.fitting import clone
from game.gridworld import scripted as walkers
from game.gridworld.bots import Whimsical
from game.play_logs import import_files
from game.store import players
from game.tron import scripted as riders
from learners.decision import QUIRKS
from learners.policy import Policy

GAMES = {game.name: game for game in (TETRIS, TRON, GRIDWORLD)}


class RightHanded(Policy):
    """Dellacherie with a shaky hand, and a liking for the right-hand side."""

    def scores(self, decision):
        sound = TETRIS.bots["dellacherie"].policy().scores(decision)
        rightward = decision.features(QUIRKS)[:, 0]
        return sound + 5 * rightward / rightward.std()

    def choose(self, decision, rng):
        return int((self.scores(decision) + rng.gumbel(size=len(decision.options))).argmax())

    def seconds(self, decision, option, rng):
        return rng.uniform(0.4, 1.0)


def walker(care):
    return Whimsical(stays=-8, returns=-1, repeats=1, shortest=care)


@cache
def games_of(name):
    """Games to learn from, and games to test on."""
    if name == "tron":
        played = rounds(riders.Scripted("wall-hugger"), range(24))
    elif name == "gridworld":
        played = runs(walker(3), range(24))
    else:
        setup = TETRIS.trial("endless", 1, 0, 16)
        played = [simulated_game(TETRIS, setup, seed, [RightHanded()]) for seed in range(16)]
    return played[: len(played) * 3 // 4], played[len(played) * 3 // 4 :]


@cache
def clone_of(name):
    return clone(GAMES[name], games_of(name)[0])


@cache
def unseen(name):
    return list(examples(GAMES[name], games_of(name)[1]))


@cache
def walks(habit):
    return runs(walkers.Scripted(habit), range(12))


def add_player(db, folder, name, records, game=GRIDWORLD):
    lines = [
        line | {"game": number, "won": record.won}
        for number, record in enumerate(records)
        for line in game.logs.write(record)
    ]
    (folder / "log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    import_files(db, [folder / "log.jsonl"], name)
    return players.named(db, name)
