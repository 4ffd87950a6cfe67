"""What the rest of the arcade relies on, checked on each game alike."""

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import catalog
from game.evaluation import Trial, evaluate
from game.modes import MODES, PLAY, TEACH, WATCH, Lineup
from game.playback import Playback
from game.record import replay
from learners import methods
from learners.decision import EXPERT, PAPER, PLAIN, RICH
from tests.sittings import lineup_for, logged, play, sitting

pytestmark = pytest.mark.parametrize("name", catalog.GAMES)


def replayed(game, record):
    world = game.start(record.setup, record.seed)
    for _ in replay(record, world):
        pass
    return world


def test_features_match_their_names(name):
    game = catalog.game(name)
    decision = game.start(game.trial(None, game.seats[0], 1), 1).decision(0)
    assert {PAPER, PLAIN, RICH, EXPERT} <= set(game.traits.features)
    for feature_set, features in game.traits.features.items():
        values = decision.features(feature_set)
        assert values.shape == (len(decision.options), len(features))
        assert np.isfinite(values).all()


@pytest.mark.parametrize("mode", ["play", "teach", "challenge"])
def test_a_logged_game_replays_to_the_same_state(name, mode):
    with sitting(lineup_for(name, mode)) as session:
        play(session, 30)
        _, record = logged(session)
        assert record.choices
        assert replayed(session.game, record).snapshot() == session.match.world.snapshot()


def test_switching_mode_keeps_the_board_and_logs_who_moved(name):
    with sitting(lineup_for(name)) as session:
        world, seats = session.match.world, len(session.wins)
        for mode in (TEACH, PLAY, WATCH):
            session.switch(mode)
            play(session, seats)
        _, record = logged(session)
        assert session.match.world is world
        assert [choice.own for choice in record.choices if choice.seat == 0] == [False, True, False]
        assert MODES[msgspec.json.decode(logged(session)[0].lineup, type=Lineup).mode] is WATCH


def test_an_unfinished_game_resumes_where_it_stopped(name):
    with sitting(lineup_for(name)) as session:
        play(session, 2)
        (listing, _), before = logged(session), session.match.world.snapshot()
    assert listing.resumable
    with sitting(msgspec.json.decode(listing.lineup, type=Lineup), listing) as session:
        assert session.match.world.snapshot() == before
        play(session, 2)
        listing, record = logged(session)
        assert listing.moves == 4
        assert replayed(session.game, record).snapshot() == session.match.world.snapshot()


def test_a_replay_ends_the_same_after_any_seeking_and_speed(name):
    with sitting(lineup_for(name, "challenge")) as session:
        play(session, 150)
        _, record = logged(session)
    end, playback = replayed(session.game, record).snapshot(), Playback(session.game, record)

    @settings(max_examples=15)
    @given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 5)), max_size=5))
    def check(leaps):
        playback.seek(0)
        for share, seconds in leaps:
            playback.seek(share * playback.length)
            playback.advance(playback.time + seconds)
        playback.advance(playback.length)
        assert playback.world.snapshot() == end

    check()


def test_every_learner_saves_and_loads_as_plain_data(name):
    game = catalog.game(name)
    for method in methods.offered(methods.TEACHING, game.traits):
        lineup = lineup_for(name, "teach")
        lineup.method = method
        with sitting(lineup) as session:
            for value in (1, -1, 1):
                play(session, len(session.wins))
                session.press(value, back=1)
            pupil = session.cast.pupil
        stored = msgspec.json.encode(pupil.version())
        loaded = msgspec.json.decode(stored, type=type(pupil.version())).learner(game)
        decision = game.start(session.journal.record.setup, 3).decision(0)
        assert loaded.scores(decision) == pytest.approx(pupil.policy.scores(decision), 1e-3, 1e-3)


def test_the_same_seed_gives_the_same_test_games(name):
    game = catalog.game(name)
    trial = Trial(name, next(iter(game.bots.values())).policy(), limit=20)
    assert evaluate(trial, 3, seed=5).results == evaluate(trial, 3, seed=5).results
