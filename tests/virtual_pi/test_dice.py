from tests.virtual_pi.guest import SERIAL_PORT
from tests.virtual_pi.hands import KIT_PINS, MENU, Step
from tests.virtual_pi.table import rolls
from tests.virtual_pi.waiting import wait_for


def wait_for_die(table, plugged_in):
    table.wait_for_state("the die", lambda state: state["table"]["electronic_die"] == plugged_in)


def test_the_die_kit_gives_each_face_and_the_buttons_still_work(table, hands, configure):
    configure(die=f"gpio:{','.join(map(str, KIT_PINS))}")
    hands.throw_kit(2)  # A dark kit counts as absent.
    wait_for_die(table, True)
    state = table.start_game()

    table.post("setup/trial", part="die")  # The guided set-up's test reads the throw, and does not play it.
    hands.throw_kit(5)
    assert wait_for("the throw", lambda: table.get("setup/trial")["face"]) == 5
    table.post("setup/trial", part=None)

    for number, face in enumerate([1, 2, 3, 4, 5, 6, 6], 1):
        hands.throw_kit(face)
        state = table.after(state)
        assert (rolls(state), state["roll"]["face"]) == (number, face)

    hands.hold(MENU, 1.5)
    state = table.after(state)
    assert (rolls(state), state["last"]["kind"]) == (6, "undo")

    hands.play(Step(pin, grounded=False) for pin in KIT_PINS)
    wait_for_die(table, False)
    hands.tap()
    assert rolls(table.after(state)) == 7


def test_a_serial_die_is_plugged_in_thrown_and_unplugged(pi, table, hands, configure):
    configure(die=f"serial:{SERIAL_PORT}")
    state = table.start_game()

    with pi.plug_in_serial() as die:
        wait_for_die(table, True)
        for number, (line, face) in enumerate([(b"ROLL 4\r\n", 4), (b"ROLL 9\n2\n", 2)], 1):
            die.sendall(line)
            state = table.after(state)
            assert (rolls(state), state["roll"]["face"]) == (number, face)

    wait_for_die(table, False)
    hands.tap()
    assert rolls(table.after(state)) == 3
