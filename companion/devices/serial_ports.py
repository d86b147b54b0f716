"""Keeps each serial device connected, on one shared port where two paths lead to the same device."""

import os
import threading
import time
from collections.abc import Callable
from typing import Protocol

from companion.base.health import Health
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.devices.serial_port import PORT_ERRORS, Port, why_not_open
from companion.devices.serial_protocol import BUTTON_LINES

LOOK_SECONDS = 0.5
_REOPEN_PAUSE = 0.02  # A port that opens and fails at once must not spin.


class PortUser(Protocol):
    path: str

    def connected(self, port: Port) -> None: ...

    def absent(self, cause: Phrase) -> None: ...

    def hear(self, line: bytes) -> None: ...


class SerialPorts:
    def __init__(self, health: Health, on_button: Callable[[bool], None]) -> None:
        self._health = health
        self._on_button = on_button
        self._lock = threading.Lock()
        self._bauds: dict[PortUser, int] = {}
        self._ports: dict[Port, list[PortUser]] = {}
        self._pressed: set[Port] = set()
        self._closed = False
        self._looked = threading.Event()
        self._worker = Worker("serial ports", self._look, health)

    def add(self, user: PortUser, baud: int) -> None:
        self._bauds[user] = baud

    def start(self) -> None:
        """A device that is already plugged in is live when this returns, unless its port is slow to open."""
        self._worker.start()
        self._looked.wait(0.5)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            ports = list(self._ports)
        self._worker.stop(timeout=0)
        for port in ports:
            port.close(timeout=0.1 / len(ports))

    def _look(self) -> float | None:
        opened = [port for user in self._waiting() if (port := self._connect(user))]
        for port in opened:
            port.start()  # Only now, so that everyone who shares it hears its first line.
        self._looked.set()
        return LOOK_SECONDS if self._waiting() else None

    def _waiting(self) -> list[PortUser]:
        with self._lock:
            return [user for user in self._bauds if not any(user in users for users in self._ports.values())]

    def _connect(self, user: PortUser) -> Port | None:
        """The port, if a new one had to be opened."""
        device = os.path.realpath(user.path)
        with self._lock:
            if shared := next((port for port in self._ports if port.device == device), None):
                self._join(user, shared)
                return None
        try:
            port = Port(user.path, self._bauds[user], self._health, self._hear, self._lost)
        except PORT_ERRORS as error:
            user.absent(why_not_open(user.path, error))
            return None
        with self._lock:
            self._ports[port] = []
            if self._closed:
                port.close(timeout=0)
            else:
                self._join(user, port)
        return port

    def _join(self, user: PortUser, port: Port) -> None:
        users = self._ports[port]
        if twin := next((other for other in users if type(other) is type(user)), None):
            user.absent(Phrase("device.port.twice", path=user.path, other=twin.path))
        else:
            users.append(user)
            user.connected(port)

    def _hear(self, port: Port, line: bytes) -> None:
        if self._closed:
            return
        if line in BUTTON_LINES:
            self._set_button(port, BUTTON_LINES[line])
        for user in self._ports[port]:
            user.hear(line)

    def _set_button(self, port: Port, down: bool) -> None:
        if down != (port in self._pressed):
            self._pressed ^= {port}
            self._on_button(down)

    def _lost(self, port: Port) -> None:
        with self._lock:
            users = self._ports.pop(port)
            if self._closed:
                return
            for user in users:
                user.absent(Phrase("device.port.missing", path=user.path))
        self._set_button(port, False)
        time.sleep(_REOPEN_PAUSE)
        self._worker.wake()
