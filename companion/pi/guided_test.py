"""Walks the builder through the lights, the buttons and the die, on the drivers that the game uses."""

import queue
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.controls.contacts import Lamp, button_pins
from companion.devices import specs
from companion.devices.pins import pin_factory
from companion.devices.rig import Rig
from companion.errors import CompanionError
from companion.health import Health
from companion.pi.findings import Finding, fault, note, ok
from companion.settings import NO_PIN, Settings

PATIENCE_SECONDS = 30
START_SECONDS = 3  # An Arduino restarts when its port is opened.
POLL_SECONDS = 0.01
KIT_THROWS = 3
ROLL, MENU, LAMP = "Roll button", "Menu button", "Button lamp"
_SETTING_OF = {ROLL: "button", MENU: "menu_button"}

_LIGHT_FAULTS = {
    "dark": (
        "The strip stays dark.",
        "check the LED supply, the fuse and the common ground, and that the data wire\n"
        "goes to DIN, the end that the arrows point away from",
    ),
    "white": (
        "The strip shows white, so it misreads the signal.",
        "unplug the LED supply now; then check the core clock and the level shifter",
    ),
    "mixed": (
        "The strip flickers or shows mixed colours.",
        "check the common ground and the level shifter, keep the data wire short,\n"
        "and make sure that the strip is an RGB WS2812B, not RGBW",
    ),
}


@dataclass(frozen=True)
class Builder:
    """The person at the terminal, and the time that they take."""

    say: Callable[[str], None] = print
    read: Callable[[str], str] = input
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep

    def choose(self, question: str, *answers: str) -> str:
        while True:
            try:
                typed = self.read(f"{question} [{'/'.join(answers)}] ").strip().lower()
            except EOFError:
                raise CompanionError("The guided test needs someone at the keyboard to answer it.") from None
            if typed and (chosen := next((word for word in answers if word.startswith(typed)), None)):
                return chosen

    def wait(self, happened: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
        deadline = self.clock() + seconds
        while not happened():
            if self.clock() >= deadline:
                return False
            self.sleep(POLL_SECONDS)
        return True


def true_order(sent_as: str, red_looks: str, green_looks: str) -> str:
    """The strip's colour order, from how two colours sent in the order `sent_as` look on it.

    >>> true_order("GRB", red_looks="G", green_looks="R")
    'RGB'
    """
    (blue_looks,) = set("RGB") - {red_looks, green_looks}
    return sent_as.translate(str.maketrans("RGB", red_looks + green_looks + blue_looks))


class GuidedTest:
    def __init__(self, settings: Settings, led_count: int, builder: Builder) -> None:
        self._settings = settings
        self._led_count = led_count
        self._builder = builder
        self._health = Health()
        self._throws: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._serial_press = threading.Event()
        self._die = specs.parse_die(settings.die)

    def run(self) -> Iterator[Finding]:
        with ExitStack() as stack:
            # Not the table's folder: under sudo, lgpio would leave a pipe there that the table cannot open.
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="companion-")))
            rig = stack.enter_context(
                Rig(
                    replace(self._settings, data=scratch),
                    self._health,
                    on_throw=self._throws.put,
                    on_button=self._hear_button,
                )
            )
            yield self._lights(rig)
            rig.show(bytes(3 * self._led_count))
            yield from self._buttons(stack, scratch)
            if self._settings.button_light != NO_PIN:
                yield self._lamp(self._settings.button_light, scratch)
            yield self._throw()

    def _hear_button(self, down: bool) -> None:
        if down:
            self._serial_press.set()

    def _light_faults(self) -> str:
        faults = self._health.faults()
        return " ".join(str(message) for part, message in faults.items() if part.startswith("leds"))

    def _lights(self, rig: Rig) -> Finding:
        if not self._settings.leds:
            return note("Lights", "The settings name none, so none were tested.")
        looks: list[str] = []
        for color in (b"\xff\0\0", b"\0\xff\0"):
            rig.show(color * self._led_count)
            if self._builder.wait(self._light_faults, 0 if looks else START_SECONDS):
                return fault("Lights", self._light_faults(), "mend that, then test again")
            question = "And now?" if looks else "What colour are the LEDs?"
            answer = self._builder.choose(question, "red", "green", "blue", *_LIGHT_FAULTS)
            if answer in _LIGHT_FAULTS:
                return fault("Lights", *_LIGHT_FAULTS[answer])
            looks.append(answer[0].upper())
        if looks[0] == looks[1]:
            return fault("Lights", "The colour did not change.", "check the data wire and the common ground")
        if looks != ["R", "G"]:
            order = true_order(self._settings.color_order, *looks)
            fix = f'in the settings, write: color_order = "{order}"'
            if specs.Spi() not in map(specs.parse_leds, self._settings.leds):
                fix += "\n(WLED and other receivers than our firmware have a setting of their own)"
            return fault("Lights", "The colours are swapped.", fix)
        rig.show(b"\0\0\xff" * self._led_count)
        if self._builder.choose("Is every LED blue, up to the last?", "yes", "no") == "no":
            fix = "unplug the LED supply; check the arrows and the clips just before the first wrong LED"
            return fault("Lights", "The signal does not reach every LED.", fix)
        return ok("Lights", "They all show red, green and blue.")

    def _pins(self) -> dict[str, int]:
        shared, own = button_pins(self._settings), enumerate(self._settings.player_buttons, 1)
        pins = {name: shared[key] for name, key in _SETTING_OF.items() if key in shared}
        return pins | {f"Button of player {number}": pin for number, pin in own}

    def _buttons(self, stack: ExitStack, scratch: Path) -> Iterator[Finding]:
        inputs: dict[str, Any] = {}
        for name, pin in self._pins().items():
            try:
                from gpiozero import InputDevice

                device = InputDevice(pin, pull_up=True, pin_factory=pin_factory(scratch))
                inputs[name] = stack.enter_context(device)
            except Exception as error:  # Each pin library has errors of its own.
                yield fault(
                    name, f"Pin {pin} cannot be read: {error}", "mend that, or stop the program that holds it"
                )
        for name in [name for name, device in inputs.items() if device.is_active]:
            del inputs[name]
            fix = "use the switch's NO and COM terminals, not NC, and check for a short to ground"
            yield fault(name, "It reads as pressed while nobody touches it.", fix)
        devices = [*map(specs.parse_leds, self._settings.leds), self._die]
        on_serial = any(isinstance(device, specs.Serial) for device in devices) and ROLL not in self._pins()
        if not self._pins() and not on_serial:
            yield note("Buttons", "This table has none, so the phones roll.")
        for name in dict.fromkeys((ROLL, *inputs)):
            if name in inputs or (name == ROLL and on_serial):
                yield self._press(name, inputs)

    def _press(self, name: str, inputs: dict[str, Any]) -> Finding:
        pressed: list[str] = []

        def any_pressed() -> bool:
            pressed[:] = [other for other, device in inputs.items() if device.is_active]
            if name == ROLL and self._serial_press.is_set():
                pressed.append(ROLL)
            return bool(pressed)

        self._serial_press.clear()
        self._builder.say(f"Press the {name.lower()}.")
        if not self._builder.wait(any_pressed):
            place = f"GPIO{self._pins()[name]}" if name in inputs else "the Arduino's D2"
            key = _SETTING_OF.get(name)
            drop = f'set {key} = "none"' if key else "take its pin out of player_buttons"
            spare = f"; if there is no such button, {drop}" if name in inputs else ""
            return fault(name, "No press arrived.", f"wire it between {place} and ground{spare}")
        self._builder.wait(lambda: not any(device.is_active for device in inputs.values()))
        self._builder.wait(lambda: False, 0.2)  # A bounce must not count for the next button.
        if name not in pressed:
            return fault(
                name, f"That press arrived as the {pressed[0].lower()}.", "swap the two signal wires"
            )
        return ok(name, "The press arrived.")

    def _lamp(self, pin: int, scratch: Path) -> Finding:
        try:
            lamp = Lamp(pin, scratch)
        except CompanionError as error:
            return fault(LAMP, str(error), f"mend that, or stop the program that holds pin {pin}")
        with closing(lamp):
            lamp.show(True)
            if self._builder.choose("Is the lamp in the roll button lit?", "yes", "no") == "no":
                fix = (
                    f"wire GPIO{pin} through the resistor to its +, and its - to ground, or swap those two;\n"
                    "a 12 V lamp stays dark, so fit a red or yellow LED in its place"
                )
                return fault(LAMP, "It stays dark.", fix)
            lamp.show(False)
            if self._builder.choose("Has it gone out?", "yes", "no") == "no":
                return fault(LAMP, "It stays lit.", f"its wire is on a power pin: move it to GPIO{pin}")
        return ok(LAMP, "It lights and goes out.")

    def _throw(self) -> Finding:
        if self._die is None:
            return note("Die", "The built-in die needs no test.")
        is_kit = isinstance(self._die, specs.DieKit)
        trouble = self._health.faults().get("die")
        if trouble and not is_kit:  # A kit is dark until its first throw.
            return fault("Die", str(trouble), "mend that, then test again")
        values = []
        for _ in range(KIT_THROWS if is_kit else 1):
            while not self._throws.empty():
                self._throws.get()
            self._builder.say("Throw the die.")
            if not self._builder.wait(lambda: not self._throws.empty()):
                wiring = "check its four optocouplers" if is_kit else "wire its button between D3 and ground"
                return fault(
                    "Die", f"No throw arrived. {self._health.faults().get('die', '')}".strip(), wiring
                )
            values.append(self._throws.get())
            if is_kit and self._builder.choose(f"Does it show {values[-1]}?", "yes", "no") == "no":
                fix = (
                    "check the wires' order: centre, diagonal, diagonal, middle pair;\n"
                    "if the kit slows down before it stops, raise die_settle_ms"
                )
                return fault("Die", "The table read another face.", fix)
        return ok("Die", f"It threw {', '.join(map(str, values))}.")
