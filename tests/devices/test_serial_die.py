import os
import threading
from types import SimpleNamespace

import pytest
import serial

from companion.base.health import Health
from companion.base.worker import wait_for_stopping_workers
from companion.devices import serial_ports
from companion.devices.serial_port import Port
from tests.devices.far_ends import Bench, until


@pytest.fixture(autouse=True)
def _look_often(monkeypatch):
    monkeypatch.setattr(serial_ports, "LOOK_SECONDS", 0.005)


def test_throws_are_told_from_noise_and_the_die_is_never_written_to(cable, tmp_path):
    with Bench(tmp_path, die=f"serial:{cable.plug().link}") as bench:
        until(lambda: bench.rig.die_ready)
        cable.write(b"Dice v1.4\r\n\xff\0\xfe4\nROLL 0\nROLL 7\nROLL 44\nROLL\n-3\n2.5\nROLL 4\n4\r\nRO")
        until(lambda: len(bench.throws) == 2)
        cable.write(b"LL 6\r\n")
        until(lambda: len(bench.throws) == 3)
    assert bench.throws == [4, 4, 6]
    assert cable.read() == b""


@pytest.mark.slow
def test_fifty_replugs_leak_nothing_and_join_no_fragments(cable, tmp_path):
    def held():
        return len(os.listdir("/dev/fd")), threading.active_count()

    with Bench(tmp_path, die=f"serial:{cable.link}") as bench:
        assert "button rolls for now. Nothing is plugged in" in until(bench.faults)
        before = held()
        for turn in range(50):
            cable.plug()
            until(lambda: bench.rig.die_ready and not bench.faults())
            cable.write(b"LL 6\nROLL %d\nRO" % (turn % 5 + 1))
            until(lambda count=turn: len(bench.throws) > count)
            cable.unplug()
            until(lambda: not bench.rig.die_ready and bench.faults())
        until(lambda: all(now <= then for now, then in zip(held(), before, strict=True)))
    assert bench.throws == [1, 2, 3, 4, 5] * 10


def test_a_button_held_at_an_unplug_is_released(cable, tmp_path):
    with Bench(tmp_path, die=f"serial:{cable.plug().link}") as bench:
        until(lambda: bench.rig.die_ready)
        cable.write(b"BUTTON UP\nBUTTON DOWN\nBUTTON DOWN\n3\n")
        until(lambda: bench.throws)
        cable.unplug()
        until(lambda: bench.presses == [True, False])


def test_closing_does_not_turn_a_held_button_into_a_tap(cable, tmp_path):
    with Bench(tmp_path, die=f"serial:{cable.plug().link}") as bench:
        until(lambda: bench.rig.die_ready)
        cable.write(b"BUTTON DOWN\n")
        until(lambda: bench.presses)
    wait_for_stopping_workers(5)
    assert (bench.presses, bench.faults()) == ([True], "")


def test_a_port_in_use_is_named_and_taken_when_it_is_free(cable, tmp_path):
    other = serial.Serial(str(cable.plug().link), exclusive=True)
    with Bench(tmp_path, die=f"serial:{cable.link}") as bench:
        assert "Another program is using" in until(bench.faults)
        other.close()
        until(lambda: bench.rig.die_ready)


def test_a_file_is_not_a_port(tmp_path):
    (tmp_path / "notes").write_text("4\n")
    with Bench(tmp_path, die=f"serial:{tmp_path}/notes") as bench:
        assert "does not open as a serial port" in until(bench.faults)
    assert (bench.throws, (tmp_path / "notes").read_text()) == ([], "4\n")


def test_noise_from_before_a_change_of_speed_does_not_swallow_the_next_line(cable):
    lines = []
    port = Port(str(cable.plug().link), 500_000, Health(), print, lambda _: None)
    port.users.append(SimpleNamespace(hear=lines.append))
    cable.write(b"first\n\xf2\x8a")
    port.start()
    until(lambda: port._lines._unfinished == b"\xf2\x8a")
    port.set_baud(115_200)
    cable.write(b"ROLL 4\n")
    until(lambda: len(lines) == 2)
    port.close(timeout=5)
    assert lines == [b"first", b"ROLL 4"]
