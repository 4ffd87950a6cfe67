import pytest

from game.cloning.review import review
from game.playback import Playback
from learners.decision import EXPERT
from tests.cloning.owners import GAMES, games_of, walks


@pytest.mark.parametrize("name", GAMES)
def test_each_moment_replays_the_move_and_a_better_one(name):
    game, record = GAMES[name], max(games_of(name)[0][:6], key=lambda each: len(each.choices))
    found, own = review(game, record), [choice for choice in record.choices if choice.own]
    regrets = [moment.regret for moment in found.moments]
    assert found.agreed < found.moves == len(own)
    assert 1 <= len(regrets) <= 5
    assert regrets == sorted(regrets, reverse=True)
    for moment in found.moments:
        yours, experts = (Playback(game, side.clip) for side in (moment.yours, moment.experts))
        values = yours.showing[0].decision.features(EXPERT)[:, 0]
        assert yours.showing[0].move == own[moment.number - 1].move
        gap = values[experts.showing[0].option] - values[yours.showing[0].option]
        assert gap == pytest.approx(moment.regret)
        for playback in (yours, experts):
            playback.advance(playback.length)
        assert yours.world.snapshot() != experts.world.snapshot()


def test_a_perfect_run_has_nothing_to_go_over():
    found = review(GAMES["gridworld"], walks("zigzags")[0])
    assert (found.agreed, found.moments) == (found.moves, [])


@pytest.mark.parametrize(
    ("name", "merits"), [("tetris", {"clearing lines", "a varied surface"}), ("tron", set())]
)
def test_the_expert_is_never_praised_for_a_fault(name, merits):
    moments = review(GAMES[name], games_of(name)[0][0]).moments
    assert {words for moment in moments for words in moment.experts.more} <= merits
    faults = {words for moment in moments for words in moment.yours.more}
    assert faults and "clearing lines" not in faults


def test_the_move_that_lost_the_game_is_called_that():
    game = GAMES["tron"]
    line = {"grid": ["#######", "#1...2#", "#.....#", "#######"], "moves": ["RU", "DL"]}
    worst = review(game, next(game.logs.read(iter([line])))).moments[0]
    assert worst.number == 2
    assert worst.explanation(experts=False) == "It ended the game."
    assert worst.explanation(experts=True) == "It stays in the game."
