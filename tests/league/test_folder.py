import json
import shutil
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from game.league import cards, course, folder, membership
from game.store import league as store
from tests.league.field import FAIR, STRONG, WEAK, Player, taught


def resealed(path, secret, card=None, **changes):
    old, seal = cards.decode(path.read_bytes())
    path.write_bytes(folder.sealed(card or old, replace(seal, **changes), secret))


def test_every_computer_shows_the_same_board(joined):
    everyone = [joined("Ada", FAIR), joined("Bo", STRONG), joined("Cy", WEAK), joined("Di")]
    boards = [[(r["rank"], r["player"], r["score"]) for r in p.show()["all"]] for p in everyone]
    assert [row[:2] for row in boards[0]] == [(1, "Bo"), (2, "Ada"), (3, "Cy")]
    assert all(board == boards[0] for board in boards)


def test_nothing_leaves_the_computer_until_an_agent_is_entered(joined, shared):
    ada = joined("Ada")
    with ada.database() as db:
        membership.taught(db, ada.id, taught("gridworld"), agent_id=1)
    neighbour = Player(ada.home, "Bo")
    neighbour.run("enter", STRONG)
    assert ada.ranking() == [(1, "Ada")]
    assert neighbour.run("check") and not any(shared.iterdir())
    ada.run("enter", WEAK)
    assert list(shared.iterdir()) == [ada.file_in(shared)]
    assert ada.me().secret.hex() not in ada.file_in(shared).read_text("utf-8")


def test_two_players_may_have_one_name(joined):
    first, second, ada = joined("Sam", STRONG), joined("sam", WEAK), joined("Ada", FAIR)
    labels = [row["label"] for row in ada.show()["all"]]
    assert labels == [f"Sam #{first.me().member[:4]}", "Ada", f"sam #{second.me().member[:4]}"]
    assert labels[0] in ada.attempt("star", "Sam").refusal
    ada.run("star", labels[2])
    assert ada.ranking("friends") == [(1, "Ada"), (2, "sam")]
    ada.run("star", labels[2], "--remove")
    assert ada.ranking("friends") == [(1, "Ada")]


def test_an_edited_score_is_skipped(joined, shared):
    path = joined("Eve", WEAK).file_in(shared)
    file = json.loads(path.read_bytes())
    file["entry"]["score"] = 9999
    path.write_text(json.dumps(file))
    shown = joined("Ada", FAIR).show()
    assert [row["player"] for row in shown["all"]] == ["Ada"]
    assert "changed since its player signed it" in shown["skipped"][0]


@pytest.mark.parametrize("lie", [{"score": 9999.0}, {"day": 19_000, "score": 9999.0}])
def test_a_signed_lie_about_the_score_or_the_day_wins_nothing(joined, shared, lie):
    eve = joined("Eve", WEAK)
    honest = eve.show()["all"][0]["score"]
    resealed(eve.file_in(shared), eve.me().secret, **lie)
    assert joined("Ada").show()["all"][0]["score"] == honest


def test_nobody_can_take_over_or_borrow_another_s_file(joined, shared):
    ada, eve, bo = joined("Ada", STRONG), joined("Eve", WEAK), joined("Bo")
    before, hers = bo.ranking(), ada.file_in(shared).read_bytes()
    eve.file_in(shared).write_bytes(hers)
    resealed(ada.file_in(shared), eve.me().secret, taught("gridworld"), entered=10**17)
    assert bo.ranking() == before == [(1, "Ada"), (2, "Eve")]
    assert len(bo.show()["skipped"]) == 2
    ada.run("check")
    assert ada.file_in(shared).read_bytes() == hers


def test_the_newest_of_conflict_copies_counts(joined, shared):
    ada, bo = joined("Ada", STRONG), joined("Bo", FAIR)
    path = ada.file_in(shared)
    for copy in (" (Ada's conflicted copy)", ".sync-conflict-20270104-080000-ABCDEFG"):
        shutil.copy(path, path.with_stem(path.stem + copy))
    ada.run("enter", WEAK)
    assert bo.ranking() == [(1, "Bo"), (2, "Ada")] and not bo.show()["skipped"]
    ada.run("leave")
    assert bo.ranking() == [(1, "Bo")] and len(list(shared.iterdir())) == 1


def test_a_half_synced_file_leaves_the_last_entry_until_it_arrives(joined, shared):
    ada, bo = joined("Ada", WEAK), joined("Bo", FAIR)
    bo.show()
    ada.run("enter", STRONG)
    whole = (path := ada.file_in(shared)).read_bytes()
    path.write_bytes(whole[:100])
    assert bo.ranking() == [(1, "Bo"), (2, "Ada")]
    assert "has not finished arriving" in bo.show()["skipped"][0]
    path.write_bytes(whole)
    assert bo.ranking() == [(1, "Ada"), (2, "Bo")] and not bo.show()["skipped"]


def test_rubbish_and_broken_agents_harm_nobody(joined, shared):
    eve, ada = joined("Eve", WEAK), joined("Ada", FAIR)
    broken = replace(taught("gridworld", "tamer"), state={"weights": []})
    resealed(eve.file_in(shared), eve.me().secret, broken)
    (shared / "big.understudy").write_bytes(bytes(cards.MOST_BYTES + 1))
    (shared / "plain.understudy").write_bytes(cards.encode(taught("tron")))
    (shared / "folder.understudy").mkdir()
    (shared / "homework.docx").write_text("none of the league's business")
    shown = ada.show()
    assert [row["player"] for row in shown["all"]] == ["Ada"]
    reasons = ("larger than", "not a file", "no player has entered", "cannot play")
    assert all(reason in line for reason, line in zip(reasons, shown["skipped"], strict=True))


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_an_offline_folder_keeps_its_board_and_gets_the_entry_later(
    joined, shared, mount_point_stays
):
    ada, bo = joined("Ada", WEAK), joined("Bo", FAIR)
    ada.show()
    away = shared.rename(shared.with_name("away"))
    if mount_point_stays:
        shared.mkdir()
    assert "The folder" in ada.run("enter", STRONG).err
    assert ada.ranking() == [(1, "Ada"), (2, "Bo")]
    if mount_point_stays:
        shared.rmdir()
    away.rename(shared)
    ada.run("check")
    assert bo.ranking() == [(1, "Ada"), (2, "Bo")]


def test_a_folder_that_was_emptied_on_purpose_can_be_joined_again(joined, shared):
    joined("Bo", FAIR)
    (ada := joined("Ada", WEAK)).show()
    for path in shared.iterdir():
        path.unlink()
    assert "join it again" in ada.run("check").out
    ada.run("join", shared)
    assert ada.ranking() == [(1, "Ada")] and ada.file_in(shared)


def test_a_read_only_folder_can_be_read(joined):
    joined("Bo", FAIR)
    with patch.object(cards, "write", side_effect=PermissionError(13, "Permission denied")):
        ada = joined("Ada")
        assert "cannot be written to" in ada.run("enter", STRONG).err
        assert ada.ranking() == [(1, "Ada"), (2, "Bo")]


def test_confirmed_entries_are_neither_read_nor_played_again(joined, calendar):
    joined("Bo", FAIR)
    before = (ada := joined("Ada")).show()
    with patch.object(course, "play") as play, patch.object(cards, "read") as read:
        assert ada.show() == before
    assert not (play.called or read.called)
    calendar[0] += 1
    assert ada.show()["all"][0]["score"] != before["all"][0]["score"]


def test_joining_is_refused_where_there_can_be_no_folder(tmp_path, joined):
    ada = joined("Ada")
    assert "cannot be reached" in ada.attempt("join", tmp_path / "no" / "drive").refusal
    assert "is a file" in ada.attempt("join", ada.home / "understudy.db").refusal
    assert len(ada.run("list", "--json").json) == 2


def test_a_player_can_withdraw_change_league_and_be_erased(joined, shared):
    ada, bo = joined("Ada", STRONG), joined("Bo", FAIR)
    bo.show()
    ada.run("use")
    assert ada.ranking() == [(1, "Ada")]
    ada.run("withdraw", "--game", "gridworld")
    assert bo.ranking() == [(1, "Bo")]
    with bo.database() as db:
        assert membership.erase(db, bo.id) == []
        tables = {t.name: t.count for t in db.tables if t.name.startswith("league_") and t.count}
        assert set(tables) == {"league_scores"} and store.member(db, bo.id) is None
    assert not any(shared.iterdir())
