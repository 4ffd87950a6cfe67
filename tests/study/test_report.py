import csv
import json
import shutil
from collections import Counter
from contextlib import suppress
from statistics import fmean
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import catalog
from game.evaluation import Trial
from game.refusal import Refusal
from game.study import offline, results, simulation, statistics
from game.study.analysis import analyse
from game.study.gathering import gather
from tests.cli.commands import understudy
from tests.study.studies import PLAIN, design_of, written

SMALL = 'steps = 120\nmisbehaviour = ["never", "reactive"]\n'
QUICK = "--games", 2, "--max-lines", 50


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    simulation.simulate(design_of(folder, SMALL), 8, folder / "results")
    return folder / "results"


@pytest.fixture
def files(simulated, tmp_path):
    return sorted(shutil.copytree(simulated, tmp_path / "results").iterdir())


def report(tmp_path, *paths):
    paths = paths or [tmp_path / "results"]
    return understudy("study", "report", *paths, "--out", tmp_path / "out", *QUICK, "--json")


def table(tmp_path, name):
    with (tmp_path / "out" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_the_tables_agree_with_each_other(files, tmp_path):
    found = report(tmp_path).json
    assert set(Counter(row["condition"] for row in found["participants"]).values()) == {2}
    steps, games = table(tmp_path, "steps"), table(tmp_path, "offline-games")
    for row in found["participants"]:
        own = [step for step in steps if step["participant"] == row["participant"]]
        presses = [int(step["good"]) + int(step["bad"]) for step in own]
        counted = len(own), sum(map(bool, presses)), sum(presses)
        assert counted == (row["steps"], row["steps_with_feedback"], row["presses"])
        tested = [game for game in games if game["participant"] == row["participant"]]
        ends = sorted({end for end in (50, 100) if end < len(own)} | {len(own)})
        assert [int(game["steps"]) for game in tested] == sorted(ends * 2)
        assert fmean(float(game["score"]) for game in tested[-2:]) == row["score"]
        assert "social" in row["condition"] or not row["looks"]
        assert row["condition"] == "active-social" or not row["notices"]
        assert row["misbehaviour"] == "reactive" or not row["misbehaved"]
    asked = {(t["measure"], t["higher"], t["lower"]) for t in found["tests"]}
    assert {("steps", "passive-social", "control"), ("score", "never", "reactive")} <= asked


def test_every_output_says_that_it_is_simulated(files, tmp_path, home):
    shown = understudy("study", "report", files[0].parent, "--out", tmp_path / "out", *QUICK)
    assert shown.out.startswith("SIMULATED") and report(tmp_path).json["simulated"]
    assert all(file.name.startswith("SIMULATED") for file in files) and not home.exists()
    for path in (tmp_path / "out").iterdir():
        if path.suffix == ".csv":
            assert all(row["simulated"] == "true" for row in table(tmp_path, path.stem))
        elif path.suffix == ".svg":
            panels = ElementTree.parse(path).findall("{*}g")
            assert panels and all(panel[0].text.startswith("SIMULATED") for panel in panels)
        else:
            assert "SIMULATED PARTICIPANTS" in path.read_text("utf-8")


@pytest.mark.parametrize("game", ["tron", "gridworld"])
def test_the_other_games_can_be_studied(tmp_path, game):
    study = written(tmp_path, "steps = 9", PLAIN.replace("tetris", game))
    understudy("study", "simulate", study, "--out", tmp_path / "results", "--participants", 2)
    rows = report(tmp_path).json["participants"]
    assert [row["steps"] for row in rows] == [9, 9] and "score_with_bonus" not in rows[0]


def test_a_spoiled_file_is_skipped_with_its_line_and_a_copy_counts_once(files, tmp_path):
    files[0].write_text("\n".join(files[0].read_text().split("\n")[:20]))
    edit(files[1], '"number":2,"time"', '"number":7,"time"')
    edit(files[2], '"weights":[', '"weights":[1,')
    shutil.copy(files[3], files[3].with_stem(f"{files[3].stem} (conflicted copy)"))
    files[4].write_bytes(b"\xef\xbb\xbf" + files[4].read_bytes().replace(b"\n", b"\r\n\r\n"))
    found = report(tmp_path).json
    assert sum(row["analysed"] for row in found["participants"]) == 5
    cut, misnumbered, broken = found["remarks"]
    assert f"{files[0].name}, line 20: it is cut short" in cut
    assert f"{files[1].name}, line 3: step 2 should come next" in misnumbered
    assert files[2].name in broken and "cannot play" in broken


def test_different_studies_and_real_people_are_never_mixed_in(files, tmp_path):
    edit(files[0], '"Rivals"', '"Another"')
    assert "several studies" in report(tmp_path).refusal
    chosen = report(tmp_path, written(tmp_path, SMALL), files[0].parent).json
    assert len(chosen["participants"]) == 7
    edit(files[1], '"simulated":true', '"simulated":false')
    assert "mixed with real" in report(tmp_path, *files[1:]).refusal


def test_text_from_a_file_stays_text(files, tmp_path):
    edit(files[0], '"Rivals"', '"<script>"')
    edit(files[0], files[0].stem, "-2-3")
    report(tmp_path, files[0])
    assert "<script>" not in (tmp_path / "out" / "report.html").read_text("utf-8")
    assert table(tmp_path, "participants")[0]["participant"] == "'-2-3"


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "A.results").open("wb") as file:
        file.truncate(results.MOST_BYTES + 1)
    assert "A.results: a results file may be at most" in report(tmp_path, path).refusal


JUNK = st.sampled_from(
    [None, True, -1, 3, 1e300, 10**30, "", "tron", "end", [], {}, [[]], {"a": 1}]
)


@settings(max_examples=120)
@given(st.data())
def test_any_results_file_is_analysed_or_refused(simulated, tmp_path, data):
    lines = [json.loads(line) for line in min(simulated.iterdir()).read_text().splitlines()]
    holder = data.draw(st.sampled_from([lines[0], lines[0], lines[1], *lines[-4:]]))
    key = data.draw(st.sampled_from(list(holder)))
    while isinstance(holder[key], dict) and holder[key] and data.draw(st.integers(0, 3)):
        holder, key = holder[key], data.draw(st.sampled_from(list(holder[key])))
    holder[key] = data.draw(JUNK)
    (path := tmp_path / "A.results").write_text("\n".join(map(json.dumps, lines)))
    with suppress(Refusal):
        assert list(analyse(gather([path]), offline.Testing(1, 5, 0)).summary())


def test_the_bonus_is_the_same_in_the_kernel_and_in_a_match(monkeypatch):
    game = catalog.game("tetris")
    trial = Trial("tetris", game.bots["dellacherie"].policy(), limit=200)
    quick = offline.play(trial, 1)
    assert quick.with_bonus > quick.score == trial.play(1).score
    monkeypatch.setattr(trial.policy, "weights", lambda: None)
    assert offline.play(trial, 1) == quick


def test_the_rank_test_gives_the_papers_figures():
    """Passive social against control, in steps trained: U = 114.5, z = -2.48 and r = 0.39."""
    control = [21, 22, 23, 24, 25, 14, 1.5, *range(-14, 0)]
    test = statistics.rank_test(more=range(1, 21), less=control)
    assert (test.u, round(test.z, 2), round(test.r, 2)) == (114.5, -2.48, 0.39) and test.p < 0.01
    assert statistics.rank_test(more=control, less=range(1, 21)).p > 0.99
    assert statistics.rank_test([3, 3], [3]).p == 1


def test_whiskers_stop_at_the_last_value_within_reach():
    assert statistics.box([1, 2, 3, 4, 5, 6, 7, 12, 14]) == (1, 3, 5, 7, 12, [14])
    assert statistics.box([4]) == (4, 4, 4, 4, 4, [])
