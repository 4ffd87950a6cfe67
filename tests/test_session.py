import numpy as np
import pytest

from game.modes import WATCH
from game.store import agents, players
from tests.sittings import lineup_for, logged, play, sitting


def lesson(method=None):
    lineup = lineup_for("tetris", "teach")
    lineup.method = method
    return sitting(lineup)


@pytest.mark.parametrize("method", ["apprentice", "tamer"])
def test_a_press_is_credited_to_the_piece_that_landed_and_is_logged(method):
    with lesson(method) as session:
        session.advance(0)
        first = session.match.showing[0]
        session.advance(session.match.due[0] + 0.4)
        credited = session.press(-1)
        assert max(credited, key=lambda share: share[1])[0] is first
        [press] = logged(session)[1].presses
        assert (press.value, press.time) == (-1, pytest.approx(session.now))


def test_undoing_a_press_leaves_no_trace_of_it():
    with lesson() as session:
        for value in (1, -1, -1):
            play(session, 1)
            session.press(value, back=1)
        decision = session.match.world.decision(0)
        before = session.cast.pupil.policy.scores(decision)
        session.press(1, back=1)
        assert not np.allclose(session.cast.pupil.policy.scores(decision), before)
        assert session.undo_press()
        assert session.pupil_seat.policy.scores(decision) == pytest.approx(before)
        assert len(logged(session)[1].presses) == session.cast.pupil.entry.presses == 3


def test_nobody_learns_in_watch():
    with lesson() as session:
        play(session, 2)
        session.press(1, back=1)
        session.switch(WATCH)
        learned = session.cast.pupil.learner.dump()
        play(session, 5)
        assert session.cast.watched is session.cast.pupil
        assert session.cast.pupil.learner.dump() == learned


def test_a_pupil_goes_on_from_where_it_was_saved():
    with lesson() as session:
        play(session, 3)
        session.press(1, back=1)
        session.save_pupil()
        [entry] = session.clerk.ask(agents.roster).result()
    lineup = lineup_for("tetris", "teach")
    lineup.agent = entry.id
    with sitting(lineup) as session:
        assert (session.cast.pupil.entry.moves, session.cast.pupil.entry.presses) == (3, 1)


@pytest.mark.parametrize("helped", [False, True])
def test_only_an_unhelped_game_is_a_personal_best(helped):
    with sitting(lineup_for("tetris", rules="sprint")) as session:
        play(session, 3)
        if helped:
            session.switch(WATCH)
        session.match.finish()
        bests = session.clerk.ask(players.bests, session.player_id, "tetris").result()
        assert session.match.world.won(0)
        assert list(bests) == ([] if helped else ["40-line sprint"])


def test_keeping_it_close_moves_the_dial_against_the_winner():
    lineup = lineup_for("tron", "challenge")
    lineup.keep_close = True
    with sitting(lineup) as session:
        for _ in range(6):
            before = lineup.skill
            session.match.finish()
            won = session.match.world.won(0)
            assert np.sign(lineup.skill - before) == {True: 1, False: -1, None: 0}[won]
            session.new_game()
