"""A die kit on gpiozero's mock pins. The tests hold the clock, so a settle time passes only when they say."""

import itertools

import pytest
from gpiozero import Button
from gpiozero.pins.mock import MockPin

from companion.base.health import Health
from companion.base.settings import Settings
from companion.devices import die_kit
from companion.devices.specs import DieKit
from tests.devices.far_ends import Bench, until

PINS = (5, 6, 13, 19)
DARK = (0, 0, 0, 0)


def pips(face):
    return (face % 2, face >= 2, face >= 4, face == 6)


class Kit:
    def __init__(self, factory, lit_high=False):
        self.now, self.throws, self.health = 0.0, [], Health()
        self._factory, self._lit_high = factory, lit_high
        spec, settings = DieKit(PINS, lit_high), Settings(die_settle_ms=800)
        self.die = die_kit.KitDie(spec, settings, self.health, self.throws.append, clock=lambda: self.now)

    def light(self, pattern):
        for number, lit in zip(PINS, pattern, strict=True):
            pin = self._factory.pin(number)
            (pin.drive_high if bool(lit) == self._lit_high else pin.drive_low)()

    def wait(self, seconds):
        worker = self.die._worker
        for passing in (0, seconds):
            self.now += passing
            steps = worker.steps
            until(lambda steps=steps: worker.wake() or worker.steps > steps + 2)

    def show(self, *faces, each=0.05):
        for face in faces:
            self.light(pips(face) if face else DARK)
            self.wait(each)


@pytest.fixture
def kit(mock_pins, request):
    kit = Kit(mock_pins, getattr(request, "param", False))
    yield kit
    kit.die.close()


@pytest.mark.parametrize("kit", [False, True], indirect=True, ids=["lit low", "lit high"])
def test_each_face_is_read(kit):
    kit.show(1, 2, 3, 4, 5, 6, each=1)
    assert kit.throws == [1, 2, 3, 4, 5, 6]


def test_a_die_that_slows_down_is_read_only_where_it_stops(kit):
    for face, pause in zip((1, 2, 3, 4, 5), (0.05, 0.2, 0.4, 0.6, 0.79), strict=True):
        kit.show(face, each=pause)
    assert kit.throws == []
    kit.wait(0.02)
    kit.wait(60)
    assert kit.throws == [5]


def test_the_same_face_twice_is_two_throws(kit):
    kit.show(3, each=1)
    kit.show(4, 5, 3)
    kit.wait(1)
    kit.show(0, 3)  # A kit that is dark while it spins.
    kit.wait(1)
    for face in [4, 5, 6, 1, 2, 3] * 50:  # One that counts faster than it is polled.
        kit.light(pips(face))
    kit.wait(1)
    assert kit.throws == [3, 3, 3, 3]


def test_a_throw_never_gives_up_or_claims_a_pins_edges(kit, monkeypatch):
    """In lgpio that would silence the buttons."""
    claims = []
    for name in ("_enable_event_detect", "_disable_event_detect"):
        monkeypatch.setattr(MockPin, name, lambda pin: claims.append(pin))
    kit.show(*[1, 2, 3, 4, 5, 6] * 3)
    assert all(device.pin.bounce for device in kit.die._inputs)
    kit.wait(1)
    assert (kit.throws, claims) == ([6], [])
    assert not any(device.pin.bounce for device in kit.die._inputs)


def test_edges_that_come_after_their_throw_was_read_are_no_second_throw(kit, mock_pins):
    kit.show(3, each=1)
    for _ in range(20):
        mock_pins.pin(5).when_changed(0.5, 0)
    kit.wait(1)
    assert kit.throws == [3]


def test_a_spike_on_every_wire_is_not_a_throw():
    spin = die_kit.Spin(resting=(1, 1, 0, 0), now=0)
    spin.see((0, 0, 1, 1), edges=4, now=0)
    spin.see((1, 1, 0, 0), edges=8, now=0.005)
    assert spin.throw() is None


def test_a_pattern_that_is_no_face_is_reported_and_never_a_throw(kit):
    for pattern in set(itertools.product((0, 1), repeat=4)) - {pips(face) for face in range(1, 7)}:
        kit.light(pattern)
        kit.wait(1)
        assert ("order of its four wires" if any(pattern) else "no face") in str(kit.health.faults()["die"])
        assert not kit.die.ready
    kit.show(2, each=1)
    assert (kit.throws, kit.die.ready, kit.health.faults()) == ([2], True, {})


def test_pins_that_are_taken_are_tried_again_and_an_edge_wakes_the_reader(mock_pins, tmp_path, monkeypatch):
    monkeypatch.setattr(die_kit, "_REOPEN_SECONDS", 0.01)
    other = Button(13)
    with Bench(tmp_path, die="gpio:5,6,13,19", die_settle_ms=50) as bench:
        assert "already in use" in bench.faults()
        other.close()
        until(lambda: "no face" in bench.faults())
        mock_pins.pin(6).drive_low()
        assert until(lambda: bench.throws) == [2]
        assert bench.rig.die_ready
    Button(13).close()
