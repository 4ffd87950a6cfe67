import itertools

import pytest

from game.league import course
from tests.league.field import Player


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """The league's day, which a test may move on."""
    day = [20_000]
    monkeypatch.setattr(course, "today", lambda: day[0])
    return day


@pytest.fixture
def shared(tmp_path):
    (folder := tmp_path / "Zoë 学校 #1%").mkdir()
    return folder


@pytest.fixture
def joined(tmp_path, shared):
    """Makes a player who has joined the shared folder from a computer of their own."""
    numbers = itertools.count()

    def make(name, agent=None):
        player = Player(tmp_path / f"computer {next(numbers)}", name)
        player.run("join", shared)
        if agent:
            player.run("enter", agent)
        return player

    return make
