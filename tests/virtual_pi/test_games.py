"""Whole games by the buttons alone, read back from the bytes that reach the kernel's SPI driver."""

from collections import defaultdict

from tests.virtual_pi.hands import MENU
from tests.virtual_pi.table import rolls
from tests.virtual_pi.waiting import wait_for

GAMMA = 2.2


def levels(color, peak):
    """What the strip is sent for a colour such as "#ff9000", when full white is sent as `peak`."""
    return tuple(value and max(1, round(peak * (value / 255) ** GAMMA)) for value in bytes.fromhex(color[1:]))


def shows(frame, state, spaces, peak):
    """Whether each piece's LEDs have its colour, and no other space has. Pieces on one LED take turns."""
    wanted = defaultdict(set)
    for player, places in zip(state["players"], state["places"], strict=True):
        for led in (led for place in places for led in spaces[place]):
            wanted[led].add(levels(player["color"], peak))
    pieces = {levels(player["color"], peak) for player in state["players"]}
    return all(
        frame.leds[led] in wanted[led] if led in wanted else frame.leds[led] not in pieces
        for leds in spaces.values()
        for led in leds
    )


def choose_game(table, hands, taps):
    hands.tap(times=taps)
    hands.hold()  # The game.
    hands.hold()  # Two players, which is offered first.
    return table.wait_for_state("the game to start", lambda state: state["game"])


def play_to_the_end(pi, table, hands, state, peaks):
    """Checks each press and position, and gives every frame. The pieces are as bright as one of `peaks`."""
    spaces, presses, frames, seen = table.get("board")["spaces"], 0, [], pi.wires.count

    def position_is_shown():
        frame = pi.wires.picture
        return any(shows(frame, state, spaces, peak) for peak in peaks)

    while state["position"]["turn"] is not None:
        if moves := [choice["move"] for choice in state["choices"] if choice["move"] == choice["same_as"]]:
            taps = presses % min(2, len(moves))
            hands.play(hands.press() * taps + hands.press(seconds=1))
            state = table.after(state)
            assert table.get("record")["actions"][-1] == {"move": moves[taps]}
        else:
            wait_for(f"the strip to show {state['places']}", position_is_shown, 60)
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
    print(f"{presses} rolls, {len(frames)} frames, at most {max(frame.milliamps for frame in frames):.0f} mA")
    return frames


def test_stay_at_home_is_played_by_the_button_at_half_brightness(pi, table, hands):
    state = choose_game(table, hands, taps=0)
    assert state["game"] == "stay-at-home"

    frames = play_to_the_end(pi, table, hands, state, peaks=[128])

    assert max(level for frame in frames for led in frame.leds for level in led) == 128
    assert max(frame.milliamps for frame in frames) <= 1500


def test_a_short_safe_point_is_played_by_the_button_within_the_current_cap(pi, table, hands, configure):
    configure(current_limit_ma=300)  # At full brightness the eight pieces alone would need more.
    table.post("settings", brightness=100)
    state = choose_game(table, hands, taps=2)
    assert (state["game"], state["options"]["quick_start"]) == ("safe-point", True)

    frames = play_to_the_end(pi, table, hands, state, peaks=range(255, 15, -1))

    assert 290 < max(frame.milliamps for frame in frames) <= 300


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
