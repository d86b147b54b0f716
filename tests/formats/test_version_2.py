"""`version-2/` holds the first database with people in it, and the first backup. Never change them."""

import shutil
from pathlib import Path

from tests.server.test_people import leaders, names
from tests.support import Client, running_table

SAMPLES = Path(__file__).with_name("version-2")
MUMS_COOKIE = "companion-136c341e=CqoULgEUk2Ik2ze2OL5q9BPZmRdZwUbS"


def test_the_people_open_with_their_new_names_merges_phones_and_absences(tmp_path):
    data = shutil.copytree(SAMPLES / "data", tmp_path / "data")
    with running_table(data, loopback_is_host=False) as table:
        mum = Client(table.url)
        mum.headers["Cookie"] = MUMS_COOKIE
        state = mum.post("/api/roll")  # It is the turn of Ana, whose name Mum typed in.
        assert [part for part in state["health"] if not part["ok"]] == []
        assert leaders(table) == [("Mum", 2, 2), ("Ana", 1, 1), ("Bo", 3, 0)]
        assert mum.get("/api/me")["name"] == "Mum"
        assert (names(state["lobby"]), names(state["claims"])) == (["Mum", "Di"], ["Di"])
        assert names(table.client.post("/api/rematch")["players"]) == ["Ana", "Mum", "Di"]


def test_the_first_backup_is_restored_with_its_games_board_and_lights(tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        client = table.client
        assert client.request("POST", "/api/restore", (SAMPLES / "backup.zip").read_bytes()).status == 200
        assert client.get("/api/record")["actions"] == [{"roll": [1, 3]}]
        assert "ludo" in [game["game"] for game in client.get("/api/history")["games"]]
        assert client.get("/api/board?game=moon")["about"]["4"]["picture"] == "🦄"
        grid = client.get("/api/lights")["grid"]
        assert (grid["size"], grid["runs"]) == (16, "columns")
        assert client.state()["table"]["reprint"]
        assert client.get("/api/setup")["color_order"] == "RGB"
