"""Every LED output and the electronic die, behind one small object."""

import threading
import time
from collections.abc import Callable
from typing import Protocol, Self

from companion.base.health import Health
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.devices import specs
from companion.devices.ddp import DdpOutput
from companion.devices.die_kit import KitDie
from companion.devices.levels import Dimmer
from companion.devices.output import Output
from companion.devices.serial_die import SerialDie
from companion.devices.serial_lights import SerialLights
from companion.devices.serial_ports import SerialPorts
from companion.devices.spi import SpiOutput

_LIGHTS_OFF_SECONDS = 0.3
_LIMIT_PART = "leds:limit"


class Die(Protocol):
    ready: bool

    def close(self) -> None: ...


class _Reports(Health):
    """Passes on what one set of drivers says, and takes it all back when they are replaced."""

    def __init__(self, health: Health) -> None:
        self._health = health
        self._passing = threading.RLock()
        self._named: set[str] | None = set()

    def _set(self, part: str, status: tuple[bool, Phrase] | None) -> None:
        with self._passing:
            if self._named is not None:  # A closed driver's thread may still have a last word.
                self._named.add(part)
                self._health._set(part, status)

    def faults(self) -> dict[str, Phrase]:
        return self._health.faults()

    def withdraw(self) -> None:
        with self._passing:
            named, self._named = self._named or (), None
            for part in named:
                self._health.clear(part)


class _Drivers:
    """The drivers for one choice of lights. A serial die is among them, since it may share their port."""

    def __init__(
        self,
        settings: Settings,
        health: Health,
        on_throw: Callable[[int], None],
        on_button: Callable[[bool], None],
    ) -> None:
        self._settings, self._on_button = settings, on_button
        self.reports = _Reports(health)
        self._ports: SerialPorts | None = None
        self.outputs = [self._open_output(spec) for spec in map(specs.parse_leds, settings.leds) if spec]
        self.die: Die | None = None
        if isinstance(spec := specs.parse_die(settings.die), specs.Serial):
            self.die = die = SerialDie(spec.path, self.reports, on_throw)
            self._serial_ports().add(die, spec.baud or settings.baud)
        if self._ports:
            self._ports.start()

    def close(self) -> None:
        deadline = time.monotonic() + _LIGHTS_OFF_SECONDS
        for output in self.outputs:
            output.drain(max(0.0, deadline - time.monotonic()))
        for device in (*self.outputs, self.die, self._ports):
            if device:
                device.close()

    def _open_output(self, spec: specs.Spi | specs.Serial | specs.Ddp) -> Output:
        if isinstance(spec, specs.Ddp):
            return DdpOutput(spec, self.reports)
        if isinstance(spec, specs.Spi):
            return SpiOutput(self._settings.color_order, self.reports)
        lights = SerialLights(spec.path, self._settings.color_order, self.reports)
        self._serial_ports().add(lights, spec.baud or self._settings.baud)
        return lights

    def _serial_ports(self) -> SerialPorts:
        if self._ports is None:
            self._ports = SerialPorts(self.reports, self._on_button)
        return self._ports


class Rig:
    """Opens the devices that the settings name, and keeps reopening any that is missing.

    `on_throw(value)` and `on_button(down)` are called on the drivers' threads, and must only enqueue.
    """

    def __init__(
        self,
        settings: Settings,
        health: Health,
        *,
        on_throw: Callable[[int], None],
        on_button: Callable[[bool], None],
    ) -> None:
        specs.check_specs(settings)
        self._current_limit = settings.current_limit_ma
        self._health = health
        self._on_throw, self._on_button = on_throw, on_button
        self._dimmer = Dimmer(settings.gamma, settings.current_limit_ma)
        self._brightness = settings.brightness
        self._lock = threading.Lock()
        self._changing = threading.Lock()  # Held while drivers open and close, which frames never wait for.
        self._frame = b""
        self._starved = False
        self._closed = False
        self._drivers = _Drivers(settings, health, on_throw, on_button)
        self._outputs = self._drivers.outputs
        self._kit: Die | None = None
        if isinstance(spec := specs.parse_die(settings.die), specs.DieKit):
            self._kit = KitDie(spec, settings, health, on_throw)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def die_ready(self) -> bool:
        """Whether an electronic die is set up and present."""
        die = self._kit or self._drivers.die
        return die is not None and die.ready

    @property
    def orders_colors(self) -> bool:
        """Whether the colour order in the settings has any effect on these lights."""
        return any(output.orders_colors for output in self._outputs)

    def show(self, frame: bytes) -> None:
        """Takes RGB triples in strip order, as colours on a screen. Never blocks or raises."""
        with self._lock:
            self._frame = bytes(frame[: len(frame) - len(frame) % 3])
            self._send()

    def set_brightness(self, percent: int) -> None:
        with self._lock:
            self._brightness = min(100, max(1, percent))
            self._send()

    def change_lights(self, settings: Settings) -> None:
        """Turns the present lights off, and carries on with the same picture on those of these settings."""
        with self._changing:
            if self._closed:
                return
            self._let_go()
            self._drivers.reports.withdraw()
            self._drivers = _Drivers(settings, self._health, self._on_throw, self._on_button)
            with self._lock:
                self._outputs = self._drivers.outputs
                self._send()

    def close(self) -> None:
        """Turns the lights off and lets go of every device, within half a second."""
        with self._changing:
            if self._closed:
                return
            self._closed = True
            self._let_go()
            if self._kit:
                self._kit.close()

    def _let_go(self) -> None:
        with self._lock:
            for output in self._outputs if self._frame else ():
                output.show(bytes(len(self._frame)))
            self._outputs = []
            self._report_starving(False)
        self._drivers.close()

    def _send(self) -> None:
        if not self._outputs or not self._frame:
            return
        levels = self._dimmer.levels(self._frame, self._brightness)
        for output in self._outputs:
            output.show(levels)
        dark = bytes(len(levels))
        self._report_starving(levels == dark and self._frame != dark)

    def _report_starving(self, starved: bool) -> None:
        if starved:
            leds = len(self._frame) // 3
            self._health.fault(_LIMIT_PART, Phrase("device.limit", limit=self._current_limit, leds=leds))
        elif self._starved:
            self._health.clear(_LIMIT_PART)
        self._starved = starved
