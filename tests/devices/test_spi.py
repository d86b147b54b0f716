"""The real driver over a stand-in for the spidev module, read back by a decoder that knows only the strip."""

import itertools
import random
import sys
import types

import pytest

from companion.devices import spi
from tests.devices.far_ends import Bench, until


class Bus:
    def __init__(self):
        self.writes, self.open_handles, self.error, self.buffer = [], 0, None, 4096
        bus = self

        class SpiDev:
            is_open = False

            def open(self, number, device):
                assert (number, device) == (0, 0)
                if bus.error:
                    raise bus.error
                self.is_open, bus.device = True, self
                bus.open_handles += 1

            def writebytes2(self, data):
                if bus.error:
                    raise bus.error
                # Like the real one, it splits what does not fit, and says nothing.
                bus.writes += [bytes(data[at : at + bus.buffer]) for at in range(0, len(data), bus.buffer)]

            def close(self):
                bus.open_handles -= self.is_open

        self.module = types.SimpleNamespace(SpiDev=SpiDev)

    def last(self):
        return decode(self.writes[-1], self.device.max_speed_hz) if self.writes else None


def decode(write, asked_hz, core_hz=500_000_000):
    """The bytes that either kind of WS2812B takes from one write, at the clock that a Pi makes."""
    divider = -(-core_hz // asked_hz)
    bit_ns = (divider + divider % 2) * 1e9 / core_hz
    line = "".join(f"{byte:08b}" for byte in write)
    runs = [(level, len(list(run)) * bit_ns) for level, run in itertools.groupby(line)]
    assert runs[0][0] == runs[-1][0] == "0"
    assert min(runs[0][1], runs[-1][1]) >= 300_000, "The line must rest low before and after the pixels."
    assert all(580 <= ns <= 1020 for level, ns in runs[1:-1] if level == "0")
    highs = [ns for level, ns in runs if level == "1"]
    assert all(250 <= ns <= 380 or 650 <= ns <= 950 for ns in highs)
    return int("".join("01"[ns > 500] for ns in highs), 2).to_bytes(len(highs) // 8, "big")


@pytest.fixture
def bus(monkeypatch, tmp_path):
    bus = Bus()
    monkeypatch.setitem(sys.modules, "spidev", bus.module)
    monkeypatch.setattr(spi, "BUFFER_SIZE_FILE", tmp_path / "bufsiz")
    monkeypatch.setattr(spi, "RETRY_SECONDS", 0.01)
    return bus


def test_a_frame_is_one_write_with_a_low_line_at_both_ends(bus, tmp_path):
    frame = (bytes(range(256)) + random.Random(0).randbytes(256))[:450]
    with Bench(tmp_path, leds=("spi",), color_order="RGB") as bench:
        bench.rig.show(frame)
        assert until(bus.last) == frame
        assert bus.device.mode == 0
        assert all(byte & 1 == 0 for byte in bus.writes[0]), "A pause between bytes must find the line low."
    assert bus.last() == bytes(450)
    assert bus.open_handles == 0


@pytest.mark.parametrize("core_mhz", [200, 250, 400, 500])
def test_the_pulses_suit_both_datasheets_at_every_pis_clock(core_mhz):
    wire = bytes(range(256))
    assert decode(spi.encode(wire), spi.CLOCK_HZ, core_mhz * 1_000_000) == wire


@pytest.mark.parametrize(("order", "wire"), [("GRB", b"\2\1\3"), ("BRG", b"\3\1\2"), ("GBR", b"\2\3\1")])
def test_colour_order(bus, tmp_path, order, wire):
    with Bench(tmp_path, leds=("spi",), color_order=order) as bench:
        bench.rig.show(b"\1\2\3")
        assert until(bus.last) == wire


def test_a_frame_too_long_for_the_buffer_is_refused_and_never_split(bus, tmp_path):
    with Bench(tmp_path, leds=("spi",)) as bench:
        bench.rig.show(b"\x05" * 600)
        assert "200 LEDs do not fit in one SPI write, which holds 150. Add spidev.bufsiz=" in until(
            bench.faults
        )
        assert {decode(write, spi.CLOCK_HZ) for write in bus.writes} == {bytes(450)}
        bench.rig.show(b"\x05" * 432)
        until(lambda: not bench.faults() and bus.last() == b"\x05" * 432)


def test_a_larger_buffer_takes_a_panel_and_a_shorter_frame_puts_out_the_rest(bus, tmp_path):
    bus.buffer = 32768
    spi.BUFFER_SIZE_FILE.write_text("32768\n")
    with Bench(tmp_path, leds=("spi",)) as bench:
        bench.rig.show(b"\x05" * 768)
        assert until(bus.last) == b"\x05" * 768
        bench.rig.show(b"\x06" * 432)
        until(lambda: bus.last() == b"\x06" * 432)
        assert b"\x06" * 432 + bytes(336) in [decode(write, spi.CLOCK_HZ) for write in bus.writes]


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (FileNotFoundError(), "dtparam=spi=on"),
        (PermissionError(), "group spi"),
        (OSError(5, "Oops"), "(Oops)"),
    ],
)
def test_a_fault_names_its_fix_and_the_lights_come_back(bus, tmp_path, error, advice):
    bus.error = error
    with Bench(tmp_path, leds=("spi",)) as bench:
        bench.rig.show(b"\7\7\7")
        assert advice in until(bench.faults)
        bus.error = None
        assert until(bus.last) == b"\7\7\7"
        until(lambda: not bench.faults())
        assert bus.open_handles == 1


def test_without_spidev_the_table_says_so(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "spidev", None)
    with Bench(tmp_path, leds=("spi",)) as bench:
        assert "need a Raspberry Pi with the spidev package" in until(bench.faults)
