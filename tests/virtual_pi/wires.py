"""What is on the guest's pins and SPI line, read from the memory that card/header.c shares with the host."""

import mmap
import struct
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

SHARED_BYTES = 128 * 2**20
Rgb = tuple[int, int, int]

# These follow `struct wires` in card/header.c.
_COUNT, _PIN, _SLOT_HEAD = struct.Struct("<Q"), struct.Struct("<????I"), struct.Struct("<QII")
_PINS, _SLOTS, _SLOT_BYTES = 58, 2000, _SLOT_HEAD.size + 65536
_FIRST_SLOT = _COUNT.size + _PINS * _PIN.size

_SHORTEST_ONE_NS = 550


class Pin(NamedTuple):
    """`watched` means that a program waits for its edges, and `changes` counts them since the boot."""

    high: bool
    is_output: bool
    pulled_up: bool
    watched: bool
    changes: int


@dataclass(frozen=True)
class Frame:
    """One SPI transfer. `at` is in seconds, by the guest's clock."""

    at: float
    hz: int
    data: bytes

    @cached_property
    def leds(self) -> list[Rgb]:
        """The levels that a WS2812B strip takes from it: a long pulse is a one, and green comes first."""
        pulses = f"{int.from_bytes(self.data):b}".replace("0", " ").split()
        assert len(pulses) % 24 == 0, f"{len(pulses)} pulses are not a whole number of LEDs."
        bits = "".join("1" if len(pulse) * 1e9 / self.hz > _SHORTEST_ONE_NS else "0" for pulse in pulses)
        levels = int(bits or "0", 2).to_bytes(len(bits) // 8)
        return list(zip(levels[1::3], levels[0::3], levels[2::3], strict=True))

    @property
    def is_dark(self) -> bool:
        return not any(map(any, self.leds))

    @property
    def milliamps(self) -> float:
        """As hardware/power.md counts: 20 mA for a channel at full level, and 1 mA for each LED."""
        return sum(map(sum, self.leds)) * 20 / 255 + len(self.leds)


class Wires:
    def __init__(self, file: Path) -> None:
        self.file = file
        with file.open("w+b") as opened:
            opened.truncate(SHARED_BYTES)
            self._memory = mmap.mmap(opened.fileno(), SHARED_BYTES)

    def pin(self, number: int) -> Pin:
        return Pin(*_PIN.unpack_from(self._memory, _COUNT.size + number * _PIN.size))

    @property
    def count(self) -> int:
        """How many frames have been sent so far. It goes on counting across restarts."""
        return int(_COUNT.unpack_from(self._memory)[0])

    def frames_since(self, count: int) -> list[Frame]:
        assert self.count - count < _SLOTS, f"Only the last {_SLOTS} frames are kept."
        return [self._frame(number) for number in range(count, self.count)]

    @property
    def picture(self) -> Frame:
        """What the strip shows now. It keeps its last picture when the Pi is off."""
        return self._frame((self.count - 1) % _SLOTS)

    def _frame(self, number: int) -> Frame:
        start = _FIRST_SLOT + number % _SLOTS * _SLOT_BYTES
        at_ns, hz, size = _SLOT_HEAD.unpack_from(self._memory, start)
        return Frame(at_ns / 1e9, hz, self._memory[start + _SLOT_HEAD.size : start + _SLOT_HEAD.size + size])
