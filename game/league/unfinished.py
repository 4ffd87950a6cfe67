"""A teaching game that its trainer left is finished by the agent (Li et al., 2014).

The rest is logged as a game of its own, so that it never counts as time spent teaching.
"""

import logging

import msgspec

from game import catalog
from game.cast import gather
from game.journal import new_listing
from game.league import membership
from game.league.board import in_units
from game.league.recording import play_out
from game.modes import WATCH, Lineup
from game.record import Record
from game.refusal import Refusal
from game.store import games
from game.store import league as store
from game.store.database import Database, to_json, transaction
from game.store.games import Listing


def finish_all(db: Database, player_id: int) -> list[str]:
    """Returns a sentence about each game, for a player who may hear of the league."""
    told = []
    for game_id, game in store.unfinished(db, player_id).items():
        for left in games.listings(db, player_id, game):
            if left.id == game_id and left.resumable:
                try:
                    told.append(_finish(db, left))
                except Exception as error:  # such as a deleted agent; it must not be tried for ever
                    logging.warning("A game that was left could not be finished: %r", error)
        store.take_unfinished(db, game_id)
    return told if membership.member(db, player_id).boards else []


def _finish(db: Database, left: Listing) -> str:
    lineup = msgspec.json.decode(left.lineup or "", type=Lineup)
    cast = gather(db, lineup, left.player_id, left)
    world, players = cast.opening.world, [cast.pupil, *filter(None, cast.rivals)]
    rest, snapshot = Record(cast.opening.record.setup, cast.opening.record.seed), world.snapshot()
    play_out(world, [agent.policy.at_skill(lineup.skill) for agent in players], rest)
    listing = new_listing(catalog.game(left.game), rest, left.player_id, WATCH.name)
    listing.title, listing.finished = f"{left.title}, finished alone", True
    listing.seconds, listing.moves = rest.seconds, len(rest.choices)
    listing.score, listing.won = world.score(0), rest.won
    rows = [
        games.ChoiceRow(
            *(listing.id, number, choice.seat, None, players[choice.seat].entry.id),
            *(choice.shown, choice.landed, to_json(choice.move)),
            None if number else to_json(snapshot),
        )
        for number, choice in enumerate(rest.choices)
    ]
    with transaction(db):
        if not store.take_unfinished(db, left.id):
            raise Refusal("another copy of the program has finished it")
        games.add(db, listing, rest)
        games.add_choices(db, rows)
    name, score = cast.pupil.entry.name, in_units(world.score(0), left.game)
    if world.over:
        return f"{name} finished the game that you left, with {score}."
    return f"{name} played on in the game that you left, and was stopped at {score}."
