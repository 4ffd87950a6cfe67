import pytest

from game.league.board import board
from game.store import agents, league, players, studies
from game.study import results
from game.ui.screens.dialogs import Question
from game.ui.screens.home import Home
from game.ui.study.home import StudyHome
from game.ui.study.joining import Consent
from game.ui.study.stage import StudyStage
from tests.cli.commands import understudy
from tests.study.studies import holding, written
from tests.ui.driver import running


@pytest.fixture(autouse=True)
def no_league_games(monkeypatch):
    """They run in other processes, and have tests of their own."""
    monkeypatch.setattr("game.ui.league.inbox.Post.update", lambda post: None)
    monkeypatch.setattr("game.ui.study.post.catch_up", lambda app: None)
    monkeypatch.setattr("game.ui.arrival.catch_up", lambda app: None)
    monkeypatch.setattr("game.ui.warmth.Warmth.ready", lambda *_, **__: True)


def join(window, drive, more):
    window.drop(written(drive, f'folder = "."\npace = 0.4\n{more}'))
    window.until(Consent)
    window.choose("agree")
    return window.until(StudyHome).who


def begin(window, button="Start"):
    window.choose(button)
    return window.until(StudyStage)


def leave(window):
    window.key("escape")
    window.choose("Leave")
    window.until(StudyHome)


def test_nothing_is_stored_before_consent(window, tmp_path, home):
    window.drop(path := written(tmp_path / "drive", 'folder = "."'))
    window.until(Consent)
    window.key("return")
    assert isinstance(window.top, Home) and len(window.ask(players.everyone, True)) == 1
    assert list(path.parent.iterdir()) == [path] and not holding(home, "Rivals")


@pytest.mark.parametrize(
    ("condition", "shown"),
    [
        ("control", set()),
        ("performance", {"PER GAME"}),
        ("passive-social", {"PER GAME", "Everyone", "Leaderboard"}),
        ("active-social", {"PER GAME", "Everyone", "Leaderboard", "Inbox"}),
    ],
)
def test_a_participant_sees_only_what_their_condition_allows(window, tmp_path, condition, shown):
    who = join(window, tmp_path / "drive", f'conditions = ["{condition}"]\nroles = ["critic"]')
    words = window.words()
    begin(window)
    window.key("n", "n")
    words += window.words()
    revealing = {
        "PER GAME",
        "Everyone",
        "Leaderboard",
        "Inbox",
        "Teach",
        "teach",
        "IN TESTS",
        condition,
    }
    assert {word for word in revealing if word in words} == shown and "a critic" in words
    assert ("LINES" in words) == (condition != "control")
    assert len(window.ask(league.looks, who.player_id)) == 2 * ("Everyone" in shown)
    assert window.ask(league.member, who.player_id).notices == ("Inbox" in shown)


def test_what_the_study_fixes_cannot_be_changed(window, tmp_path):
    join(window, tmp_path / "drive", "[settings]\ncap = 4")
    stage = begin(window)
    match = stage.session.match
    window.key("tab", "equals", "p", "period", "t", "o", "r", "backspace")
    window.wait(2.1 - stage.session.now)
    assert stage.session.match is match and len(stage.recorder.steps) == 5
    assert stage.session.mode.learning and not stage.scene().overlay
    assert stage.session.cast.pupil.learner.settings == {"cap": 4}
    window.drop(tmp_path)
    assert "Go back to the home screen" in window.said()[-1]


def test_a_participant_comes_back_another_day_and_is_known_only_by_code(tmp_path, home):
    drive = tmp_path / "drive"
    with running() as window:
        who = join(window, drive, 'conditions = ["control"]\nsteps = 8')
        begin(window)
        window.wait(1.3)
        window.key("j", "j")
    assert len(results.read(next(drive.rglob("*.results"))).steps) == 3
    with running() as window:
        assert window.app.player.name == "Player 1" and not window.ask(agents.roster)
        assert not (local := window.ask(board, who.owner_id, "tetris")).rows + local.waiting
        window.choose("Studies")
        window.choose(("studies", 0))
        begin(window, "Go on")
        window.wait(0.5)
        window.key("f")
        window.wait(6)
        assert window.until(StudyHome).who == who
    understudy("league", "check")
    found = understudy("study", "report", drive / "study.toml", "--out", tmp_path, "--json").json
    (row,) = found["participants"]
    assert (row["participant"], row["sittings"], row["steps"]) == (who.code, 2, 8)
    assert (row["good"], row["bad"], row["steps_with_feedback"]) == (2, 1, 2)
    assert len(holding(drive, who.code)) == 2 and not holding(drive, "Player 1")
    assert not found["simulated"]


def test_withdrawing_leaves_no_trace(window, tmp_path, home):
    who = join(window, drive := tmp_path / "drive", "")
    begin(window)
    window.wait(1)
    leave(window)
    window.choose("Withdraw")
    window.key("left", "return")
    window.until(Home)
    assert (
        not window.ask(studies.participants, who.owner_id) and window.app.player.id == who.owner_id
    )
    assert [path.name for path in drive.rglob("*") if path.is_file()] == ["study.toml"]
    assert not holding(home, who.code, "Rivals")


def test_with_no_folder_a_number_decides_and_the_file_is_kept_here(window, tmp_path, home):
    window.choose("Studies")
    window.choose("Type its path")
    window.type(f'"{written(tmp_path / "mail")}"')
    window.key("return")
    window.until(Consent)
    window.choose("agree")
    for typed in ("none", "3"):
        window.type(typed)
        window.key("return")
    who = window.until(StudyHome).who
    listed = understudy("study", "check", tmp_path / "mail/study.toml", "--numbers", 3, "--json")
    assert list(who.arm) == listed.json["numbers"]["3"]
    window.until(lambda: list(home.rglob(f"{who.code}.results")))


def test_a_folder_that_is_elsewhere_here_can_be_pointed_out(window, tmp_path):
    window.drop(written(tmp_path / "mail", r"folder = 'S:\class'"))
    window.until(Consent)
    window.choose("agree")
    window.choose("Find the folder")
    window.choose("Type a path")
    window.type(str(tmp_path))
    window.key("return")
    window.until(lambda: window.top.here.path == tmp_path)
    window.choose("Choose this folder")
    assert window.until(StudyHome).who.folder.startswith(str(tmp_path / "study-"))


def test_the_sample_study_is_saved_beside_an_edited_one_and_can_be_tried(window, home):
    (edited := home / "Understudy study.toml").write_text("mine", "utf-8")
    window.choose("Studies")
    window.choose("Save a sample study")
    assert str(home / "Understudy study-2.toml") in window.until(Question).words
    window.choose("Try it")
    assert window.until(Consent).design.title == "Teaching an agent to play"
    assert edited.read_text("utf-8") == "mine"
