"""A receiver and a die that come and go under the real `companion play`."""

import pytest

from tests.devices.far_ends import AdalightReceiver
from tests.support import eventually, play_process


@pytest.mark.slow
def test_the_game_goes_on_while_the_cable_is_out_and_its_picture_comes_back(cable, tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text("brightness = 100\ngamma = 1\ncurrent_limit_ma = 20000\n")
    port = f"serial:{cable.plug().link}"
    with play_process(tmp_path / "data", "--config", settings, "--leds", port, "--die", port) as table:
        client = table.client

        def faults():
            return {entry["part"].split(":")[0] for entry in client.state()["health"] if not entry["ok"]}

        def thrown(count):
            return eventually(lambda: len(client.get("/api/record")["actions"]) == count, "the throw")

        client.start()
        cable.write(b"ROLL 3\n")
        thrown(1)
        cable.unplug()
        eventually(lambda: faults() >= {"leds", "die"}, "the outage to show")
        client.post("/api/undo")
        state = client.post("/api/roll")

        (space,) = state["position"]["pieces"][0]
        at = 3 * client.get("/api/board")["spaces"][str(space)][0]
        color = bytes.fromhex(state["players"][0]["color"][1:])
        with AdalightReceiver(cable.plug()) as receiver:
            shown = eventually(lambda: receiver.frames, "a picture")
            eventually(lambda: all(abs(a - b) <= 4 for a, b in zip(shown[-1][at:], color, strict=False)))
            eventually(lambda: not faults() & {"leds", "die"}, "the outage to end")
            cable.write(b"2\r\n")
            thrown(2)
