import json
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.clone_owners import GRIDWORLD, TETRIS, runs
from game.cloning.examples import cut, examples, own_moves
from game.cloning.fitting import clone, clone_group, untrained
from game.cloning.ladder import share
from game.cloning.report import match
from game.gridworld.scripted import HABITS, Scripted
from game.record import Choice, Record, recorded
from game.refusal import Refusal
from game.seats import AgentSeat
from game.tetris.bots import Careless
from game.tetris.pieces import LETTERS, NO_PIECE
from learners.decision import EXPERT, RICH
from learners.imitation.clone import Clone
from learners.imitation.dial import SKILLS, regrets
from learners.imitation.gathering import FEWEST_KEPT
from learners.policy import Weighted
from tests.cloning.owners import GAMES, clone_of, games_of, unseen, walks

EXPERT_POLICY = Weighted(EXPERT, np.ones(1))
every_game = pytest.mark.parametrize("name", GAMES)


@every_game
def test_a_clone_predicts_its_owner_better_than_the_expert_does_even_at_75(name):
    expert = match(EXPERT_POLICY, unseen(name))
    assert match(clone_of(name), unseen(name)) > expert + 0.05
    assert match(clone_of(name).at_skill(75), unseen(name)) > expert


def test_someone_who_never_holds_gets_a_clone_that_hardly_does():
    class Unheld(Careless):
        def scores(self, decision):
            return super().scores(decision) - 1e3 * np.array([o.held for o in decision.options])

    def relaxed(policy, seed):
        setup, seat = TETRIS.trial("relaxed", 1, seed), AgentSeat(policy, np.random.default_rng(0))
        return recorded(Record(setup, seed), TETRIS.start(setup, seed), [seat], most_moves=60)

    twin = clone(TETRIS, [relaxed(Unheld(3), seed) for seed in range(3)])
    moves = [choice.move for seed in (7, 8) for choice in relaxed(twin, seed).choices]
    assert fmean(move.held for move in moves) < 0.08


def test_it_learns_this_person_and_not_just_the_prior():
    stranger = untrained(TETRIS)
    stranger.network = stranger.prior.network
    assert match(clone_of("tetris"), unseen("tetris")) > match(stranger, unseen("tetris")) + 0.1


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_carries_over_to_unseen_mazes(habit):
    test = list(examples(GRIDWORLD, runs(Scripted(habit), range(12, 24))))
    assert match(clone(GRIDWORLD, walks(habit)), test) > 0.9


@every_game
def test_each_step_of_the_dial_makes_better_moves(name):
    decisions = [example.decision for example in unseen(name)[:100]]
    regret = [
        fmean(np.exp(clone_of(name).at_skill(skill).odds(d)) @ regrets(d) for d in decisions)
        for skill in SKILLS
    ]
    assert all(higher < 0.9 * lower for lower, higher in pairwise(regret))


def test_each_step_of_the_dial_wins_races_against_the_one_below():
    steps = [clone_of("gridworld").at_skill(skill) for skill in SKILLS]
    assert all(share(GRIDWORLD, high, low, 16) > 0.6 for low, high in pairwise(steps))


def test_it_takes_as_long_as_its_owner_and_less_higher_on_the_dial():
    def pace(policy):
        rng = np.random.default_rng(0)
        return fmean(policy.seconds(e.decision, e.option, rng) for e in unseen("tetris"))

    assert pace(clone_of("tetris")) == pytest.approx(0.7, rel=0.1)
    assert pace(clone_of("tetris").at_skill(75)) < 0.6


def test_a_person_is_cloned_at_their_latest_pace_and_a_group_at_everyones():
    def at_pace(seconds):
        return [
            replace(run, choices=[replace(c, shown=c.landed - seconds) for c in run.choices])
            for run in walks("zigzags")
        ]

    copies = FEWEST_KEPT // own_moves(walks("zigzags")) + 1
    games, move = at_pace(0.9) * copies + at_pace(0.3) * copies, unseen("gridworld")[0].decision
    for make, seconds in (clone, 0.3), (clone_group, 0.6):
        twin, rng = make(GRIDWORLD, games), np.random.default_rng(0)
        pace = fmean(twin.seconds(move, 0, rng) for _ in range(200))
        assert pace == pytest.approx(seconds, rel=0.2)


def test_only_the_persons_own_moves_count():
    by_agent = [
        replace(record, choices=[replace(choice, own=False) for choice in record.choices])
        for record in walks("zigzags")
    ]
    mixed = clone(GRIDWORLD, [*games_of("gridworld")[0], *by_agent])
    assert mixed.dump() == clone_of("gridworld").dump()
    with pytest.raises(Refusal, match="100 more"):
        clone(GRIDWORLD, by_agent)


def test_a_rivals_moves_are_not_examples():
    assert {example.decision.seat for example in unseen("tron")} == {0}


def test_progress_rises_to_the_end_and_can_cancel():
    shares = []
    clone(GRIDWORLD, walks("zigzags"), progress=shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    with pytest.raises(ZeroDivisionError):
        clone(GRIDWORLD, walks("zigzags"), progress=lambda share: 1 / 0)


@every_game
def test_it_is_saved_as_a_little_plain_data(name):
    saved, copy = json.dumps(clone_of(name).dump()), Clone(GAMES[name].traits)
    copy.load(json.loads(saved))
    decision = unseen(name)[5].decision
    assert len(saved) < 150_000
    assert copy.scores(decision) == pytest.approx(clone_of(name).scores(decision), abs=0.05)
    assert copy.opinions() == clone_of(name).opinions()


@pytest.mark.parametrize("bad", [None, "x", [], {}, [[1]], [1.0], -1e300, float("nan")], ids=repr)
def test_damaged_state_is_refused_or_else_plays(bad):
    good, decision = clone_of("gridworld").dump(), unseen("gridworld")[0].decision
    damaged = [good | {key: bad} for key in good]
    for part in ("network", "pace", "dial"):
        damaged += [good | {part: good[part] | {key: bad}} for key in good[part]]
    loaded, rng = 0, np.random.default_rng(0)
    for state in damaged:
        copy = Clone(GRIDWORLD.traits)
        try:
            copy.load(state)
        except (ValueError, TypeError, KeyError):
            continue
        loaded += 1
        assert np.isfinite(copy.scores(decision)).all()
        assert 0 < (copy.seconds(decision, 0, rng) or 1) <= 60
    assert loaded <= 2  # it may have no pace, or no habits


def test_a_clone_of_another_game_is_refused():
    with pytest.raises(ValueError, match="other features"):
        Clone(TETRIS.traits).load(clone_of("tron").dump())


@given(st.lists(st.lists(st.booleans(), max_size=6), max_size=5), st.integers(0, 20))
def test_cutting_shares_out_each_own_move_once(games, last):
    records = [
        Record({}, choices=[Choice(0, (game, n), 0, 0, own) for n, own in enumerate(flags)])
        for game, flags in enumerate(games)
    ]

    def moves(part):
        return [choice.move for record in part for choice in record.choices if choice.own]

    earlier, later = cut(records, last)
    assert moves(earlier) + moves(later) == moves(records)
    assert own_moves(later) == min(last, own_moves(records))


def test_an_imported_game_looks_to_a_clone_as_it_did_when_played():
    played = games_of("tetris")[0][:3]
    lines = [line | {"game": n} for n, r in enumerate(played) for line in TETRIS.logs.write(r)]
    imported = examples(TETRIS, list(TETRIS.logs.read(iter(lines))))
    first_holds = 0
    for then, now in zip(examples(TETRIS, played), imported, strict=True):
        seen, move = now.decision.situation, now.decision.options[now.option]
        first_holds += move.held and seen.hold == NO_PIECE
        assert seen[1:5] == then.decision.situation[1:5]
        assert move.held or move.piece == LETTERS[seen.piece]
        assert now.decision.features(RICH).shape == then.decision.features(RICH).shape
    assert first_holds == len(played)
