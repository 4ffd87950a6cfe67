import os
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("UNDERSTUDY_HOME", str(folder))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    return folder


@pytest.fixture
def window(home):
    """The game on its home screen, with no display."""
    from tests.ui.driver import running

    with running() as driver:
        yield driver


@pytest.fixture(autouse=True)
def same_games(monkeypatch):
    """The games that a session deals are the same in every run."""
    monkeypatch.setattr("game.cast.secrets", SimpleNamespace(randbits=Random(0).getrandbits))
