import json
from contextlib import closing
from functools import partial
from itertools import count
from statistics import fmean

import pytest

from game import catalog, roster
from game.making import clone_player, update_own_clone
from game.play_logs import import_files
from game.refusal import Refusal
from game.store import agents, database, players
from tests.sittings import lineup_for, play, sitting

PUZZLES = catalog.game("gridworld")


@pytest.fixture
def db():
    with closing(database.connect()) as opened:
        yield opened


@pytest.fixture
def taught(db):
    with sitting(lineup_for("tetris", "teach")) as session:
        for note in ("Early", "Late"):
            play(session, 3)
            session.press(-1, back=1)
            session.save_pupil(note)
    return agents.roster(db)[0]


def test_going_back_keeps_the_later_version(db, taught):
    late, early = agents.milestones(db, taught.id)
    roster.go_back(db, taught, early.id)
    assert agents.version(db, taught.id) == agents.version(db, taught.id, early.id)
    assert late in agents.milestones(db, taught.id)


def test_a_duplicate_outlives_its_original(db, taught):
    learned, copy = agents.version(db, taught.id), agents.duplicate(db, taught)
    agents.delete(db, taught.id)
    agents.save(db, taught, learned)  # a lesson that was still open
    assert [entry.id for entry in agents.roster(db)] == [copy.id]
    assert agents.version(db, copy.id) == learned


def test_names_stay_text_and_unique(db, taught):
    odd = "Rob'); DROP TABLE agents;-- 学校"
    agents.rename(db, taught.id, odd)
    copy = agents.duplicate(db, agents.find(db, odd.upper()))
    for name in (odd.lower(), "TETRIS/expert", " "):
        with pytest.raises(Refusal):
            agents.rename(db, copy.id, name)
    assert {entry.name for entry in agents.roster(db)} == {odd, f"{odd} 2"}


def test_a_copy_of_a_clone_plays_as_the_clone_until_it_is_taught(db):
    with sitting(lineup_for("tetris", rules="relaxed")) as session:
        play(session, 120)
        decision = session.match.world.decision(0)
    player = players.named(db, "Ada")
    clone = update_own_clone(db, player, "tetris")
    pupil = roster.pupil_from(db, clone, player.id)
    picks = [agents.load(db, entry).policy.scores(decision).argmax() for entry in (clone, pupil)]
    assert pupil.kind == "taught"
    assert picks[0] == picks[1]
    with pytest.raises(Refusal, match="only a taught agent"):
        roster.let_practise(db, clone)


def test_practice_is_a_new_version_beside_the_taught_one(db, taught, monkeypatch):
    monkeypatch.setattr(roster, "practise", partial(roster.practise, clock=count().__next__))
    before = roster.test(db, taught)
    assert roster.let_practise(db, taught, seconds=600)
    assert [version.note for version in agents.milestones(db, taught.id)][:2] == [
        "Practised",
        "Late",
    ]
    assert fmean(roster.test(db, taught)) > 10 * fmean(before)


@pytest.mark.parametrize("method", ["apprentice", "tamer"])
def test_the_best_teacher_is_the_agent_that_has_got_around(db, method):
    for moves in (2, 60):
        lineup = lineup_for("gridworld", "teach")
        lineup.method = method
        with sitting(lineup) as session:
            play(session, moves)
            session.save_pupil()
    assert roster.best_teacher(db, agents.roster(db)) == session.cast.pupil.entry.id


def walks(db, tmp_path, name, width):
    """A player who has crossed a corridor of this width five times."""
    run = {"grid": ["S" + "." * width + "G"], "moves": "R" * (width + 1)}
    (log := tmp_path / "walks.jsonl").write_text(f"{json.dumps(run)}\n" * 5)
    import_files(db, [log], name)
    return players.named(db, name)


def test_a_clone_has_been_where_its_owner_has(db, tmp_path):
    owners = [walks(db, tmp_path, name, width) for name, width in (("Bo", 28), ("Cy", 20))]
    far, near = (clone_player(db, each.id, PUZZLES, each.name) for each in owners)
    assert roster.best_teacher(db, [near, far]) == far.id


def test_two_players_cloned_under_one_name_keep_a_clone_each(db, tmp_path):
    bo, cy = (walks(db, tmp_path, name, 20) for name in ("Bo", "Cy"))
    for owner in (bo, cy, cy):
        clone_player(db, owner.id, PUZZLES, "twin")
    assert {e.name: e.player_id for e in agents.roster(db)} == {"twin": cy.id, "twin 2": bo.id}
