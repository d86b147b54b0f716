import shutil

import pytest

from companion.store import database
from tests.store.opened import ANA_WINS, Opened


@pytest.fixture(scope="session")
def thirteen_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played") / "data"
    with Opened(folder) as first:
        for _ in range(12):
            first.play(*ANA_WINS)
        first.play(1, 2, 2)
    return folder


@pytest.fixture
def file(thirteen_games, tmp_path):
    """A database with twelve finished games, and a thirteenth on the table after three rolls."""
    return shutil.copytree(thirteen_games, tmp_path / "data") / database.FILE_NAME
