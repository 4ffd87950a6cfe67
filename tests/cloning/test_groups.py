from copy import copy
from dataclasses import replace
from itertools import pairwise

from benchmarks.clone_owners import GRIDWORLD, runs, simulated_game
from game.cloning.groups import RESULTS, ROUTE, STYLE, groupings
from game.cloning.ladder import clone_groups, share, spread
from game.store import agents
from tests.cloning.owners import add_player, clone_of, walker, walks


def names(groups):
    return [sorted(member.name for member in group.members) for group in groups]


def races(care):
    pair = walker(care), GRIDWORLD.bots["rambler"].policy()
    return [simulated_game(GRIDWORLD, GRIDWORLD.trial(None, 2, n), n, pair) for n in range(12)]


def test_bands_by_win_rate_become_a_ladder_in_that_order(db, tmp_path):
    for name, care in (("Ada", 2.4), ("Bo", 6), ("Cy", 1.2)):
        add_player(db, tmp_path, name, races(care))
    found = groupings(db, "gridworld")
    assert found.of_players
    assert names(found.ways[RESULTS]) == [["Cy"], ["Ada"], ["Bo"]]
    rungs = clone_groups(db, "gridworld", found.ways[RESULTS], ranked=True)
    ladder = [agents.named(db, rung.entry.name).policy for rung in rungs]
    assert rungs[0].entry.name == "Terrible (Grid Puzzles)"
    assert all(share(GRIDWORLD, high, low, 20, seed=1) > 0.6 for low, high in pairwise(ladder))


def test_bands_that_play_alike_are_moved_apart_on_the_dial():
    terrible, fair, expert = ladder = [copy(clone_of("gridworld")) for _ in range(3)]
    spread(GRIDWORLD, ladder)
    assert terrible.level < fair.level == 50 < expert.level


def test_one_players_games_are_banded_by_result(db, tmp_path):
    played = [replace(run, won=n % 3 == 0) for n, run in enumerate(walks("zigzags"))]
    add_player(db, tmp_path, "Ada", played)
    found = groupings(db, "gridworld")
    assert not found.of_players
    assert [band.win_rate for band in found.ways[RESULTS]] == [0, 0, 1]
    assert [len(band.members) for band in found.ways[RESULTS]] == [4, 4, 4]


def test_styles_and_routes_put_like_with_like(db, tmp_path):
    for name, habit in (("Z", "zigzags"), ("V", "vertical first")):
        for number in range(2):
            add_player(db, tmp_path, f"{name}{number}", walks(habit)[number : 10 + number])
    found = groupings(db, "gridworld")
    for way in (STYLE, ROUTE):
        assert sorted(names(found.ways[way])) == [["V0", "V1"], ["Z0", "Z1"]]


def test_too_few_games_make_no_groups(db, tmp_path):
    assert not any(groupings(db, "tron").ways.values())
    add_player(db, tmp_path, "Ada", runs(walker(3), range(2)))
    assert not any(groupings(db, "gridworld").ways.values())
