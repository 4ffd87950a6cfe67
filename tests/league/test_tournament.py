from unittest.mock import patch

import numpy as np
import pytest

from game import catalog
from game.agent import built_in
from game.league import recording, tournament
from game.league.tournament import Entrant, Referee, Tournament, ratings
from game.record import Record, replay
from learners.learner import unwatched
from learners.policy import Policy
from tests.league.field import FAIR, STRONG, WEAK, Player


class Broken(Policy):
    def scores(self, decision):
        raise IndexError("a row of its table is too short")


def held(game, policies):
    made = Tournament(game, [Entrant(str(n), "agent") for n in range(len(policies))])
    Referee(made, policies, seed=2).run(unwatched)
    return made


def bots(*names):
    return [built_in(name).policy for name in names]


def test_ratings_are_on_elos_scale():
    strong, weak = ratings(np.array([[0, 1000], [100, 0]]))
    assert strong - weak == pytest.approx(400, abs=5)
    assert np.isfinite(ratings(np.array([[0, 4], [0, 0]]))).all()


@pytest.mark.parametrize(
    "pair", [("tetris/novice", "tetris/bcts"), ("tron/random", "tron/hunter"), (WEAK, STRONG)]
)
def test_the_better_agent_wins_a_final_that_can_be_replayed(pair):
    game = catalog.game(pair[0].partition("/")[0])
    made = held(game.name, bots(*pair))
    assert made.champion is made.table[0] is made.entrants[1]
    for duel in made.final:
        world = game.start(duel.record.setup, duel.record.seed)
        list(replay(duel.record, world))
        assert all(bool(world.won(s)) == (n == duel.winner) for s, n in enumerate(duel.seats))


def test_a_result_gives_its_reason():
    game = catalog.game("tetris")
    world = game.start(game.trial("duel", 2, 0), 0)
    assert "stopped" in tournament.reason(world)
    world.tick(1e6)
    assert tournament.reason(world) == "Lines: 0 each"
    world.wells[0].topped_out = True
    assert tournament.reason(world) == "Lines: 0 each, but it lasted longer"
    world.wells[1].lines = 2
    assert tournament.reason(world) == "Lines: 2 against 0"


def test_a_large_field_plays_swiss_rounds_and_sorts_itself():
    made = held("gridworld", bots(WEAK, FAIR, STRONG) * 3)
    weak, fair, strong = (sum(e.rating for e in made.entrants[n::3]) for n in range(3))
    assert weak < fair < strong
    games = {e.wins + e.draws + e.losses for e in made.entrants}
    assert games == {5 * tournament.GAMES_A_PAIRING, 6 * tournament.GAMES_A_PAIRING}


def test_an_agent_that_breaks_down_forfeits():
    made = held("gridworld", [Broken(), *bots(WEAK)])
    assert made.entrants[0].losses == tournament.GAMES_A_PAIRING
    assert made.champion is made.entrants[1]


def test_a_game_that_would_never_end_is_stopped():
    game = catalog.game("tetris")
    record = Record(game.trial("classic", 1, 0))
    with patch.object(recording, "MOST_MOVES", 50):
        recording.play_out(game.start(record.setup, 0), bots("tetris/bcts"), record)
    assert len(record.choices) == 50


def test_the_command_needs_two_players_and_repeats_itself(home):
    ada, arguments = Player(home, "Ada"), ("tournament", "--game", "gridworld", "--json")
    ada.run("enter", WEAK)
    assert "two players" in ada.attempt(*arguments).refusal
    (bo := Player(home, "Bo")).run("enter", STRONG)
    result = ada.run(*arguments).json
    assert result == bo.run(*arguments).json and result["final"]["champion"] == "Bo"
