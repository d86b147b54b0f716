"""Frames over the network in DDP, which any WLED controller takes."""

import socket
import struct
import sys
import threading
import time
from contextlib import suppress

from companion.base.health import Health
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.devices.output import RESEND_SECONDS
from companion.devices.specs import Ddp

_HEADER = struct.Struct(">BBBBIH")
_VERSION_1, _PUSH, _RGB, _DISPLAY = 0x40, 0x01, 0x0B, 1
_PACKET_BYTES = 1440
_IP_RECVERR = 11
# UDP has no "all is well", so a fault ends when errors stop. They can be 5 s apart: a host limits how many it
# sends, ARP takes 3 s to give up on a silent one, and we hear of an error only at the next packet.
_FAULT_LASTS = 6.0


def packets(levels: bytes, sequence: int) -> list[bytes]:
    """
    >>> packets(bytes(3), 1)[0].hex(" ")
    '41 01 0b 01 00 00 00 00 00 03 00 00 00'
    """
    result = []
    for offset in range(0, len(levels), _PACKET_BYTES):
        part = levels[offset : offset + _PACKET_BYTES]
        flags = _VERSION_1 | (_PUSH if offset + len(part) == len(levels) else 0)
        result.append(_HEADER.pack(flags, sequence, _RGB, _DISPLAY, offset, len(part)) + part)
    return result


class DdpOutput:
    """`show` sends at once. A thread looks the name up, repeats a still frame and reports."""

    orders_colors = False

    def __init__(self, spec: Ddp, health: Health) -> None:
        self._spec = spec
        self._health = health
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._closed = False
        self._levels = b""
        self._sequence = 0
        self._sent_at = 0.0
        self._failing_until = 0.0
        self._part = f"leds:ddp:{spec}"
        self._is_name = not self._connect(socket.AI_NUMERICHOST)
        self._worker = Worker("ddp", self._step, health)
        self._worker.start()

    def show(self, levels: bytes) -> None:
        with self._lock:
            if len(levels) < len(self._levels):
                self._send(levels.ljust(len(self._levels), b"\0"))  # Puts out the LEDs beyond the new end.
            self._levels = levels
            self._send(levels)

    def drain(self, timeout: float) -> None:
        with self._lock:
            self._send(self._levels)  # Once more: nothing will repeat a last frame that is lost.

    def close(self) -> None:
        self._worker.stop(timeout=0)
        with self._lock:
            self._closed = True
            if self._socket:
                self._socket.close()
                self._socket = None

    def _send(self, levels: bytes) -> None:
        if self._socket is None or not levels:
            return
        self._sequence = self._sequence % 15 + 1
        for packet in packets(levels, self._sequence):
            for _attempt in range(2):  # An error is about an earlier packet, and keeps this one from going.
                try:
                    self._socket.send(packet)
                    break
                except BlockingIOError:
                    break
                except OSError:
                    self._failing_until = time.monotonic() + _FAULT_LASTS
        self._sent_at = time.monotonic()

    def _step(self) -> float:
        with self._lock:
            if time.monotonic() - self._sent_at >= RESEND_SECONDS:
                self._send(self._levels)
            self._read_errors()
        failing = time.monotonic() < self._failing_until
        if failing:
            self._health.fault(self._part, Phrase("device.ddp.silent", address=str(self._spec)))
        # A controller that was switched off may come back at another address.
        if self._socket is None or (failing and self._is_name):
            self._connect()
        if self._closed:
            return RESEND_SECONDS
        if self._socket is None:
            self._health.fault(self._part, Phrase("device.ddp.unknown", host=self._spec.host))
        elif not failing:
            self._health.ok(self._part, Phrase("device.ddp.ok", address=str(self._spec)))
        if self._socket is None or not self._levels:
            return RESEND_SECONDS
        return max(0.01, self._sent_at + RESEND_SECONDS - time.monotonic())

    def _connect(self, flags: int = 0) -> bool:
        try:
            found = socket.getaddrinfo(self._spec.host, self._spec.port, type=socket.SOCK_DGRAM, flags=flags)
            # WLED listens on IPv4.
            family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
            with self._lock:
                if not self._closed and not (self._socket and self._socket.getpeername() == address):
                    fresh = _connected(family, address)
                    if self._socket:
                        self._socket.close()
                    self._socket = fresh
                    self._send(self._levels)
        except (OSError, UnicodeError):
            return False
        return True

    def _read_errors(self) -> None:
        """Linux queues each error until it is read, and then no longer reports it to `send`."""
        if self._socket and sys.platform == "linux":
            with suppress(OSError):
                while True:
                    self._socket.recvmsg(1, 0, socket.MSG_ERRQUEUE)
                    self._failing_until = time.monotonic() + _FAULT_LASTS


def _connected(family: int, address: tuple[object, ...]) -> socket.socket:
    link = socket.socket(family, socket.SOCK_DGRAM)
    try:
        link.setblocking(False)
        link.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        if sys.platform == "linux" and family == socket.AF_INET:
            with suppress(OSError):  # Without this, Linux keeps quiet about a host that is switched off.
                link.setsockopt(socket.IPPROTO_IP, _IP_RECVERR, 1)
        link.connect(address)
    except OSError:
        link.close()
        raise
    return link
