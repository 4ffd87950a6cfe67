import time
from statistics import fmean
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from game import catalog
from game.agent import built_in
from game.league import cards, course, desktop, membership, upkeep, vetting
from game.record import replay
from game.store import games
from game.store import league as store
from tests.cli.commands import understudy
from tests.league.field import FAIR, STRONG, WEAK, Player, taught
from tests.sittings import lineup_for, play, sitting


@pytest.fixture
def ada(home):
    return Player(home, "Ada")


@pytest.fixture
def bo(home):
    return Player(home, "Bo")


@pytest.mark.parametrize(
    "ladder",
    [
        ("tetris/novice", "tetris/dellacherie", "tetris/bcts"),
        ("tron/random", "tron/hoarder", "tron/tactician"),
        (WEAK, FAIR, STRONG),
    ],
)
def test_the_league_game_repeats_itself_and_tells_agents_apart(ladder):
    weak, fair, strong = field = [vetting.card_of(built_in(name)) for name in ladder]
    scores = [course.play(card, 20_000) for card in field]
    assert scores == sorted(set(scores))
    assert course.play(weak, 20_000) == scores[0]
    assert course.seed_of(fair.game, 20_000) != course.seed_of(strong.game, 20_001)


def test_the_profiles_on_a_computer_are_a_league_and_ties_share_a_rank(ada, bo, home):
    for player, agent in ((ada, FAIR), (bo, STRONG), (Player(home, "Cy"), STRONG)):
        player.run("enter", agent)
    assert ada.ranking() == [(1, "Bo"), (1, "Cy"), (3, "Ada")]
    assert "Cy, Solver (built in)" in ada.run("show", "--game", "gridworld").out


def test_the_fairer_ranking_is_the_mean_over_common_seeds(ada):
    ada.run("enter", FAIR)
    card = vetting.card_of(built_in(FAIR))
    mean = fmean(course.play(card, day) for day in range(19_996, 20_001))
    assert ada.show("--mean")["all"][0]["score"] == pytest.approx(mean, abs=0.01)


def test_an_entry_is_frozen(ada, tmp_path):
    def learn(card):
        (tmp_path / "card").write_bytes(cards.encode(card))
        understudy("agent", "import", tmp_path / "card", "--name", "Pip")

    learn(taught("gridworld"))
    ada.run("enter", "Pip")
    before = ada.show()["all"]
    learn(taught("gridworld", moves=150))
    assert ada.show()["all"] == before
    ada.run("enter", "Pip")
    assert ada.show()["all"][0]["score"] > before[0]["score"]


def test_a_lesson_refreshes_an_entry_but_never_displaces_a_chosen_one(ada):
    def after_teaching(name, agent_id):
        membership.taught(db, ada.id, replace(taught("tron"), name=name, presses=3), agent_id)
        entry = store.contender(db, store.LOCAL, "tron", ada.me().member)
        return entry.agent, bool(entry.shared)

    with ada.database() as db:
        assert after_teaching("First", 1) == ("First", False)
        assert after_teaching("Second", 2) == ("Second", False)
        membership.enter(db, ada.id, taught("tron"), 1)
        assert after_teaching("Second", 2) == ("Pip", True)
        assert after_teaching("First, later", 1) == ("First, later", True)


def test_an_untaught_agent_replaces_no_other(ada):
    def replaced(name, agent_id, presses=0, advised=False):
        card = replace(taught("tron"), name=name, presses=presses)
        return membership.taught(db, ada.id, card, agent_id, advised)

    with ada.database() as db:
        assert replaced("Pip", 1, presses=5) == replaced("Idle", 2) == ""
        assert replaced("Advised", 3, advised=True) == "Pip"
        assert replaced("Pressed", 4, presses=1) == "Advised"


def test_a_notice_names_only_the_nearest_rival(ada, bo, home):
    Player(home, "Cy").run("enter", WEAK)
    bo.run("enter", FAIR)
    bo.show()
    ada.run("enter", STRONG)
    told = "You passed Bo in Grid Puzzles. Your agent's score is 1,200 points, rank 1 of 3."
    assert ada.show()["notifications"] == ada.show()["notifications"] == [told]
    passed, _ = bo.show()["notifications"]
    assert passed.startswith("Ada passed you") and passed.endswith("rank 2 of 3.")


def test_those_who_were_there_first_have_passed_nobody(ada, bo):
    bo.run("enter", STRONG)
    ada.run("enter", WEAK)
    assert ada.show()["notifications"] == bo.show()["notifications"] == []


def test_at_most_three_notices_come_in_a_day(ada, bo):
    bo.run("enter", FAIR)

    def swap_places(times):
        for agent in (STRONG, WEAK) * times:
            ada.run("enter", agent)
            told = bo.show()["notifications"]
        return len(told)

    assert swap_places(3) == 3
    with patch("time.time", return_value=time.time() + course.DAY + 60):
        assert swap_places(1) == 5


def test_check_delivers_each_notice_once_and_to_the_desktop_only_if_asked(ada, bo):
    ada.run("enter", WEAK)
    bo.run("enter", STRONG)
    ada.run("inbox", "--desktop")
    with patch.object(desktop, "show") as show:
        first, second = understudy("league", "check").out, understudy("league", "check").out
    assert "Ada: Bo passed you" in first and "Bo: You passed Ada" in first and second == ""
    assert [call.args[0][:13] for call in show.mock_calls] == ["Bo passed you"]
    assert [ada.run("inbox").out[0] for _ in range(2)] == ["*", " "]


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_a_name_is_never_part_of_a_script(platform):
    name = "-x \"; $(touch y) `z` ' & do shell script"
    odd, plain = desktop.command(name, platform), desktop.command("Bo", platform)
    assert odd[:-1] == plain[:-1]
    assert odd == plain or odd[-2] == desktop.TITLE
    assert "<" not in desktop.command("<a href='x'>", "linux")[-1]


def test_a_desktop_with_no_notifier_is_no_error(caplog):
    with patch("subprocess.run", side_effect=FileNotFoundError("notify-send")):
        desktop.show("Bo passed you")
    assert "could not be shown" in caplog.text


def test_a_study_can_switch_off_boards_and_notices(ada, bo):
    ada.run("enter", WEAK)
    bo.run("enter", STRONG)
    with ada.database() as db:
        membership.prefer(db, ada.id, boards=False, notices=False)
    assert ada.run("check").out == ""
    assert "study" in ada.attempt("show", "--game", "tron").refusal
    assert bo.ranking() == [(1, "Bo"), (2, "Ada")]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_the_agent_finishes_a_game_that_was_left(game, ada):
    with sitting(lineup_for(game, "teach")) as session:
        play(session, 2)
        session.save_pupil()
        left = session.journal.listing
    with ada.database() as db:
        store.leave_unfinished(db, left.id, ada.id, game)
        (told,) = upkeep.check(db, ada.id)
        rest, taught_game = games.listings(db, ada.id, game)
        assert "the game that you left" in told and upkeep.check(db, ada.id) == []
        assert (rest.mode, rest.finished, taught_game.moves) == ("watch", True, 2)
        record = games.record(db, rest)
    world = catalog.game(game).start(record.setup, record.seed)
    assert len(list(replay(record, world))) == rest.moves and world.over
    assert world.score(0) == rest.score
