"""A WS2812B strip on the Pi's SPI data pin (GPIO 10), one write a frame."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.base.health import Health
from companion.base.text import Phrase
from companion.base.worker import RETRY_SECONDS, Worker
from companion.devices.levels import reordered
from companion.devices.output import RESEND_SECONDS, Mailbox
from companion.errors import cause_of

DEVICE = "/dev/spidev0.0"
BUFFER_SIZE_FILE = Path("/sys/module/spidev/parameters/bufsiz")
CLOCK_HZ = 6_100_000  # A Pi rounds this down, and an SPI bit takes 164 to 170 ns.

_PART = "leds:spi"
# One SPI byte for each of the strip's bits. docs/devices.md sets the times beside the datasheets'. Every
# byte ends low, so the pause that a Pi may put between bytes does no harm.
_ZERO, _ONE = 0xC0, 0xF0
_BIT_TABLES = [bytes(_ONE if value & 0x80 >> bit else _ZERO for value in range(256)) for bit in range(8)]
# Over 300 µs low. After the pixels it latches them; before them it covers a data line that rested high.
_RESET = bytes(240)
_BYTES_AN_LED = 24


def encode(wire: bytes) -> bytes:
    """The SPI bytes for levels that are already in the strip's colour order."""
    pulses = bytearray(8 * len(wire))
    for bit, table in enumerate(_BIT_TABLES):
        pulses[bit::8] = wire.translate(table)
    return _RESET + pulses + _RESET


def most_leds() -> int:
    """How many LEDs fit in one write. spidev would split a longer one, and the strip would start over."""
    try:
        size = min(int(BUFFER_SIZE_FILE.read_text()), 65535)
    except (OSError, ValueError):
        size = 4096
    return max(0, size - 2 * len(_RESET)) // _BYTES_AN_LED


class SpiOutput:
    orders_colors = True

    def __init__(self, color_order: str, health: Health) -> None:
        self._order = color_order
        self._health = health
        self._mailbox = Mailbox()
        self._device: Any = None
        self._most_leds = 0
        self._worker = Worker("spi", self._step, health)
        self._worker.start()

    def show(self, levels: bytes) -> None:
        self._mailbox.put(levels)
        if self._device:
            self._worker.wake()

    def drain(self, timeout: float) -> None:
        self._worker.wake()
        if _PART not in self._health.faults():
            self._mailbox.drain(timeout)

    def close(self) -> None:
        self._worker.stop(timeout=0.05)
        self._release()

    def _step(self) -> float | None:
        try:
            self._write()
        except ImportError:
            self._health.fault(_PART, Phrase("device.spi.no_library"))
            return None
        except FileNotFoundError:
            fault = Phrase("device.spi.missing", path=DEVICE)
        except PermissionError:
            fault = Phrase("device.spi.denied", path=DEVICE)
        except OSError as error:
            fault = Phrase("device.spi.failed", cause=cause_of(error))
        else:
            # A strip cannot say that it was unplugged, so it gets its picture again and again.
            return 0 if self._mailbox.has_news else RESEND_SECONDS
        self._release()
        self._health.fault(_PART, fault)
        return RETRY_SECONDS

    def _write(self) -> None:
        if self._device is None:
            self._open()
        frame = self._mailbox.next_frame()
        leds = len(frame) // 3
        fits = leds <= self._most_leds
        if frame:
            # Dark is better than the last game's picture when the new one does not fit.
            wire = reordered(frame, self._order) if fits else bytes(3 * self._most_leds)
            self._device.writebytes2(encode(wire))
        self._mailbox.delivered(frame)
        if fits:
            self._health.ok(_PART, Phrase("device.spi.ok"))
        else:
            self._health.fault(_PART, Phrase("device.spi.buffer", leds=leds, most=self._most_leds))

    def _open(self) -> None:
        import spidev

        self._device = spidev.SpiDev()
        self._device.open(0, 0)
        self._device.mode = 0
        self._device.max_speed_hz = CLOCK_HZ
        self._most_leds = most_leds()

    def _release(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(OSError):
                device.close()
