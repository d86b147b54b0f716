"""Sound through the kernel's own USB audio driver, into a speaker that QEMU records."""

from tests.virtual_pi.installing import check_doctor, working_table
from tests.virtual_pi.speaker import SPEAKER, seconds_of_sound
from tests.virtual_pi.waiting import wait_for

SWITCH = "$(dirname $(grep -l 'QEMU USB Audio' /sys/bus/usb/devices/*/product))/authorized"


def test_a_usb_speaker_is_found_speaks_and_survives_being_unplugged(guest, installed):
    guest.insert(installed.card)
    guest.start(SPEAKER)
    try:
        table = working_table(guest)
        table.wait_for_state("the speaker", lambda state: state["table"]["speaker"])
        check_doctor(guest)
        # The opening has less than a second of effects, so the rest is the voice.
        before = seconds_of_sound(guest)
        table.start_game()
        wait_for("the table to speak", lambda: seconds_of_sound(guest) > before + 1.5)

        table.post("roll")
        guest.run(f"echo 0 | sudo tee {SWITCH}")
        wait_for("a notice", lambda: any("speaker" in fault for fault in table.faults()))
        table.post("roll")
        table.post("abandon")

        guest.run(f"echo 1 | sudo tee {SWITCH}")
        table.wait_for_state("the speaker", lambda state: state["table"]["speaker"])
        before = seconds_of_sound(guest)
        table.post("sound/test")
        wait_for("the test sound", lambda: seconds_of_sound(guest) > before + 1)
        assert table.faults() == []
    finally:
        guest.cut_power()
