"""Whole games by the buttons alone on a 16×16 panel, read back from the bytes that reach the SPI driver."""

import pytest

from companion.boards.files import built_in_boards
from companion.games.registry import find_kind
from tests.virtual_pi.hands import MENU
from tests.virtual_pi.panel import SIDE, WIRING, choose_game, levels, shows
from tests.virtual_pi.table import rolls
from tests.virtual_pi.waiting import wait_for


@pytest.fixture
def panel(pi, table):
    """The table, with a panel for one test."""
    before = table.get("lights")["grid"]
    table.post("lights/grid", **WIRING)
    wait_for("a frame for the whole panel", lambda: len(pi.wires.picture.leds) == SIDE**2)
    yield table
    table.post("lights/grid", **before)


def play_to_the_end(pi, table, hands, state, peaks):
    """Checks each press and position, and gives every frame. The pieces are as bright as one of `peaks`."""
    spaces, presses, frames, seen = table.get("board")["spaces"], 0, [], pi.wires.count

    def position_is_shown():
        frame = pi.wires.picture
        return any(shows(frame, state, spaces, peak) for peak in peaks)

    while state["position"]["turn"] is not None:
        if moves := [{"move": choice["move"]} for choice in state["choices"]]:
            hands.play(hands.press() * (presses % 2) + hands.press(seconds=1))
            state = table.after(state)
            assert table.get("record")["actions"][-1] in moves
        else:
            wait_for(f"the panel to show {state['places']}", position_is_shown)
            hands.tap()
            state, presses = table.after(state), presses + 1
        assert rolls(state) == presses
        frames += (new := pi.wires.frames_since(seen))
        seen += len(new)

    winner = state["players"][state["position"]["ranking"][0]]
    wait_for(
        "the winner's colour",
        lambda: any(levels(winner["color"], peak) in pi.wires.picture.leds for peak in peaks),
    )
    assert table.get("history")["games"][0]["status"] == "finished"
    frames += pi.wires.frames_since(seen)
    print(f"{presses} rolls, {len(frames)} frames, at most {max(frame.milliamps for frame in frames):.0f} mA")
    return frames


def test_stay_at_home_is_played_by_the_button_at_half_brightness(pi, panel, hands):
    state = choose_game(pi, panel, hands, find_kind("stay-at-home", built_in_boards()).menu_picture)
    assert state["game"] == "stay-at-home"

    frames = play_to_the_end(pi, panel, hands, state, peaks=[128])

    assert max(level for frame in frames for led in frame.leds for level in led) == 128
    assert max(frame.milliamps for frame in frames) <= 1500


def test_a_short_safe_point_is_played_by_the_button_within_the_current_cap(pi, panel, hands, configure):
    configure(current_limit_ma=400)  # The dark panel takes 256, so at full brightness the pieces need more.
    panel.post("settings", brightness=100)
    state = choose_game(pi, panel, hands, find_kind("safe-point", {}).presets["short"].menu_picture)
    assert (state["game"], state["options"]["quick_start"]) == ("safe-point", True)

    frames = play_to_the_end(pi, panel, hands, state, peaks=range(255, 15, -1))

    assert 390 < max(frame.milliamps for frame in frames) <= 400


def test_at_the_usual_pace_a_piece_walks_and_the_menu_button_takes_the_roll_back(pi, table, hands):
    table.post("settings", pace="normal")
    start, seen = table.start_game(), pi.wires.count
    spaces = table.get("board")["spaces"]

    hands.tap()

    walk = next(beat for beat in table.after(start)["last"]["beats"] if beat["kind"] == "moved")
    color, path = levels(start["players"][0]["color"], 128), walk["motions"][0]["path"]

    def has_walked():
        frames = iter(pi.wires.frames_since(seen))
        return all(any(frame.leds[spaces[space][0]] == color for frame in frames) for space in path[1:])

    wait_for(f"the piece to walk along {path}", has_walked)
    hands.hold(MENU, 1.5)
    table.wait_for_state("the undo", lambda state: state["position"] == start["position"])


def test_a_press_while_the_table_is_held_up_rolls_once(table, hands):
    state = table.start_game()
    signal = "sudo systemctl kill --kill-whom=main companion --signal"
    for presses in (1, 2, 3):
        hands.play(hands.press(), before=f"{signal} STOP", after=f"sleep 1 && {signal} CONT")
        state = table.after(state)
        assert rolls(state) == presses
