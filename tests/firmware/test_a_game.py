"""The real `companion play` and the shipped firmware: thrown on D3, chosen on D2, and seen on D6."""

import pytest

from tests.firmware.emulator import BUTTON, DIE, FIRMWARE
from tests.support import eventually, play_process


@pytest.fixture
def board(start_board):
    return start_board(FIRMWARE / "companion.hex")


@pytest.fixture
def table(board, tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text("brightness = 100\ngamma = 1\ncurrent_limit_ma = 20000\n")
    port = f"serial:{board.port}"
    with play_process(tmp_path / "data", "--config", settings, "--leds", port, "--die", port) as process:
        yield process


def changed(client, state):
    return eventually(
        lambda: (now := client.state())["version"] > state["version"] and now, "the table to act"
    )


def test_thrown_pieces_light_their_spaces_and_a_stop_puts_them_out(board, table):
    client = table.client
    state = client.start("stay-at-home")
    leds = client.get("/api/board")
    eventually(lambda: board.do()["baud"] == 500_000, "the higher speed")
    checked = 0
    for ms in (20, 23, 27, 34):  # No game ends within four throws.
        board.press(DIE, ms=ms, then_ms=0)
        state = changed(client, state)
        spaces = [str(space) for (space,) in state["position"]["pieces"]]
        expected = {
            led: tuple(bytes.fromhex(player["color"][1:]))
            for player, space in zip(state["players"], spaces, strict=True)
            if spaces.count(space) == 1
            for led in leds["spaces"].get(space, ())
        }

        def is_shown(expected=expected):
            strip = board.strip.showing()
            return len(strip) == leds["leds"] and all(strip[led] == color for led, color in expected.items())

        eventually(is_shown, f"pieces on {spaces}")
        checked += len(expected)
    assert checked > 0
    assert len(client.get("/api/record")["actions"]) == 4

    table.terminate()
    assert table.wait(30) == 0
    eventually(lambda: board.strip.showing() == [(0, 0, 0)] * leds["leds"], "darkness")
    board.strip.check_timings()


def test_the_boards_button_chooses_a_move(board, table):
    client = table.client
    state = client.start("safe-point", dice="real")
    for value in (6, 6, 6, 6, 5, 5, 4, 4):
        if not state["position"]["legal"]:
            state = client.post("/api/roll", value=value)
    legal = state["position"]["legal"]
    assert len(legal) > 1
    eventually(lambda: board.do()["baud"] == 500_000, "the higher speed")

    board.press(BUTTON)
    board.do(f"close {BUTTON}")
    changed(client, state)
    # The first offer is to bring a scientist out, so the tap chose to move the one who is out already.
    assert client.get("/api/record")["actions"][-1] == {"move": legal[0]}
