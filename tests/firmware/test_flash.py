"""`companion flash` with the real avrdude, through the real bootloaders on the emulated chip."""

from types import SimpleNamespace

import pytest
import serial

from companion.cli import flash, main
from tests.devices.far_ends import Bench, Cable, until
from tests.firmware.emulator import ARDUINO, need

UNO = ARDUINO / "bootloaders/optiboot/optiboot_atmega328.hex"
OLD_NANO = ARDUINO / "bootloaders/atmega/ATmegaBOOT_168_atmega328.hex"


def plugged_in(monkeypatch, *devices):
    ports = [SimpleNamespace(device=device, vid=0x1A86) for device in devices]
    built_in = SimpleNamespace(device="the Pi's own port", vid=None)
    monkeypatch.setattr(flash.list_ports, "comports", lambda: [built_in, *ports])


@pytest.mark.parametrize(("bootloader", "attempts"), [(UNO, 1), (OLD_NANO, 2)], ids=["uno", "old nano"])
def test_a_blank_board_is_found_flashed_and_then_answers(
    start_board, monkeypatch, capsys, tmp_path, bootloader, attempts
):
    need("avrdude", bootloader)
    board = start_board(bootloader, bootloader=True)
    plugged_in(monkeypatch, board.port)
    assert main(["flash"]) == 0
    printed = capsys.readouterr().out
    assert printed.count("Writing the firmware") == attempts
    assert f"--leds serial:{board.port}" in printed
    with Bench(tmp_path, leds=(f"serial:{board.port}",)) as bench:
        bench.rig.show(b"\1\2\3")
        until(lambda: "The Arduino" in bench.reports() and board.strip.showing() == [(1, 2, 3)])
        until(lambda: board.do("wait 100000")["baud"] == 500_000)  # A chip that kept restarting would not.


@pytest.mark.parametrize(
    ("devices", "cause"),
    [((), "No USB serial port was found"), (("one", "two"), "several USB serial ports (one, two)")],
)
def test_it_never_guesses_the_port(monkeypatch, capsys, devices, cause):
    need("avrdude")
    plugged_in(monkeypatch, *devices)
    assert main(["flash"]) == 2
    assert cause in capsys.readouterr().err


def test_a_port_that_is_missing_in_use_or_silent_is_named(tmp_path, monkeypatch, capsys):
    need("avrdude")
    monkeypatch.setattr(flash, "ATTEMPT_SECONDS", 0.1)
    cable = Cable(tmp_path / "usb")

    def complaint():
        assert main(["flash", str(cable.link)]) == 2
        return capsys.readouterr().err

    assert "Nothing is plugged in" in complaint()
    with serial.Serial(str(cable.plug().link), exclusive=True):
        assert "if it is the table, stop it first" in complaint()
    assert "No Uno or Nano took the firmware" in complaint()
    cable.unplug()


def test_without_avrdude_it_says_how_to_get_it(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["flash"]) == 2
    assert "sudo apt install avrdude" in capsys.readouterr().err
