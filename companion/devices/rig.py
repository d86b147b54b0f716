"""All the LED outputs and the electronic die, behind one object.

rig = Rig(settings, health, on_throw=print, on_button=print)
rig.show(b"\\xff\\x00\\x00")    # The first LED of every strip turns red.
rig.close()
"""

import threading
import time
from collections.abc import Callable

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
from companion.devices.serial_port import PortUser
from companion.devices.serial_ports import SerialPorts
from companion.devices.spi import SpiOutput

_LIGHTS_OFF_SECONDS = 0.3
_LIMIT_PART = "leds:limit"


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


class Rig:
    """Opens the devices that the settings name, and keeps reopening any that is missing.

    The settings must have passed `check_specs`. `on_throw(face)` and `on_button(down)` are called on the
    drivers' threads, and must only enqueue.
    """

    def __init__(
        self,
        settings: Settings,
        health: Health,
        *,
        on_throw: Callable[[int], None],
        on_button: Callable[[bool], None],
    ) -> None:
        self._health, self._on_throw, self._on_button = health, on_throw, on_button
        self._current_limit = settings.current_limit_ma
        self._dimmer = Dimmer(settings.gamma, settings.current_limit_ma)
        self._brightness = settings.brightness
        self._lock = threading.Lock()
        self._changing = threading.Lock()  # Held while drivers open and close, which frames never wait for.
        self._frame = b""
        self._starved = False
        self._closed = False
        self._die: KitDie | SerialDie | None = None
        self._open_drivers(settings)
        if isinstance(spec := specs.parse_die(settings.die), specs.DieKit):
            self._die = KitDie(spec, settings, health, on_throw)

    @property
    def die_ready(self) -> bool:
        """Whether an electronic die is set up and present."""
        return self._die is not None and self._die.ready

    @property
    def orders_colors(self) -> bool:
        """Whether the colour order in the settings has any effect on these lights."""
        return any(output.orders_colors for output in self._outputs)

    def show(self, frame: bytes) -> None:
        """Takes RGB triples in strip order, as colours on a screen. Never blocks or raises."""
        with self._lock:
            self._frame = frame
            self._send()

    def set_brightness(self, percent: int) -> None:
        with self._lock:
            self._brightness = percent
            self._send()

    def change_lights(self, settings: Settings) -> None:
        """Turns the present lights off, and carries on with the same picture on those of these settings."""
        with self._changing:
            if not self._closed:
                self._close_drivers()
                self._reports.withdraw()
                self._open_drivers(settings)

    def close(self) -> None:
        """Turns the lights off and lets go of every device, within half a second."""
        with self._changing:
            if not self._closed:
                self._closed = True
                self._close_drivers()
                if isinstance(self._die, KitDie):
                    self._die.close()

    def _open_drivers(self, settings: Settings) -> None:
        """A serial die opens and closes with the lights, since it may share their port."""
        reports = self._reports = _Reports(self._health)
        outputs: list[Output] = []
        bauds: dict[PortUser, int] = {}
        for spec in map(specs.parse_leds, settings.leds):
            if isinstance(spec, specs.Ddp):
                outputs.append(DdpOutput(spec, reports))
            elif isinstance(spec, specs.Spi):
                outputs.append(SpiOutput(settings.color_order, reports))
            elif isinstance(spec, specs.Serial):
                lights = SerialLights(spec.path, settings.color_order, reports)
                outputs.append(lights)
                bauds[lights] = spec.baud or settings.baud
        if isinstance(die := specs.parse_die(settings.die), specs.Serial):
            self._die = SerialDie(die.path, reports, self._on_throw)
            bauds[self._die] = die.baud or settings.baud
        self._ports = SerialPorts(bauds, reports, self._on_button)
        with self._lock:
            self._outputs = outputs
            self._send()

    def _close_drivers(self) -> None:
        with self._lock:
            outputs, self._outputs = self._outputs, []
            for output in outputs:
                output.show(bytes(len(self._frame)))
            self._report_starving(False)
        deadline = time.monotonic() + _LIGHTS_OFF_SECONDS
        for output in outputs:
            output.drain(max(0.0, deadline - time.monotonic()))
        for output in outputs:
            output.close()
        self._ports.close()

    def _send(self) -> None:
        if not self._outputs or not self._frame:
            return
        levels = self._dimmer.levels(self._frame, self._brightness)
        for output in self._outputs:
            output.show(levels)
        dark = bytes(len(levels))
        self._report_starving(levels == dark and self._frame != dark)

    def _report_starving(self, starved: bool) -> None:
        """The LEDs are starved when the current limit is so low that not one of them can light."""
        if starved:
            leds = len(self._frame) // 3
            self._health.fault(_LIMIT_PART, Phrase("device.limit", limit=self._current_limit, leds=leds))
        elif self._starved:
            self._health.clear(_LIMIT_PART)
        self._starved = starved
