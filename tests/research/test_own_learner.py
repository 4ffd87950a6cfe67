import json
import tomllib
from pathlib import Path

import pytest

from game import catalog
from game.cli.main import run
from game.lab.study import Study, experiment
from learners import methods
from learners.reward.tamer import Tamer
from tests.learners.practice.lessons import fresh, honest, practise

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_learner"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Register entry points as an installer would."""
    for name in ("TEACHING", "CLONING", "INSTALLED"):
        monkeypatch.setattr(methods, name, getattr(methods, name).copy())
    monkeypatch.syspath_prepend(EXAMPLE)
    monkeypatch.syspath_prepend(tmp_path)

    def register(groups):
        (folder := tmp_path / "example-0.1.dist-info").mkdir()
        (folder / "METADATA").write_text("Name: example\nVersion: 0.1\n")
        lines = [
            f"[{g}]\n" + "".join(f"{k} = {v}\n" for k, v in p.items()) for g, p in groups.items()
        ]
        (folder / "entry_points.txt").write_text("".join(lines))
        methods.install()

    return register


@pytest.fixture
def magpie(install):
    install(tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"])


def test_the_example_is_offered_in_every_game_and_learns(magpie):
    for game in catalog.games():
        assert "magpie" in methods.offered(methods.TEACHING, game.traits)[1:]
    untaught, taught = (
        practise(fresh("magpie", "tetris"), "classic", 4, 0, judge, "tetris", limit=10).mean()
        for judge in (None, honest)
    )
    assert untaught < 1 < 8 < taught


def test_the_example_is_in_the_lab(magpie):
    for name in ("tamer-tetris", "discounting"):
        assert "magpie" in experiment(name).conditions(Study(name, 1).settings)


def test_the_commands_teach_save_and_load_the_example(magpie, tmp_path, capsys):
    line = {"game": 0, "cell": [4, 0], "move": "L"}
    lines = [json.dumps(line | {"shown": n, "presses": [[n + 0.5, 1]]}) for n in range(5)]
    (log := tmp_path / "lesson.jsonl").write_text("\n".join(lines))
    options = ["--name", "Pica", "--learner", "magpie", "--level", "loop-maze"]
    assert run(["teach", "--from-log", str(log), *options]) == 0
    assert run(["evaluate", "Pica", "--games", "1"]) == 0
    capsys.readouterr()
    run(["agent", "list", "--json"])
    assert json.loads(capsys.readouterr().out)[0]["method"] == "magpie"


@pytest.mark.parametrize(
    ("name", "place", "cause"),
    [
        ("absent", "no_such_module:Learner", "No module named"),
        ("odd", "json:loads", "not a subclass of Learner"),
        ("half", "learners.learner:Learner", "lacks title, summary, details, dump"),
        ("tamer", "magpie:Magpie", "name is taken"),
    ],
)
def test_a_faulty_learner_is_named_and_hides_no_other(install, caplog, name, place, cause):
    install({"understudy.teaching": {name: place, "Zebra": "magpie:Magpie"}})
    assert cause in caplog.text
    assert methods.INSTALLED == ["zebra"]
    assert methods.method("tamer") is Tamer
