"""One open serial port, from plugging in to unplugging."""

import errno
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import serial

from companion.base.health import Health
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.devices.serial_protocol import ADALIGHT_HELLO, BUTTON_LINES, HELLO, Lines

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)  # pyserial lets termios.error through.

BOOT_SECONDS = 2.0
WRITE_SECONDS = 2.0


def why_not_open(path: str, error: Exception) -> Phrase:
    reasons = {
        errno.ENOENT: "device.port.missing",
        errno.ENODEV: "device.port.missing",
        errno.ENXIO: "device.port.missing",
        errno.EACCES: "device.port.denied",
        errno.EBUSY: "device.port.busy",
        errno.EAGAIN: "device.port.busy",
    }
    return Phrase(reasons.get(getattr(error, "errno", 0), "device.port.failed"), path=path)


class PortUser(Protocol):
    """The lights or the die. Each is told when its port comes and goes, and hears every line from it."""

    path: str

    def connected(self, port: "Port") -> None: ...

    def absent(self, cause: Phrase) -> None: ...

    def hear(self, line: bytes) -> None: ...


class Port:
    """Reads lines for its `users` on a thread of its own, and closes itself the moment the device is gone.

    A handle that stayed open would make a replugged device come back under another name.
    """

    def __init__(
        self,
        path: str,
        baud: int,
        health: Health,
        on_button: Callable[[bool], None],
        on_lost: Callable[["Port"], None],
    ) -> None:
        self.device = os.path.realpath(path)
        self.first_baud = baud
        self.users: list[PortUser] = []
        self._on_button, self._on_lost = on_button, on_lost
        self._button_is_down = False
        self._serial = serial.Serial(path, baud, exclusive=True, write_timeout=WRITE_SECONDS)
        self._booted_at = time.monotonic() + (BOOT_SECONDS if self._has_modem_lines() else 0)
        self._lines = Lines()
        self._writing = threading.Lock()
        self._ending = threading.Lock()
        self._released = threading.Event()
        self._open = True
        self._reader = Worker("serial", self._read, health)

    def start(self) -> None:
        self._reader.start()

    @property
    def baud(self) -> int:
        return self._serial.baudrate

    def boot_seconds_left(self) -> float:
        """Opening a USB port restarts an Arduino, whose bootloader would take pixels for commands."""
        return self._booted_at - time.monotonic()

    def write(self, data: bytes) -> bool:
        """False if the data did not leave. Whatever was still waiting in the kernel is then dropped."""
        with self._writing:
            try:
                if self._open:
                    with suppress(serial.SerialTimeoutException):
                        return self._serial.write(data) == len(data)
                    self._serial.reset_output_buffer()
            except PORT_ERRORS:
                self._interrupt()
        return False

    def set_baud(self, baud: int) -> None:
        with self._writing, suppress(*PORT_ERRORS):  # The frames that follow show whether it took.
            if self._open and baud != self.baud:
                self._serial.baudrate = baud
                self._lines = Lines()  # Noise read at the old speed must not spoil the next line.

    def close(self, timeout: float) -> None:
        """The reading thread does the closing, which can take long on a port that is stuck."""
        self.users = []  # Nobody hears of it from now on.
        self._interrupt()
        self._released.wait(timeout)

    def _interrupt(self) -> None:
        with self._ending:
            if self._open:
                self._open = False
                with suppress(*PORT_ERRORS):
                    self._serial.cancel_read()
                    self._serial.cancel_write()

    def _has_modem_lines(self) -> bool:
        try:
            self._serial.dsr  # noqa: B018 - asks the driver
        except PORT_ERRORS:
            return False
        return True

    def _read(self) -> float:
        try:
            data = self._serial.read(1) if self._open else b""
            data += self._serial.read(self._serial.in_waiting) if self._open else b""
        except PORT_ERRORS:
            data = b""
            self._interrupt()
        for line in self._lines.feed(data):
            self._hear(line)
        if not self._open:
            self._release()
        return 0

    def _hear(self, line: bytes) -> None:
        if line in (HELLO, ADALIGHT_HELLO):
            self._booted_at = 0.0
        elif line in BUTTON_LINES:
            self._set_button(BUTTON_LINES[line])
        for user in self.users:
            user.hear(line)

    def _set_button(self, down: bool) -> None:
        if self.users and down != self._button_is_down:  # After `close`, not even a release is told.
            self._button_is_down = down
            self._on_button(down)

    def _release(self) -> None:
        self._reader.stop()
        self._interrupt()  # Waits for any other thread that is still at it.
        with self._writing, suppress(*PORT_ERRORS):
            self._serial.close()
        self._released.set()
        self._set_button(False)
        self._on_lost(self)
