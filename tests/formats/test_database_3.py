"""`version-3/data/games.sqlite3` has resumed games, pawns and a deleted person. Never change it."""

import shutil
from pathlib import Path

from tests.server.test_people import leaders, names
from tests.support import running_table

SAMPLE = Path(__file__).with_name("version-3") / "data/games.sqlite3"


def test_the_game_that_was_taken_up_goes_on_and_the_others_wait(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    with running_table(tmp_path) as table:
        state = table.client.state()
        assert [part for part in state["health"] if not part["ok"]] == []
        assert table.client.get("/api/record")["actions"] == [{"roll": 2}, {"roll": 3}, {"roll": 1}]
        assert [move["source"] for move in state["pawn_moves"]] == ["3"]
        assert [each["sounds_like"] for each in state["next_up"]] == [None, "Shivawn"]
        assert leaders(table) == [("Ana", 1, 1)]
        oldest = table.client.get("/api/history")["waiting"][-1]
        state = table.client.post(f"/api/history/{oldest['id']}/resume")
        assert (names(state["players"]), state["position"]["ranking"]) == (["Ana", "Blue", "Yellow"], [0])
