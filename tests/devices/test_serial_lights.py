"""The serial output against ptys. tests/firmware has it against the real firmware."""

import random
import termios
import time

import pytest

from companion.devices import serial_lights, serial_port, serial_ports
from tests.devices.far_ends import AdalightReceiver, Bench, until


def picture(number, leds=144):
    return bytes([number, 0, 99]) * leds


def baud(cable):
    return termios.tcgetattr(cable.fd)[5]


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(serial_ports, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(serial_lights, "RESEND_SECONDS", 0.05)
    monkeypatch.setattr(serial_lights, "REPLY_SECONDS", 0.01)


def test_a_plain_receiver_gets_rgb_frames_and_nothing_else(cable, tmp_path, hurried):
    with AdalightReceiver(cable.plug()) as receiver:
        with Bench(tmp_path, leds=(f"serial:{cable.link}",)) as bench:
            bench.rig.show(picture(1, 300))
            until(lambda: receiver.frames)
            cable.write(b"Ada\nWLED 2405180\nCOMPANION 2 READY\n")
            until(lambda: receiver.frames.count(picture(1, 300)) >= 3)
            assert baud(cable) == termios.B115200
            assert "(Adalight)" in bench.reports()
        until(lambda: receiver.shows(bytes(900)))
    assert receiver.stray == 0


def test_old_frames_are_dropped_when_the_wire_is_slow(cable, tmp_path):
    with (
        AdalightReceiver(cable.plug()) as receiver,
        Bench(tmp_path, leds=(f"serial:{cable.link}@57600",)) as bench,
    ):
        started = time.monotonic()
        for number in range(100):
            bench.rig.show(picture(number))
            time.sleep(0.002)
        until(lambda: receiver.shows(picture(99)))
        assert len(receiver.frames) <= 1 + (time.monotonic() - started) * 5760 / 438
        assert baud(cable) == termios.B57600


@pytest.mark.slow
def test_a_receiver_that_is_deaf_after_opening_and_after_each_frame_ends_on_the_right_picture(
    cable, tmp_path
):
    receiver = AdalightReceiver(cable.plug(), deaf_at_first=2, deaf_after_a_frame=0.003)
    with receiver, Bench(tmp_path, leds=(f"serial:{cable.link}",)) as bench:
        for first in (0, 50):
            for number in range(first, first + 20):
                bench.rig.show(picture(number))
                time.sleep(1 / 120)
            until(lambda last=number: receiver.shows(picture(last)))


def test_a_replugged_receiver_gets_the_current_frame(cable, tmp_path, hurried):
    with Bench(tmp_path, leds=(f"serial:{cable.link}",)) as bench:
        for number in (1, 2, 3):
            assert "The lights are not connected. Nothing is plugged in" in until(bench.faults)
            bench.rig.show(picture(number))
            with AdalightReceiver(cable.plug()) as receiver:
                assert until(lambda: receiver.frames)[0] == picture(number)
                assert not bench.faults()
            cable.unplug()


def test_a_board_that_restarts_on_opening_is_left_alone_until_it_greets(cable, tmp_path, monkeypatch):
    monkeypatch.setattr("serial.Serial.dsr", True)  # A USB port has modem lines, and a pty has none.
    monkeypatch.setattr(serial_port, "BOOT_SECONDS", 60)
    with Bench(tmp_path, leds=(f"serial:{cable.plug().link}",)) as bench:
        bench.rig.show(picture(1))
        until(bench.reports)
        assert cable.read(0.2) == b""
        cable.write(b"Ada\n")
        assert cable.read(10).startswith(b"Ada")


def test_a_receiver_that_stops_reading_is_reported_and_holds_nothing_up(
    cable, tmp_path, hurried, monkeypatch
):
    monkeypatch.setattr(serial_port, "WRITE_SECONDS", 0.05)
    with Bench(tmp_path, leds=(f"serial:{cable.plug().link}@2000000",)) as bench:
        bench.rig.show(picture(1, 2000))
        assert "stopped answering" in until(bench.faults)
        bench.rig.show(picture(2, 2000))
        with AdalightReceiver(cable) as receiver:
            until(lambda: receiver.shows(picture(2, 2000)) and not bench.faults())


def test_lights_and_die_share_a_device_that_appears_later_under_two_names(cable, tmp_path, hurried):
    (tmp_path / "alias").symlink_to(cable.link)
    with Bench(tmp_path, leds=(f"serial:{cable.link}",), die=f"serial:{tmp_path}/alias") as bench:
        bench.rig.show(picture(1))
        until(lambda: len(bench.health.faults()) == 2)
        with AdalightReceiver(cable.plug()) as receiver:
            until(lambda: receiver.shows(picture(1)) and not bench.faults())
            cable.write(b"ROLL 4\n")
            assert until(lambda: bench.throws) == [4]


def test_one_receiver_under_two_names_is_driven_once(cable, tmp_path):
    (tmp_path / "alias").symlink_to(cable.plug().link)
    with Bench(tmp_path, leds=(f"serial:{cable.link}", f"serial:{tmp_path}/alias")) as bench:
        assert "alias is the same device as" in until(bench.faults)


def test_no_reply_however_wild_stops_the_lights_or_makes_a_throw(cable, tmp_path, hurried):
    chance = random.Random(5)
    words = [
        b"COMPANION 1 READY",
        b"COMPANION 1",
        b"BAD",
        b"OK",
        b"OK 4",
        b"",
        b"Ada",
        b"BUTTON",
        b"\xff" * 200,
    ]
    words += [b"OK %c" % letter for letter in b"abcdefghijklmnopqrstuvwxyz"]
    path = f"serial:{cable.plug().link}"
    with AdalightReceiver(cable) as receiver, Bench(tmp_path, leds=(path,), die=path) as bench:
        until(lambda: bench.rig.die_ready)
        for number in range(150):
            bench.rig.show(picture(number, 8))
            cable.write(b"\n".join(chance.choices(words, k=12)) + b"\n?" + chance.randbytes(4) + b"?\n")
            time.sleep(0.003)
        bench.rig.show(picture(170, 8))
        until(lambda: receiver.shows(picture(170, 8)))
        assert baud(cable) == termios.B115200
    assert receiver.stray > 0, "The hello should have led to checked frames."
    assert (bench.throws, bench.presses) == ([], [])
