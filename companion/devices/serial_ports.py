"""Keeps each serial device connected, on one shared port where two paths lead to the same device."""

import os
import threading
import time
from collections.abc import Callable, Mapping

from companion.base.health import Health
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.devices.serial_port import PORT_ERRORS, Port, PortUser, why_not_open

LOOK_SECONDS = 0.5
_REOPEN_PAUSE = 0.02  # A port that opens and fails at once must not spin.


class SerialPorts:
    """`bauds` has each user and its speed. What is plugged in is live at once, unless it is slow to open."""

    def __init__(
        self, bauds: Mapping[PortUser, int], health: Health, on_button: Callable[[bool], None]
    ) -> None:
        self._bauds, self._health, self._on_button = bauds, health, on_button
        self._lock = threading.Lock()
        self._ports: list[Port] = []
        self._closed = False
        self._looked = threading.Event()
        self._worker = Worker("serial ports", self._look, health)
        if bauds:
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
            return [user for user in self._bauds if not any(user in port.users for port in self._ports)]

    def _connect(self, user: PortUser) -> Port | None:
        """The port, if a new one had to be opened."""
        device = os.path.realpath(user.path)
        with self._lock:
            if shared := next((port for port in self._ports if port.device == device), None):
                self._join(user, shared)
                return None
        try:
            port = Port(user.path, self._bauds[user], self._health, self._on_button, self._lost)
        except PORT_ERRORS as error:
            user.absent(why_not_open(user.path, error))
            return None
        with self._lock:
            self._ports.append(port)
            if self._closed:
                port.close(timeout=0)
            else:
                self._join(user, port)
        return port

    def _join(self, user: PortUser, port: Port) -> None:
        if twin := next((other for other in port.users if type(other) is type(user)), None):
            user.absent(Phrase("device.port.twice", path=user.path, other=twin.path))
        else:
            port.users.append(user)
            user.connected(port)

    def _lost(self, port: Port) -> None:
        with self._lock:
            self._ports.remove(port)
            for user in port.users:
                user.absent(Phrase("device.port.missing", path=user.path))
        time.sleep(_REOPEN_PAUSE)
        self._worker.wake()
