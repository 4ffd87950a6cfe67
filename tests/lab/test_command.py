import csv
import json
from xml.etree import ElementTree

import pytest

from game.cli.main import run
from game.lab import study


def test_list_names_every_experiment(capsys):
    assert run(["lab", "list", "--json"]) == 0
    assert [each["name"] for each in json.loads(capsys.readouterr().out)] == [*study.EXPERIMENTS]


def test_a_run_prints_rows_and_writes_a_chart_and_a_table(capsys, tmp_path):
    out = tmp_path / "Zoë 学校 #1%"
    options = ["--trials", "3", "--jobs", "1", "--set", "Feedback=1", "--out", str(out), "--json"]
    assert run(["lab", "Oracles", *options]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert {*rows[0]} == {"condition", "measure", "published", "measured", "interval"}
    assert {row["published"] for row in rows} == {None, 109, 177}
    saved = list(csv.DictReader((out / "oracles.csv").read_text("utf-8").splitlines()))
    assert [float(r["measured"]) for r in saved] == pytest.approx(
        [r["measured"] for r in rows], abs=1e-6
    )
    assert len(ElementTree.parse(out / "oracles.svg").findall(".//{*}polyline")) == 17


def test_a_run_says_what_it_found(capsys, home):
    assert run(["lab", "oracles", "--trials", "2", "--jobs", "1"]) == 0
    assert "In pits, safe converges first" in capsys.readouterr().out
    assert (home / "lab" / "oracles-curves.csv").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["oracle"], "no experiment is called 'oracle'"),
        (["oracles", "--trials", "0"], "--trials"),
        (["oracles", "--trials", "99999999"], "--trials"),
        (["oracles", "--set", "colour=red"], "no setting called 'colour'"),
        (["oracles", "--set", "feedback=2"], "feedback can be 0.1, 0.25"),
        (["oracles", "--jobs", "2", "--scheduler", "nonsense://"], "not both"),
        (["oracles", "--scheduler", "nonsense://"], "Dask"),
    ],
)
def test_bad_input_is_refused_in_a_line(arguments, cause, capsys, home):
    assert run(["lab", *arguments]) != 0
    printed = capsys.readouterr()
    assert cause in printed.err
    assert printed.err.count("\n") == 1
    assert not home.exists()
