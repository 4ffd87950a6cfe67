from contextlib import closing

import pytest

from game.store import database


@pytest.fixture
def db(home):
    with closing(database.connect()) as connection:
        yield connection
