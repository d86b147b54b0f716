import pytest

from companion.store import database
from tests.store.opened import ANA_WINS, Opened


@pytest.fixture
def file(tmp_path):
    """A database with twelve finished games, and a thirteenth on the table after three rolls."""
    with Opened(tmp_path / "data") as first:
        for _ in range(12):
            first.play(*ANA_WINS)
        first.play(1, 2, 2)
    return tmp_path / "data" / database.FILE_NAME
