"""Walks the builder through the lights, the buttons and the die, on the drivers that the game uses."""

import queue
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from companion.base.health import Health
from companion.base.settings import NO_PIN, Settings
from companion.base.text import Phrase
from companion.controls.contacts import Contact, Lamp
from companion.controls.trial import LAMP, PATIENCE_SECONDS
from companion.devices.rig import Rig
from companion.errors import CompanionError
from companion.pi import verdicts
from companion.pi.findings import Finding, note

START_SECONDS = 3  # An Arduino restarts when its port is opened.
POLL_SECONDS = 0.01
_COLOR_QUESTIONS = ("What colour are the LEDs?", "And now?", "Is every LED blue, up to the last?")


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


class GuidedTest:
    def __init__(self, settings: Settings, led_count: int, builder: Builder) -> None:
        self._settings = settings
        self._led_count = led_count
        self._builder = builder
        self._health = Health()
        self._throws: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._serial_press = threading.Event()

    def run(self) -> Iterator[Finding]:
        with ExitStack() as stack:
            # Not the table's folder: under sudo, lgpio would leave a pipe there that the table cannot open.
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="companion-")))
            settings = replace(self._settings, data=scratch)
            rig = Rig(settings, self._health, on_throw=self._throws.put, on_button=self._hear_button)
            stack.callback(rig.close)
            yield self._lights(rig)
            rig.show(bytes(3 * self._led_count))
            yield from self._buttons(stack, scratch)
            if self._settings.button_light != NO_PIN:
                yield self._lamp(self._settings.button_light, scratch)
            yield self._throw()

    def _hear_button(self, down: bool) -> None:
        if down:
            self._serial_press.set()

    def _lights(self, rig: Rig) -> Finding:
        if not self._settings.leds:
            return note("Lights", "The settings name none, so none were tested.")
        seen: list[str] = []
        verdict = None
        steps = zip(verdicts.COLORS.values(), _COLOR_QUESTIONS, verdicts.ANSWERS, strict=True)
        while verdict is None:
            color, question, answers = next(steps)
            rig.show(bytes(color) * self._led_count)
            self._builder.wait(lambda: verdicts.light_trouble(self._health), 0 if seen else START_SECONDS)
            if trouble := verdicts.light_trouble(self._health):
                return trouble
            seen.append(self._builder.choose(question, *answers))
            verdict = verdicts.judge_colors(seen, self._settings.color_order, order_is_ours=rig.orders_colors)
        return verdict

    def _buttons(self, stack: ExitStack, scratch: Path) -> Iterator[Finding]:
        buttons = verdicts.buttons_of(self._settings)
        if not buttons:
            yield note("Buttons", "This table has none, so the phones roll.")
        contacts: dict[str, Contact] = {}
        for button, pin in buttons.items():
            try:
                if pin is not None:
                    contacts[button] = stack.enter_context(closing(Contact(pin, scratch, lambda *_: None)))
            except CompanionError as error:
                yield verdicts.unreadable(button, Phrase("trial.pin", pin=str(pin), cause=error.phrase))
        for button in [button for button, contact in contacts.items() if contact.is_down()]:
            del contacts[button]
            yield verdicts.stuck_button(button)
        for button, pin in buttons.items():
            if button in contacts or pin is None:
                yield verdicts.judge_press(button, pin, self._await_press(button, contacts))

    def _await_press(self, wanted: str, contacts: dict[str, Contact]) -> str | None:
        """The button that was pressed, if any was."""
        pressed: list[str] = []

        def any_pressed() -> bool:
            pressed[:] = [button for button, contact in contacts.items() if contact.is_down()]
            if wanted == verdicts.ROLL and self._serial_press.is_set():
                pressed.append(wanted)
            return bool(pressed)

        self._serial_press.clear()
        self._builder.say(f"Press {verdicts.button_name(wanted)}.")
        if not self._builder.wait(any_pressed):
            return None
        self._builder.wait(lambda: not any(contact.is_down() for contact in contacts.values()))
        self._builder.wait(lambda: False, 0.2)  # A bounce must not count for the next button.
        return wanted if wanted in pressed else pressed[0]

    def _lamp(self, pin: int, scratch: Path) -> Finding:
        try:
            lamp = Lamp(pin, scratch)
        except CompanionError as error:
            return verdicts.unreadable(LAMP, Phrase("trial.pin", pin=str(pin), cause=error.phrase))
        with closing(lamp):
            lamp.show(True)
            lights = self._builder.choose("Is the lamp in the roll button lit?", "yes", "no") == "yes"
            lamp.show(False)
            goes_out = lights and self._builder.choose("Has it gone out?", "yes", "no") == "yes"
        return verdicts.judge_lamp(pin, lights=lights, goes_out=goes_out)

    def _throw(self) -> Finding:
        settings, faces = self._settings, []
        if not (throws := verdicts.throws_to_try(settings)):
            return note("Die", "The built-in die needs no test.")
        if trouble := verdicts.die_trouble(settings, self._health):
            return trouble
        for _ in range(throws):
            while not self._throws.empty():
                self._throws.get()
            self._builder.say("Throw the die.")
            if not self._builder.wait(lambda: not self._throws.empty()):
                return verdicts.silent_die(settings, self._health)
            faces.append(self._throws.get())
            if throws > 1 and self._builder.choose(f"Does it show {faces[-1]}?", "yes", "no") == "no":
                return verdicts.judge_throws(faces, read_right=False)
        return verdicts.judge_throws(faces, read_right=True)
