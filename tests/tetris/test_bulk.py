import numpy as np
import pytest
from hypothesis import given, settings

from game.match import Match
from game.seats import AgentSeat
from game.tetris import bulk
from game.tetris.bots import DELLACHERIE
from game.tetris.definition import GAME
from game.tetris.rules import deal
from learners.decision import PAPER, PLAIN
from learners.policy import Weighted
from tests.tetris.boards import seeds

DISLIKES_HOLES = np.array([0.1] * 11 + [-0.4] * 9 + [-3, -0.1, -0.1] + [0.02] * 11 + [0.0] * 13)
POLICIES = {
    "dellacherie": Weighted(PLAIN, DELLACHERIE),
    "bcts": GAME.bots["bcts"].policy(),
    "paper": Weighted(PAPER, DISLIKES_HOLES),
    "untaught": Weighted(PAPER, np.zeros(47)),
}


def match(policy, setup, seed):
    return Match(GAME.start(setup, seed), [AgentSeat(policy, np.random.default_rng(0))])


@pytest.mark.parametrize("name", POLICIES)
@pytest.mark.parametrize("rules", ["classic", "classic-small"])
@settings(max_examples=8)
@given(seeds)
def test_the_kernel_and_the_match_end_alike(name, rules, seed):
    setup = GAME.trial(rules, 1, seed, limit=60)
    slow = match(POLICIES[name], setup, seed)
    slow.finish()
    assert GAME.play_alone(POLICIES[name], setup, seed) == (slow.world.score(0), slow.moves)


@pytest.mark.parametrize("name", POLICIES)
def test_the_kernel_and_the_match_make_the_same_moves(name, monkeypatch):
    setup = GAME.trial("classic-small", 1, 5, limit=100)
    slow, play_pieces = match(POLICIES[name], setup, 5), bulk.play_pieces

    def play_both(board, *more):
        cleared, played = play_pieces(board, *more)
        assert (played == 1) == slow.step()
        assert tuple(board) == slow.world.wells[0].board
        return cleared, played

    monkeypatch.setattr(bulk, "deal", lambda seed, bag, n: deal(seed, bag, 0)[n : n + 1])
    monkeypatch.setattr(bulk, "play_pieces", play_both)
    assert GAME.play_alone(POLICIES[name], setup, 5)[1] == slow.moves > 0
