"""Whole games by the buttons alone on a 16×16 panel, read back from the bytes that reach the SPI driver."""

from collections import defaultdict

import pytest

from companion.boards.files import built_in_boards
from companion.games.registry import find_kind
from companion.lights import signs
from tests.virtual_pi.hands import MENU
from tests.virtual_pi.table import rolls
from tests.virtual_pi.waiting import wait_for

GAMMA = 2.2
SIDE = 16
MOST_PRESSES_IN_A_MENU = 12


@pytest.fixture
def panel(pi, table):
    """The table, with a panel whose rows go back and forth from the top left."""
    before = table.get("lights")["grid"]
    table.post("lights/grid", size=SIDE, corner="top-left", runs="rows", back_and_forth=True)
    wait_for("a frame for the whole panel", lambda: len(pi.wires.picture.leds) == SIDE**2)
    yield table
    table.post("lights/grid", **before)


def cell_of(led):
    row, along = divmod(led, SIDE)
    return row, SIDE - 1 - along if row % 2 else along


def levels(color, peak):
    """What the strip is sent for a colour such as "#ff9000", when full white is sent as `peak`."""
    return tuple(value and max(1, round(peak * (value / 255) ** GAMMA)) for value in bytes.fromhex(color[1:]))


def shows(frame, state, spaces, peak):
    """Whether all of each piece's space is lit, in its colour, and every other space is dark.

    Two of one team have that colour and a paler one. Pieces that outnumber a space's LEDs take turns.
    """
    standing = defaultdict(list)
    for player, places in zip(state["players"], state["places"], strict=True):
        for place in places:
            standing[place].append(levels(player["color"], peak))

    def is_right(pieces, seen):
        if not pieces or (0, 0, 0) in seen:
            return not pieces and set(seen) == {(0, 0, 0)}
        if len(pieces) > len(seen):
            return set(seen) <= set(pieces)
        return set(pieces) <= set(seen) and len(set(seen)) == len(pieces)

    return all(is_right(standing[name], [frame.leds[led] for led in leds]) for name, leds in spaces.items())


def choose_game(pi, table, hands, picture):
    """Taps until the panel shows this picture, and then takes whatever is offered first."""
    wanted = set(signs.enlarged(signs.drawn(picture.rows), SIDE))
    for _ in range(MOST_PRESSES_IN_A_MENU):
        shown = pi.wires.picture
        lit = {cell_of(led) for led, color in enumerate(shown.leds) if any(color)}
        if {(row, column) for row, column in lit if row < SIDE - 1} == wanted:
            break
        hands.tap()
        wait_for("the next choice", lambda: pi.wires.picture.data != shown.data)  # noqa: B023
    for _ in range(MOST_PRESSES_IN_A_MENU):
        shown = pi.wires.picture
        hands.hold()
        wait_for("the hold to act", lambda: pi.wires.picture.data != shown.data)  # noqa: B023
        if (state := table.state())["game"]:
            return state
    pytest.fail("No game began.")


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
            wait_for(f"the panel to show {state['places']}", position_is_shown, 60)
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

    wait_for(f"the piece to walk along {path}", has_walked, 60)
    hands.hold(MENU, 1.5)
    table.wait_for_state("the undo", lambda state: state["position"] == start["position"])


def test_a_press_while_the_table_is_held_up_rolls_once(table, hands):
    state = table.start_game()
    signal = "sudo systemctl kill --kill-whom=main companion --signal"
    for presses in (1, 2, 3):
        hands.play(hands.press(), before=f"{signal} STOP", after=f"sleep 1 && {signal} CONT")
        state = table.after(state)
        assert rolls(state) == presses
