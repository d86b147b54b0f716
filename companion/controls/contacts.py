"""The pins of the buttons, and of the lamp in the roll button."""

from collections.abc import Callable
from pathlib import Path

from companion.base.settings import DEFAULT_BUTTON, DEFAULT_MENU_BUTTON, NO_PIN, Settings
from companion.base.text import Phrase
from companion.devices.pins import pin_factory, pins_offered
from companion.errors import CompanionError


def button_pins(settings: Settings) -> dict[str, int]:
    """The pin of each button to open. A default gives way to the other button, if that asks for its pin."""
    asked = {"button": settings.button, "menu_button": settings.menu_button}
    defaults = {"button": DEFAULT_BUTTON, "menu_button": DEFAULT_MENU_BUTTON}
    pins = {name: pin for name, pin in asked.items() if pin is not None}
    if pins_offered():
        pins |= {name: pin for name, pin in defaults.items() if name not in pins and pin not in pins.values()}
    return {name: pin for name, pin in pins.items() if pin != NO_PIN}


class Contact:
    """A switch between a pin and ground.

    `on_edge(down, ticks)` gets the pin library's time of the edge. It runs on the one thread that serves
    every pin, so it must only enqueue.

    It listens to the pin itself. gpiozero's `Button` drops the press after a lost release, and keeps a
    thread that wakes ten times a second.
    """

    def __init__(self, pin: int, work_dir: Path, on_edge: Callable[[bool, float], None]) -> None:
        from gpiozero import InputDevice

        self._on_edge = on_edge
        factory = pin_factory(work_dir)
        device = None
        try:
            self._device = device = InputDevice(pin, pull_up=True, pin_factory=factory)
            device.pin.bounce = None
            device.pin.edges = "both"
            device.pin.when_changed = self._changed
        except Exception as error:  # Each pin library has error classes of its own.
            if device:
                device.close()
            raise CompanionError(Phrase("error.gpio.pin", cause=str(error))) from error

    def _changed(self, ticks: float, high: int) -> None:
        self._on_edge(not high, ticks)

    def is_down(self) -> bool:
        return not self._device.closed and bool(self._device.is_active)

    def close(self) -> None:
        self._device.close()


class Lamp:
    """A small light between a pin and ground. The pin is high while it is lit."""

    def __init__(self, pin: int, work_dir: Path) -> None:
        from gpiozero import OutputDevice

        factory = pin_factory(work_dir)
        try:
            self._device = OutputDevice(pin, pin_factory=factory)
        except Exception as error:  # Each pin library has error classes of its own.
            raise CompanionError(Phrase("error.gpio.pin", cause=str(error))) from error
        self._lit = False

    def show(self, lit: bool) -> None:
        if lit != self._lit:
            self._device.value = self._lit = lit

    def close(self) -> None:
        self.show(False)
        self._device.close()
