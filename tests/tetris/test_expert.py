import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.evaluation import Trial, evaluate
from game.match import Match
from game.seats import AgentSeat
from game.tetris.bots import BOTS
from game.tetris.decision import TetrisDecision
from game.tetris.definition import GAME
from game.tetris.pieces import FULL_SPIN, LETTERS, NO_PIECE
from game.tetris.rules import rule_sets
from game.tetris.setups import setup_for
from game.tetris.situation import Situation
from learners.decision import EXPERT
from learners.policy import Policy, Weighted
from tests.tetris.boards import boards, drawn, pieces, shown

expert = BOTS["expert"].policy()


def decision_on(picture, queue, **more):
    piece, *previews = map(LETTERS.index, queue)
    now = Situation(
        rule_sets()["versus"], drawn(picture), piece, tuple(previews), NO_PIECE, True, True
    )
    return TetrisDecision(now._replace(**more))


def choice(decision, policy=expert):
    return decision.options[policy.choose(decision, np.random.default_rng(0))]


def test_it_holds_to_spin_a_t_into_its_slot():
    picture = "####...... ###TTT#### ####T##### " + ".######### " * 10
    move = choice(decision_on(picture, "STZSZO", hold=LETTERS.index("T"), incoming=8))
    assert (move.cells, move.spin, move.held) == (shown(picture).cells, FULL_SPIN, True)


def test_it_cancels_garbage_that_would_top_it_out():
    picture = "#########I " * 4 + ".######### " * 10
    assert choice(decision_on(picture, "OISZJL", incoming=8)).cells == shown(picture).cells


def test_it_finds_an_all_clear_three_pieces_away():
    world = GAME.start(GAME.trial("endless", 1, 0), 0)
    well = world.wells[0]
    well.board, well.queue = drawn("####...... " * 2), list(map(LETTERS.index, "JOJSZSZ"))
    for _ in range(3):
        world.play(0, choice(world.decision(0)), 0.0)
    assert well.last.all_clear


@given(
    boards(),
    pieces,
    st.lists(pieces, max_size=6),
    st.sampled_from(["versus", "classic"]),
    st.integers(0, 30),
)
def test_every_option_has_a_value_and_the_best_is_zero(board, piece, previews, rules, incoming):
    rules = rule_sets()[rules]
    now = Situation(rules, board, piece, tuple(previews), may_hold=rules.modern, incoming=incoming)
    decision = TetrisDecision(now)
    values = decision.features(EXPERT)
    assert values.shape == (len(decision.options), 1)
    assert not len(values) or (values.min() > -1000 and values.max() == 0)
    assert np.array_equal(values, TetrisDecision(now).features(EXPERT))


def test_a_time_limit_too_short_to_search_still_gets_an_answer():
    picture = "#########I " * 4
    assert (
        choice(decision_on(picture, "ISZOJL"), expert.within(0.001)).cells == shown(picture).cells
    )


def test_it_attacks_steadily():
    match = Match(GAME.start(GAME.trial("endless", 1, 3), 3), [AgentSeat(expert, None)])
    for _ in range(200):
        match.step()
    assert match.world.wells[0].attack >= 0.6 * 200


@pytest.mark.parametrize("rival", ["dellacherie", "bcts"])
def test_it_beats_the_published_controllers(rival):
    assert evaluate(Trial("tetris", expert, BOTS[rival].policy()), 3).count(True) == 3


def test_without_previews_it_outlasts_dellacherie():
    def lines(policy):
        rules = replace(rule_sets()["classic"], height=6, goal=2000)
        worlds = [GAME.start(setup_for(rules, 1), seed) for seed in range(25)]
        for world in worlds:
            Match(world, [AgentSeat(policy, None)]).finish()
        return sum(world.score(0) for world in worlds)

    assert lines(Weighted(EXPERT, np.ones(1))) > lines(BOTS["dellacherie"].policy())


class Swayed(Policy):
    """Samples its move by the expert's values, as a clone's skill dial does."""

    def __init__(self, weight):
        self.weight = weight

    def scores(self, decision):
        return self.weight * decision.features(EXPERT)[:, 0]

    def choose(self, decision, rng):
        return int((self.scores(decision) + rng.gumbel(size=len(decision.options))).argmax())


@pytest.mark.parametrize(("more", "less"), [(1.5, 0.5), (8, 1.5)])
def test_heeding_its_values_more_wins_more(more, less):
    assert evaluate(Trial("tetris", Swayed(more), Swayed(less)), 10).count(True) >= 8
