"""Takes presses and throws from any thread, and acts on them in order on one of its own."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from companion.base.health import Health, log
from companion.base.settings import NO_PIN, Settings
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.controls.admissions import Admissions
from companion.controls.button import Button, Offer, ScreenButton, WiredButton
from companion.controls.contacts import Contact, Lamp, button_pins
from companion.controls.menu import Menu
from companion.controls.presses import Presses
from companion.controls.trial import LAMP, Trial
from companion.devices.pins import edge_time
from companion.errors import CompanionError
from companion.table.access.phones import Phones
from companion.table.playback import Playback
from companion.table.preferences import Preferences
from companion.table.table import Table

_MOST_WAITING = 4096  # A loose wire can chatter without end.
_BLINK_SECONDS = 0.5


class Controls:
    """Joins the buttons to what they do: `Presses` for the roll button, and `Menu` for the menu button.

    A `Trial` takes every press while it is on, and `Admissions` takes the roll button's to make a first host.
    `power_off` is None where the machine cannot be shut down.
    """

    def __init__(
        self,
        table: Table,
        playback: Playback,
        preferences: Preferences,
        phones: Phones,
        health: Health,
        *,
        die_ready: Callable[[], bool],
        power_off: Callable[[], None] | None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._playback, self._phones, self._health, self._clock = playback, phones, health, clock
        shut_down = partial(self._shut_down, power_off) if power_off else None
        self._admissions = Admissions(table, phones, clock)
        self._menu = Menu(table, self._admissions.menu_items, shut_down)
        self._presses = Presses(table, playback, preferences, self._menu, die_ready)
        self._roll_pressed = partial(self._admissions.roll_pressed, self._presses.roll_pressed)
        self._inputs: deque[Callable[[], object]] = deque(maxlen=_MOST_WAITING)
        self.trial: Trial | None = None
        self._serial_button = Button(partial(self._pressed, "button", self._roll_pressed))
        self._screen_button = ScreenButton(self._roll_pressed)
        self._buttons = [self._serial_button, self._screen_button]
        self._contacts: dict[str, Contact] = {}
        self._lamp: Lamp | None = None
        self._worker = Worker("buttons", self.step, health, vital=True)
        table.subscribe(lambda _: self._worker.wake())
        table.subscribe_to_people(self._worker.wake)
        preferences.subscribe(self._worker.wake)
        phones.subscribe(self._phones_changed)

    def start(self) -> None:
        self._worker.start()

    def stop(self) -> None:
        self._worker.stop()
        for contact in self._contacts.values():
            contact.close()
        if self._lamp:
            self._lamp.close()
            self._lamp = None

    def roll_button(self, down: bool) -> None:
        """The roll button of an Arduino or a program. It has no bounce left, and is timed as it arrives."""
        self._enqueue(partial(self._serial_button.edge, down, self._clock()))

    def screen_button(self, down: bool, seconds: float) -> None:
        """The roll button of a page, which says for how many `seconds` it has been down."""
        self._enqueue(partial(self._screen_button.report, down, seconds, self._clock()))

    def throw(self, face: int) -> None:
        """A throw of the electronic die."""
        self._enqueue(partial(self._thrown, face))

    def catch_up(self, timeout: float) -> None:
        """Waits until every press and throw so far has been acted on."""
        done = threading.Event()
        self._enqueue(done.set)
        done.wait(timeout)

    def try_out(self, part: str | None) -> None:
        """Begins the trial of a button or of the lamp. None ends it."""
        was_down = part in self._contacts and self._contacts[part].is_down()
        self.trial = None if part is None else Trial(part, self._clock, was_down=was_down)
        self._worker.wake()

    def open_pins(self, settings: Settings) -> None:
        """The buttons are live when this returns. One that cannot be opened is a fault, and play goes on."""
        for name, pin in button_pins(settings).items():
            self._open(name, pin, settings, self._roll_pressed if name == "button" else self._menu.pressed)
        for player, pin in enumerate(settings.player_buttons):
            on_press = partial(self._presses.player_pressed, player)
            self._open(f"player_button:{player + 1}", pin, settings, on_press)
        if settings.button_light != NO_PIN:
            with self._reporting("button_light", settings.button_light):
                self._lamp = Lamp(settings.button_light, settings.data)
                # The lamp depends on the electronic die, whose coming and going is told to `health`.
                self._health.subscribe(self._worker.wake)
        self._worker.wake()

    @contextmanager
    def _reporting(self, part: str, pin: int) -> Iterator[None]:
        name = part.partition(":")[0]
        try:
            yield
        except CompanionError as error:
            self._health.fault(part, Phrase(f"health.{name}.fault", pin=pin, cause=error.phrase))
        else:
            self._health.ok(part, Phrase(f"health.{name}.ok", pin=pin))

    def _open(self, name: str, pin: int, settings: Settings, on_press: Callable[[float], Offer]) -> None:
        button = WiredButton(partial(self._pressed, name, on_press), lambda: self._contacts[name].is_down())
        with self._reporting(name, pin):
            self._contacts[name] = Contact(pin, settings.data, partial(self._edge, button))
            self._buttons = [*self._buttons, button]

    def _thrown(self, face: int) -> None:
        if (trial := self.trial) and trial.is_on:
            trial.face = face
        else:
            self._presses.thrown(face)

    def _pressed(self, name: str, on_press: Callable[[float], Offer], at: float) -> Offer:
        if (trial := self.trial) and trial.is_on:
            trial.heard = trial.heard or name
            return Offer()
        return on_press(at)

    def _phones_changed(self) -> None:
        self._playback.show_asking(next((asker.face for asker in self._phones.asking), None))
        self._worker.wake()

    def _edge(self, button: Button, down: bool, ticks: float) -> None:
        self._enqueue(partial(button.edge, down, edge_time(ticks, self._clock())))

    def _enqueue(self, action: Callable[[], object]) -> None:
        self._inputs.append(action)
        self._worker.wake()

    def step(self) -> float | None:
        """Acts on all that is due, and gives the seconds until something else is."""
        due = math.inf
        try:
            while self._inputs:
                self._inputs.popleft()()
            now = self._clock()
            for button in self._buttons:
                if self._inputs:  # A roll took a while to store, and edges came meanwhile.
                    return 0.0
                due = min(due, button.poll(now))
        except CompanionError as error:  # Mostly a phone was quicker, and the lights show what it did.
            log.info("A press had no effect: %s", error)
            return 0.0
        due = min(due, self._show_guide(), self._light_lamp())
        return None if due == math.inf else max(0.0, due - self._clock())

    def _show_guide(self) -> float:
        """Gives the time at which the guide will change by itself."""
        hold = next((button.hold for button in self._buttons if button.hold), None)
        guide, until = self._presses.guide(self._clock())
        guide, ends = self._admissions.added_to(guide._replace(hold=hold))
        self._playback.show_guide(guide)
        return min(until, ends)

    def _light_lamp(self) -> float:
        """Gives the time of the lamp's next blink."""
        lamp, trial = self._lamp, self.trial
        if lamp and trial and trial.is_on and trial.part == LAMP:
            blinks = self._clock() // _BLINK_SECONDS
            lamp.show(blinks % 2 == 0)
            return (blinks + 1) * _BLINK_SECONDS
        if lamp:
            lamp.show(self._presses.awaits_press())
        return math.inf

    def _shut_down(self, power_off: Callable[[], None]) -> None:
        try:
            power_off()
        except CompanionError as error:
            self._health.fault("power", Phrase("health.power_off", cause=error.phrase))
