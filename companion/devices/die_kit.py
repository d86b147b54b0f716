"""A seven-LED die kit, read on four pins: centre, one diagonal, the other diagonal, middle pair."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.base.health import Health
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.devices.pins import edge_time, pin_factory
from companion.devices.specs import DieKit
from companion.errors import CompanionError

Pattern = tuple[int, ...]

FACES: dict[Pattern, int] = {
    (1, 0, 0, 0): 1,
    (0, 1, 0, 0): 2,
    (1, 1, 0, 0): 3,
    (0, 1, 1, 0): 4,
    (1, 1, 1, 0): 5,
    (0, 1, 1, 1): 6,
}
_POLL_SECONDS = 0.005
_REOPEN_SECONDS = 2.0
_EDGES_OF_A_SPIKE = 8  # There and back on all four wires.
_FILTER_SECONDS = 0.005


class Spin:
    """One burst of activity, from its first edge until the pattern has stood still. No I/O."""

    def __init__(self, resting: Pattern, now: float) -> None:
        self.pattern = self._resting = resting
        self.changed_at = now
        self.edges = 0
        self._looks_away = 0  # How often it was seen with another pattern than the one it began with.

    def see(self, pattern: Pattern, edges: int, now: float) -> None:
        if pattern != self.pattern or edges != self.edges:
            self.pattern, self.edges, self.changed_at = pattern, edges, now
        self._looks_away += pattern != self._resting

    def throw(self) -> int | None:
        """The same face again is a throw only if more happened than a spike on the wires."""
        moved = self._looks_away > 1 or self.edges > _EDGES_OF_A_SPIKE
        return FACES.get(self.pattern) if moved else None


class KitDie:
    """Sleeps until an edge wakes it, and then reads the pins until they stand still.

    The pins' edges are claimed once and kept: in lgpio, giving one pin's up can silence all the others,
    the buttons among them. A kit may count at kilohertz, so during a throw lgpio is asked to keep the
    quick edges to itself, which needs no new claim.
    """

    def __init__(
        self,
        spec: DieKit,
        settings: Settings,
        health: Health,
        on_throw: Callable[[int], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.ready = False
        self._spec = spec
        self._settings = settings
        self._health = health
        self._on_throw = on_throw
        self._clock = clock
        self._inputs: list[Any] = []
        self._resting: Pattern = ()
        self._spin: Spin | None = None
        self._edges = 0
        self._rested_at = 0.0
        self._filtering = False
        self._worker = Worker("die kit", self._step, health)
        self._step()  # So that the pins are live when this returns.
        self._worker.start()

    def close(self) -> None:
        self._worker.stop(timeout=0.05)
        self._release()

    def _step(self) -> float | None:
        try:
            if not self._inputs:
                self._open()
            return self._watch()
        except CompanionError as error:
            cause = error.phrase
        except Exception as error:  # Each pin library has errors of its own.
            cause = Phrase("error.gpio.pin", cause=str(error))
        self._release()
        self._health.fault("die", Phrase("device.die.absent", cause=cause))
        return _REOPEN_SECONDS

    def _open(self) -> None:
        from gpiozero import InputDevice

        factory = pin_factory(self._settings.data)
        for pin in self._spec.pins:
            self._inputs.append(InputDevice(pin, pull_up=not self._spec.lit_high, pin_factory=factory))
        for device in self._inputs:  # Edges are claimed only once all four pins are ours.
            device.pin.bounce = None
            device.pin.edges = "both"
            device.pin.when_changed = self._edge
        self._rest(self._read(), self._clock())

    def _release(self) -> None:
        inputs, self._inputs = self._inputs, []
        self.ready, self._spin, self._edges, self._filtering = False, None, 0, False
        for device in inputs:
            with suppress(Exception):
                device.pin.when_changed = None
            with suppress(Exception):
                device.close()

    def _watch(self) -> float | None:
        pattern, now = self._read(), self._clock()
        if self._spin is None:
            if pattern == self._resting and not self._edges:
                return None
            self._spin = Spin(self._resting, now)
        spin = self._spin
        spin.see(pattern, self._edges, now)
        self._filter(spin.edges > _EDGES_OF_A_SPIKE)
        if now - spin.changed_at >= self._settings.die_settle_ms / 1000:
            self._filter(False)
            self._rest(pattern, now)
            if value := spin.throw():
                self._on_throw(value)
        return _POLL_SECONDS

    def _read(self) -> Pattern:
        return tuple(int(device.value) for device in self._inputs)

    def _filter(self, filtering: bool) -> None:
        if filtering != self._filtering:
            self._filtering = filtering
            for device in self._inputs:
                device.pin.bounce = _FILTER_SECONDS if filtering else None

    def _edge(self, ticks: float, _high: int) -> None:
        if edge_time(ticks, self._clock()) < self._rested_at:
            return  # It comes late, from a throw that has been counted.
        self._edges += 1
        if self._spin is None:
            self._worker.wake()

    def _rest(self, pattern: Pattern, now: float) -> None:
        """A dark kit looks just like an unplugged one, so the button stands in until it shows a face."""
        self._resting, self._rested_at, self._spin, self._edges = pattern, now, None, 0
        self.ready = pattern in FACES
        if self.ready:
            self._health.ok("die", Phrase("device.die.kit"))
        else:
            self._health.fault("die", Phrase("device.die.miswired" if any(pattern) else "device.die.dark"))
