"""A die that sends one line a throw. Nothing is ever written to it."""

from collections.abc import Callable

from companion.base.health import Health
from companion.base.text import Phrase
from companion.devices.serial_port import Port
from companion.devices.serial_protocol import throw_in


class SerialDie:
    def __init__(self, path: str, health: Health, on_throw: Callable[[int], None]) -> None:
        self.path = path
        self.ready = False
        self._health = health
        self._on_throw = on_throw

    def connected(self, port: Port) -> None:
        self.ready = True
        self._health.ok("die", Phrase("device.die.serial", path=self.path))

    def absent(self, cause: Phrase) -> None:
        self.ready = False
        self._health.fault("die", Phrase("device.die.absent", cause=cause))

    def hear(self, line: bytes) -> None:
        if face := throw_in(line):
            self._on_throw(face)
