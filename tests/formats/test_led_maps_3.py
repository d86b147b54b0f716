"""`version-3/led-maps.json` is the first map of a panel with spaces of whole LEDs. Never change it."""

import shutil
from pathlib import Path

import pytest

from tests.support import Client, running_table

SAMPLE = Path(__file__).with_name("version-3") / "led-maps.json"
PDF = "/api/board.pdf?game=goose"


@pytest.mark.slow
@pytest.mark.parametrize("heard", [("DELETE", "/api/lights/reprint"), ("GET", PDF)])
def test_it_opens_whole_and_asks_for_new_sheets_until_a_host_has_heard(tmp_path, heard):
    shutil.copy(SAMPLE, tmp_path)
    with running_table(tmp_path, loopback_is_host=False) as table:
        client = table.client
        assert client.get("/api/lights")["tracks"]["moon"]["spaces"]["7"] == [6, 7]
        assert client.get("/api/board?game=goose")["spaces"]["0"] == [1, 30, 0, 31]
        Client(table.url).request(*heard)
        assert client.state()["table"]["reprint"]
        assert client.request(*heard).status == 200
        assert not client.state()["table"]["reprint"]
    with running_table(tmp_path) as table:
        assert not table.client.state()["table"]["reprint"]
