"""What each release stored still opens whole, and means the same."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from game.store import agents, database
from tests.cli.commands import understudy
from tests.fixtures.stored import meaning, opinion

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("fixtures/*/meaning.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def expected(release):
    stored = json.loads((release / "meaning.json").read_text())
    return {name: pytest.approx(values, rel=1e-3, abs=1e-3) for name, values in stored.items()}


def test_its_database(release, home):
    home.mkdir()
    shutil.copyfile(release / "understudy.db", database.path())
    with closing(database.connect()) as db:
        assert meaning(db) == expected(release)
    board = understudy("league", "show", "--player", "Ada", "--game", "tetris", "--json").json
    assert [row["player"] for row in board["all"]] == ["Ada"]


def test_its_cards(release):
    for card in release.glob("*.understudy"):
        assert understudy("agent", "import", card).code == 0
    with closing(database.connect()) as db:
        imported = [agents.load(db, entry) for entry in agents.roster(db)]
    assert len(imported) == 2
    assert all(opinion(agent) == expected(release)[agent.entry.name] for agent in imported)
