"""Runs a program on the emulated Uno of board.c, and reads its LED pin as a WS2812B strip would."""

import shutil
import subprocess
from array import array
from pathlib import Path

import pytest

from companion.base.shipped_files import shipped

FIRMWARE = shipped("firmware")
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
BUTTON, DIE = 2, 3
NS_A_CYCLE = 62.5
LATCH_NS = 280_000


def need(*things):
    for thing in things:
        if not (Path(thing).exists() if "/" in str(thing) else shutil.which(thing)):
            pytest.skip(f"{thing} is not installed")


def build(folder, defines=""):
    need("make", "avr-g++")
    subprocess.run(["make", "-s", "-C", FIRMWARE, f"OUT={folder}", f"DEFINES={defines}"], check=True)
    return folder / "companion.hex"


class Strip:
    """Turns edges into frames of bytes in wire order, and keeps every timing that it saw."""

    def __init__(self, path):
        self._path = path
        self._offset = 0
        self._bits = []
        self._rose = self._fell = None
        self._frames = []
        self.zero_ns, self.one_ns, self.period_ns = set(), set(), set()

    def frames(self):
        """The last one may still be arriving."""
        with open(self._path, "rb") as file:
            file.seek(self._offset)
            data = file.read()
        edges = array("Q", data[: len(data) // 16 * 16])
        self._offset += 8 * len(edges)
        for rise, fall in zip(edges[::2], edges[1::2], strict=True):
            self._pulse((rise >> 1) * NS_A_CYCLE, (fall >> 1) * NS_A_CYCLE)
        return [*self._frames, self._bytes()] if self._bits else []

    def showing(self):
        """The last frame as RGB triples, on the usual GRB strip."""
        wire = (self.frames() or [b""])[-1]
        return [(wire[i + 1], wire[i], wire[i + 2]) for i in range(0, len(wire) - 2, 3)]

    def check_timings(self):
        """Inside both the first WS2812B data sheet's limits and the later, narrower ones."""
        assert 250 <= min(self.zero_ns) <= max(self.zero_ns) <= 380
        assert 650 <= min(self.one_ns) <= max(self.one_ns) <= 950
        assert 1200 <= min(self.period_ns) <= max(self.period_ns) <= 1850

    def _pulse(self, rose, fell):
        if self._bits and rose - self._fell >= LATCH_NS:
            self._frames.append(self._bytes())
            self._bits = []
        elif self._bits:
            self.period_ns.add(rose - self._rose)
        is_one = fell - rose > 550
        (self.one_ns if is_one else self.zero_ns).add(fell - rose)
        self._bits.append("01"[is_one])
        self._rose, self._fell = rose, fell

    def _bytes(self):
        whole = len(self._bits) // 8
        return int("0" + "".join(self._bits[: 8 * whole]), 2).to_bytes(whole, "big")


class Board:
    def __init__(self, emulator, program, edges, bootloader=False):
        command = [emulator, edges, program, *(["bootloader"] if bootloader else [])]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        (self.port,) = self._answer("pty")
        self.strip = Strip(edges)

    def do(self, *commands):
        """Returns once the chip has lived through the commands: its overruns so far, and its baud rate."""
        self._process.stdin.write("".join(f"{command}\n" for command in (*commands, "report")))
        self._process.stdin.flush()
        overruns, baud = map(int, self._answer("report"))
        return {"overruns": overruns, "baud": baud}

    def press(self, pin, ms=40, then_ms=40):
        self.do(f"close {pin}", f"wait {ms * 1000}", f"open {pin}", f"wait {then_ms * 1000}")

    def stop(self):
        self._process.kill()
        self._process.communicate()

    def _answer(self, word):
        for line in self._process.stdout:
            if line.startswith(word):
                return line.split()[1:]
        raise AssertionError(f"The emulator ended with status {self._process.wait()}.")
