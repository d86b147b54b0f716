"""Mock pins at one end of the real table, and a DDP receiver at the other, in real time."""

import socket
import time

import pytest

from companion.lights.colors import rgb
from tests.support import PATIENCE, Client, eventually, running_table


def test_a_press_moves_the_piece_on_the_strip(tmp_path, mock_pins):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as strip:
        strip.bind(("127.0.0.1", 0))
        strip.settimeout(PATIENCE)
        leds = (f"ddp:127.0.0.1:{strip.getsockname()[1]}",)
        with running_table(tmp_path, leds=leds, brightness=100, gamma=1, current_limit_ma=20_000) as table:
            color = rgb(table.client.start()["players"][0]["color"])
            (led,) = table.client.get("/api/board")["spaces"]["4"]
            table.die.load(3)
            mock_pins.pin(17).drive_low()
            deadline = time.monotonic() + PATIENCE
            while tuple(strip.recv(2048)[10 + 3 * led :][:3]) != color:
                assert time.monotonic() < deadline
            assert table.client.get("/api/record")["actions"] == [{"roll": 3}]


@pytest.mark.slow
def test_the_menu_button_admits_the_phone_that_asks(tmp_path, mock_pins):
    with running_table(tmp_path, loopback_is_host=False) as table:
        phone = Client(table.url)
        face = phone.post("/api/ask", name="Gran")["asking"]
        assert table.parts.playback.shown.asking == face
        mock_pins.pin(27).drive_low()
        eventually(lambda: phone.get("/api/me")["joined"], "the phone to be let in")
        assert not phone.get("/api/me")["host"]
