"""`version-3/backup.zip` is the first backup that holds the folder of boards as it is. Never change it."""

from pathlib import Path

from tests.support import running_table

SAMPLE = Path(__file__).with_name("version-3") / "backup.zip"


def test_it_is_restored_with_its_games_files_settings_and_lights(tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        client = table.client
        assert client.request("POST", "/api/restore", SAMPLE.read_bytes()).json["not_taken"] == []
        assert client.get("/api/record")["actions"] == [{"roll": 3}]
        assert [game["game"] for game in client.get("/api/history")["games"]] == ["moon", "ludo"]
        assert (tmp_path / "boards/ideas/moon.txt").read_bytes() == b"Caf\xe9\r\n"
        assert (client.state()["table"]["language"], client.get("/api/setup")["color_order"]) == ("es", "RGB")
        assert client.get("/api/lights")["grid"]["size"] == 16
