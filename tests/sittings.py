"""Sessions with no window, in which a bot stands in for the person."""

from contextlib import contextmanager

import numpy as np

from game import catalog
from game.agent import sparring_id
from game.cast import gather
from game.modes import Lineup
from game.seats import AgentSeat
from game.session import Session
from game.store import games, players
from game.store.clerk import Clerk
from learners.knob import settled


class StandIn(AgentSeat):
    person = True


def lineup_for(game_name, mode="play", **picks):
    game = catalog.game(game_name)
    seats = (game.challenge_seats if mode == "challenge" else game.seats)[0]
    rivals = [sparring_id(game)] * (seats - 1)
    return Lineup(game_name, mode, settled(game.knobs(mode), picks), rivals=rivals)


@contextmanager
def sitting(lineup, resume=None, player="Ada"):
    game, clerk = catalog.game(lineup.game), Clerk()

    def person():
        return StandIn(game.bots[game.sparring].policy(), np.random.default_rng(0))

    try:
        player_id = clerk.ask(players.find_or_add, player).result().id
        cast = clerk.ask(gather, lineup, player_id, resume).result()
        yield Session(lineup, cast, clerk, player_id, person)
    finally:
        clerk.close()


def play(session, moves):
    for _ in range(moves):
        session.step()


def logged(session):
    """The listing and the record of the game in progress, as the database has them."""
    listing = session.clerk.ask(games.listings, session.player_id, session.game.name).result()[0]
    return listing, session.clerk.ask(games.record, listing).result()
