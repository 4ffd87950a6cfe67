"""Computers, players and agents for the league's tests."""

import os
from contextlib import closing, contextmanager
from functools import cache
from unittest.mock import patch

from game import catalog
from game.agent import Agent, Entry
from game.league import vetting
from game.simulation.family import expert, right_or_wrong
from game.simulation.lesson import Lesson
from game.store import database, league, players
from learners import methods
from tests.cli.commands import understudy

WEAK, FAIR, STRONG = "gridworld/wanderer", "gridworld/rambler", "gridworld/solver"


@cache
def taught(game_name, method="apprentice", moves=25):
    game = catalog.game(game_name)
    learner = methods.method(method)(game.traits)
    Lesson(game, learner, expert, right_or_wrong(0.1), seed=0).run(moves=moves)
    return vetting.card_of(Agent(Entry(1, "Pip", game_name, "taught", moves=moves), learner))


class Player:
    """Someone at the computer whose data is in `home`."""

    def __init__(self, home, name):
        self.home, self.name = home, name
        with self.database() as db:
            self.id = players.find_or_add(db, name).id

    @contextmanager
    def database(self):
        with (
            patch.dict(os.environ, UNDERSTUDY_HOME=str(self.home)),
            closing(database.connect()) as db,
        ):
            yield db

    def attempt(self, *arguments):
        with patch.dict(os.environ, UNDERSTUDY_HOME=str(self.home)):
            return understudy("league", *arguments, "--player", self.name)

    def run(self, *arguments):
        ran = self.attempt(*arguments)
        assert ran.code == 0, ran.err
        return ran

    def show(self, *options):
        return self.run("show", "--game", "gridworld", "--json", *options).json

    def ranking(self, which="all"):
        return [(row["rank"], row["player"]) for row in self.show()[which]]

    def me(self):
        with self.database() as db:
            return league.member(db, self.id)

    def file_in(self, folder):
        return next(folder.glob(f"*{self.me().member[:24]}.understudy"))
