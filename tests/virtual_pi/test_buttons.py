"""A button for each player and the lamp in the roll button, on the kernel's own GPIO lines."""

from tests.virtual_pi.table import rolls
from tests.virtual_pi.waiting import wait_for

FIRST, SECOND, LAMP = 22, 23, 12


def test_each_player_rolls_by_their_own_button_while_the_lamp_is_lit(pi, table, hands, configure):
    def wait_for_lamp(lit):
        wait_for(f"the lamp to be {'lit' if lit else 'dark'}", lambda: pi.wires.pin(LAMP).high == lit)

    configure(player_buttons=[FIRST, SECOND], button_light=LAMP)
    assert table.faults() == []
    assert (pi.wires.pin(LAMP).is_output, pi.wires.pin(LAMP).high) == (True, False)
    state = table.start_game("snakes-and-ladders")  # Its turns simply alternate.
    wait_for_lamp(True)

    for number, (own, other) in enumerate([(FIRST, SECOND), (SECOND, FIRST)], 1):
        hands.tap(other)
        pi.run("sleep 1")  # By the guest's clock, which is long enough for a roll to arrive.
        assert rolls(table.state()) == number - 1
        hands.tap(own)
        state = table.after(state)
        assert (rolls(state), state["roll"]["player"]) == (number, number - 1)

    table.post("pause", paused=True)
    wait_for_lamp(False)
    hands.hold(FIRST, 2.5)
    wait_for_lamp(True)
    pi.run("sudo systemctl stop companion")
    assert not (pi.wires.pin(LAMP).is_output and pi.wires.pin(LAMP).high)
