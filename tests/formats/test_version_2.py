"""`version-2/` holds the first database with people in it. Never change it."""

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
