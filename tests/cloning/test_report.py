from datetime import datetime

from game.cloning.periods import ALWAYS, clone_period, periods
from game.cloning.report import report
from game.store import agents, games
from tests.cloning.owners import GAMES, add_player, games_of, walks


def test_a_report_tests_on_unseen_games_and_names_habits(db, tmp_path):
    ada = add_player(db, tmp_path, "Ada", walks("zigzags"))
    add_player(db, tmp_path, "Bo", walks("vertical first"))
    card = report(db, ada.id, "gridworld", ALWAYS)
    assert (card.games, card.others, card.whole_games) == (12, 1, True)
    assert card.curve[-1][0] + card.tested == card.moves
    assert card.match > max(card.expert, 0.9)
    assert 0 <= card.gain <= 1 - card.match
    for opinions in (card.habits, card.differences):
        assert any(o.words == "zigzagging" and o.liking > 0.5 and o.sure for o in opinions)


def test_one_long_game_is_tested_on_its_end(db, tmp_path):
    tetris = GAMES["tetris"]
    lines = [line for record in games_of("tetris")[0][:3] for line in tetris.logs.write(record)]
    ada = add_player(db, tmp_path, "Ada", tetris.logs.read(iter(lines)), tetris)
    card = report(db, ada.id, "tetris", ALWAYS)
    assert (card.games, card.whole_games, card.tested) == (1, False, card.moves // 5)


def test_too_little_play_says_how_much_more(db, tmp_path):
    card = report(db, add_player(db, tmp_path, "Ada", walks("zigzags")[:1]).id, "gridworld", ALWAYS)
    assert card.needed == 100 - len(walks("zigzags")[0].choices)


def test_only_periods_with_games_are_offered():
    started = [datetime(*day).timestamp() for day in ((2026, 12, 31), (2026, 3, 1))]
    titles = [period.title for period in periods(started, datetime(2027, 1, 4, 9))]
    assert titles == ["All my games", "The past week", "Last month", "March 2026"]


def test_me_last_month_learns_from_that_month_alone(db, tmp_path):
    ada, december = add_player(db, tmp_path, "Ada", walks("zigzags")), datetime(2019, 12, 9)
    for listing in games.listings(db, ada.id, "gridworld"):
        listing.started = december.timestamp()
        games.update(db, listing)
    then = games.own_move_count(db, ada.id, "gridworld")
    add_player(db, tmp_path, "Ada", walks("vertical first"))
    month = periods([december.timestamp()], datetime(2020, 1, 20))[1]
    entry = clone_period(db, ada, "gridworld", month)
    assert (entry.name, entry.moves) == ("Ada, December 2019 (Grid Puzzles)", then)
    assert not agents.find(db, entry.name).origin.refresh
    assert clone_period(db, ada, "gridworld", ALWAYS).moves > then
