import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from game.league import membership, upkeep, vetting
from game.store import agents, backups, database, games, league, personal, players, studies
from game.store.league import Notice
from game.study import participation
from game.ui.screens.home import Home
from tests.cli.commands import understudy
from tests.sittings import lineup_for, play, sitting
from tests.study.studies import design_of, enrolled, holding

ADA, BO = "Adalberta", "Bo"


@pytest.fixture
def db(home):
    with closing(database.connect()) as db:
        yield db


@pytest.fixture
def drive(db, tmp_path):
    """Two players who have played, taught, competed and joined a study, and a backup of it all."""
    (drive := tmp_path / "drive").mkdir()
    design = design_of(tmp_path, 'folder = "drive"')
    for name in (ADA, BO):
        with sitting(lineup_for("tetris"), player=name) as session:
            play(session, 5)
        with sitting(lineup_for("tetris", "teach"), player=name) as session:
            play(session, 3)
            session.press(1)
            session.journal.trainer_id = players.named(db, ADA).id  # she takes a turn
            session.press(-1)
            session.cast.pupil.entry.name = f"{name}'s pupil"
            session.save_pupil()
        who, pupil = session.player_id, session.cast.pupil
        membership.join(db, who, membership.usable(drive / "league"))
        membership.enter(db, who, vetting.card_of(pupil), pupil.entry.id)
        upkeep.check(db, who)
        participation.send(db, enrolled(name, design, drive))
    league.add_notice(db, who, Notice(1, "tetris", 0, ADA, True, f"You passed {ADA} in a game."))
    league.add_notice(db, who, Notice(2, "tetris", 0, ADA, False, f"{ADA} passed you in a game."))
    backups.back_up(db, "daily")
    return drive


def traces(db, name):
    who = players.named(db, name)
    (participant,) = studies.participants(db, who.id)
    return name, name.casefold(), participant.code, league.member(db, who.id).member[:24]


def everything(db, name):
    who = players.named(db, name).id
    changed = {"league_notices", "league_standings"}  # these lose the other's name
    return {t: list(personal.rows(db, t, who)) for t in personal.ROWS.keys() - changed}


def test_every_table_is_accounted_for(db):
    impersonal = {"league_files", "league_scores"}  # what was read from folders, and replayed
    tables = {name for name in db.table_names() if not name.startswith("_")}
    assert tables == personal.ROWS.keys() | impersonal


def test_deleting_leaves_no_byte_of_a_player_and_harms_no_other(db, drive, home):
    gone, ada, kept = traces(db, ADA), players.named(db, ADA).id, everything(db, BO)
    others_files = holding(drive, *traces(db, BO)[2:])
    assert len(holding(drive, *gone)) == 2 and backups.latest() in holding(home, *gone)
    done = understudy("player", "delete", ADA.upper(), "--yes")
    assert "cannot reach" in done.out and "Left behind" not in done.out
    assert not holding(home, *gone) and not holding(drive, *gone)
    assert all(path.exists() for path in others_files) and len(others_files) == 2
    assert len(list(drive.rglob("*.place"))) == 1
    with closing(database.Database(backups.latest())) as copy:
        for each in (db, copy):
            assert everything(each, BO) == kept and not list(
                each.execute("PRAGMA foreign_key_check")
            )
            assert not any(list(personal.rows(each, table, ada)) for table in personal.ROWS)
    bo = players.named(db, BO).id
    assert len(games.record(db, games.listings(db, bo, "tetris")[0]).presses) == 2
    assert [entry.name for entry in agents.roster(db)] == ["Bo's pupil"]
    assert [notice.text for notice in league.notices(db, bo)][-2:] == [
        "Someone passed you in a game.",
        "You passed someone in a game.",
    ]


def test_deleting_asks_first(db, drive):
    assert "2 games, 3 presses, 1 agent, 1 study" in understudy("player", "delete", ADA).refusal
    assert [row["name"] for row in understudy("player", "list", "--json").json] == [ADA, BO]


def test_what_could_not_be_reached_is_named(db, drive, home):
    code = traces(db, ADA)[2]
    hers = agents.named(db, f"{ADA}'s pupil")
    membership.enter(db, players.named(db, BO).id, vetting.card_of(hers), hers.entry.id)
    drive.rename(drive.with_name("unplugged"))
    (damaged := backups.folder() / "old.db").write_bytes(b"junk" * 999)
    said = understudy("player", "delete", ADA, "--yes").out
    for left in (f"{code}.results", str(drive / "league"), str(damaged), "Bo's league entry"):
        assert left in said
    assert not players.find(db, ADA) and damaged.exists()


def test_another_programs_reading_is_reported(db, drive, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.05)
    with closing(sqlite3.connect(database.path())) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        assert "Traces stay" in understudy("player", "delete", ADA, "--yes").out


def test_an_export_holds_all_that_is_theirs_and_can_be_taken_elsewhere(db, drive, tmp_path):
    path = tmp_path / "ada.zip"
    assert understudy("player", "export", ADA, path).code == 0
    assert "exists already" in understudy("player", "export", BO, path).refusal
    with ZipFile(path) as archive:
        archive.extractall(out := tmp_path / "out")
    rows = {p.stem: list(map(json.loads, p.read_text().splitlines())) for p in out.glob("tables/*")}
    assert [len(rows[table]) for table in ("games", "choices", "presses")] == [2, 8, 3]
    assert "secret" not in rows["league_members"][0] and not holding(out, *traces(db, BO)[2:])
    assert (out / "studies" / f"{traces(db, ADA)[2]}.results").exists()
    assert "5 moves" in understudy("import", out / "play/tetris.jsonl", "--player", "Cy").out
    assert understudy("agent", "import", *out.glob("agents/*"), "--name", "Copy").code == 0


def test_the_players_screen_exports_and_deletes(window, home):
    window.choose("profile")
    window.choose("Rename")
    window.type(ADA)
    window.key("return")
    window.until(Home)
    window.choose("profile")
    window.choose("Export my data")
    window.until(lambda: window.top.place == "Your data is ready")
    window.key("escape")
    next(home.glob("*.zip")).unlink()
    for keys, left in ((["return"], ADA), (["left", "return"], "Player 1")):
        window.choose("Delete this player")
        window.until(lambda: window.top.overlay)
        window.key(*keys)
        window.until(lambda: not window.top.overlay)
        assert [player.name for player in window.ask(players.everyone)] == [left]
    assert isinstance(window.top, Home) and not holding(home, ADA)
