"""Lights on a serial port: plain Adalight, or checked frames once our firmware has answered one.

Every connection begins with Adalight frames. Our firmware answers one with its hello, and from then on gets
frames with a checksum, which it acknowledges. Any other receiver never sees a byte that is not Adalight.
"""

import itertools
import string
import threading
import time

from companion.base.health import Health
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.devices import serial_protocol as protocol
from companion.devices.levels import reordered
from companion.devices.output import RESEND_SECONDS, Mailbox
from companion.devices.serial_port import Port

REPLY_SECONDS = 0.3
_MOST_MISSES = 3
_MOST_FAST_FAILURES = 2
# A receiver is deaf while it drives its strip, and USB adds a delay of its own.
_DEAF_SECONDS_AN_LED = 30e-6
_SPARE_SECONDS = 0.005
_EARLY_REPEAT_SECONDS = 0.1


class _Link:
    """What is known of the receiver on one connection."""

    def __init__(self, port: Port) -> None:
        self.port = port
        self.checked = False  # Our firmware has said hello, so it gets checked frames.
        self.silent = False
        self.misses = 0  # Checked frames in a row that it has not accepted.
        self.fast_works = False
        self.fast_failures = 0
        self.quiet_until = 0.0  # Nothing may be sent before this time.
        self.resend_at = 0.0  # When the same frame is sent again, if no new one has come.


class SerialLights:
    def __init__(self, path: str, color_order: str, health: Health) -> None:
        self.path = path
        self._order = color_order
        self._health = health
        self._part = f"leds:serial:{path}"
        self._mailbox = Mailbox()
        self._reporting = threading.Lock()
        self._link: _Link | None = None
        self._leaving = False
        self._tags = itertools.cycle(string.ascii_lowercase.encode())
        self._awaited = b""
        self._reply = b""
        self._replied = threading.Event()
        self._worker = Worker("serial lights", self._step, health)
        self._worker.start()

    @property
    def orders_colors(self) -> bool:
        link = self._link
        return link is not None and link.checked

    def show(self, levels: bytes) -> None:
        self._mailbox.put(levels)
        if self._link:
            self._worker.wake()

    def drain(self, timeout: float) -> None:
        self._leaving = True
        link = self._link
        if link is None or link.port.boot_seconds_left() > 0:
            return
        deadline = time.monotonic() + timeout
        link.resend_at = 0.0
        self._worker.wake()
        self._mailbox.drain(timeout)
        # Left at its first speed, the firmware answers the next start at once.
        while link.port.baud != link.port.first_baud and time.monotonic() < deadline:
            time.sleep(0.005)

    def close(self) -> None:
        with self._reporting:
            self._link = None
        self._replied.set()
        self._worker.stop(timeout=0)

    def connected(self, port: Port) -> None:
        link = self._link = _Link(port)
        self._report(link, 0)
        self._worker.wake()

    def absent(self, cause: Phrase) -> None:
        with self._reporting:
            self._link = None
            self._health.fault(self._part, Phrase("device.lights.absent", cause=cause))
        self._replied.set()

    def hear(self, line: bytes) -> None:
        link = self._link
        if line in (self._awaited, protocol.REFUSED) and line:
            self._reply = line
            self._replied.set()
        elif link and not link.checked and line == protocol.HELLO:
            link.checked, link.resend_at = True, 0.0
            self._worker.wake()
        elif line == protocol.ADALIGHT_HELLO:
            self._worker.wake()

    def _step(self) -> float | None:
        link = self._link
        if link is None:
            return None
        now = time.monotonic()
        due = link.quiet_until if self._mailbox.has_news else max(link.quiet_until, link.resend_at)
        wait = max(due - now, link.port.boot_seconds_left())
        if wait > 0:
            return wait
        frame = self._mailbox.next_frame()
        if not frame:
            return None
        link.resend_at = now + RESEND_SECONDS
        if link.checked:
            self._send_checked(link, frame)
        else:
            self._send_plain(link, frame)
        self._report(link, len(frame) // 3)
        return 0

    def _send_plain(self, link: _Link, frame: bytes) -> None:
        data = protocol.adalight_frame(frame)
        if self._mailbox.has_news:
            # Nothing acknowledges it, and the last frame of a move is the one that matters.
            link.resend_at = min(link.resend_at, time.monotonic() + _EARLY_REPEAT_SECONDS)
        started = time.monotonic()
        if link.port.write(data):
            self._mailbox.delivered(frame)
            link.silent = link.misses > 0  # A firmware that went quiet is back only once it answers.
        else:
            link.silent = True
        busy = _wire_seconds(data, link.port) + len(frame) // 3 * _DEAF_SECONDS_AN_LED
        link.quiet_until = max(started + busy, time.monotonic()) + _SPARE_SECONDS

    def _send_checked(self, link: _Link, frame: bytes) -> None:
        port = link.port
        fast = not self._leaving and link.fast_failures < _MOST_FAST_FAILURES
        tag = next(self._tags)
        data = protocol.checked_frame(reordered(frame[: 3 * protocol.FIRMWARE_LEDS], self._order), tag, fast)
        self._awaited, self._reply = protocol.accepted(tag), b""
        self._replied.clear()
        if port.write(data):
            self._replied.wait(_wire_seconds(data, port) + REPLY_SECONDS)
        if self._reply != self._awaited:
            self._missed(link)
            return
        link.misses, link.silent = 0, False
        link.fast_works = port.baud == protocol.FAST_BAUD
        baud = protocol.FAST_BAUD if fast else port.first_baud
        if baud != port.baud:
            port.set_baud(baud)
            link.resend_at = 0.0  # The firmware holds its lines back until a frame proves the new speed.
            link.quiet_until = time.monotonic() + _SPARE_SECONDS
        self._mailbox.delivered(frame)

    def _missed(self, link: _Link) -> None:
        link.misses += 1
        link.resend_at = 0.0
        link.quiet_until = time.monotonic() + _SPARE_SECONDS
        if link.misses >= _MOST_MISSES:
            # The board may have restarted. Begin again as with any receiver, and wait for its hello.
            if link.port.baud == protocol.FAST_BAUD and not link.fast_works:
                link.fast_failures += 1
            link.checked, link.silent, link.fast_works = False, True, False
            link.port.set_baud(link.port.first_baud)

    def _report(self, link: _Link, leds: int) -> None:
        with self._reporting:
            if link is not self._link:
                return
            if link.silent:
                self._health.fault(self._part, Phrase("device.lights.silent", path=self.path))
            elif link.checked and leds > protocol.FIRMWARE_LEDS:
                too_many = Phrase(
                    "device.lights.too_many", path=self.path, most=protocol.FIRMWARE_LEDS, leds=leds
                )
                self._health.fault(self._part, too_many)
            else:
                key = "device.lights.firmware" if link.checked else "device.lights.adalight"
                self._health.ok(self._part, Phrase(key, path=self.path))


def _wire_seconds(data: bytes, port: Port) -> float:
    return len(data) * 10 / port.baud
