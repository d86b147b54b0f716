import subprocess
import sys
import threading
import time

import pytest
from gpiozero import Device, InputDevice

from companion.base.settings import NO_PIN, Settings
from companion.controls.contacts import button_pins
from companion.devices import pins
from tests.lights.bench import Bench
from tests.lights.situations import QUICK


def chatter(bench, *, ends_low):
    for edge in range(5):
        bench.pin.drive_low() if (edge % 2 == 0) == ends_low else bench.pin.drive_high()
        bench.wait(0.002)


def test_contact_bounce_gives_exactly_one_roll(wired):
    bench = wired("instant").start()
    chatter(bench, ends_low=True)
    bench.wait(0.3)
    chatter(bench, ends_low=False)
    bench.wait(1)
    assert bench.actions == [{"roll": 1}]


def test_a_press_counts_ten_milliseconds_after_it_settles(wired):
    bench = wired("instant").start()
    chatter(bench, ends_low=True)
    bench.wait(0.0075)
    assert bench.actions == []
    bench.wait(0.001)
    assert len(bench.actions) == 1


@pytest.mark.parametrize("seconds", [0, 0.001, 0.009])
def test_a_spike_is_no_press(wired, seconds):
    bench = wired("instant").start()
    bench.press(seconds)
    bench.wait(1)
    assert bench.actions == []


def test_a_gap_in_the_contact_does_not_end_a_hold(wired):
    bench = wired("instant").start("safe-point", 2, QUICK).play(6)
    bench.pin.drive_low()
    bench.wait(0.4)
    bench.pin.drive_high()
    bench.wait(0.003)
    bench.press(0.35)
    assert bench.actions == [{"roll": 6}, {"move": 1}]


def test_presses_that_came_while_the_thread_was_busy_are_judged_by_their_own_times(wired):
    bench = wired("instant").start()
    for seconds in (0.03, 0.002, 0.03):
        bench.pin.drive_low()
        bench.now += seconds
        bench.pin.drive_high()
        bench.now += 0.03
    bench.wait()
    assert len(bench.actions) == 2


def test_a_press_while_the_process_is_held_up_is_one_roll(wired):
    bench = wired("instant").start()
    pressed_at = bench.now
    bench.now += 2
    for after, high in ((0, 0), (0.001, 1), (0.002, 0), (0.15, 1), (0.151, 0), (0.152, 1)):
        bench.pin.when_changed(pressed_at + after, high)
        bench.wait(0.001)
    bench.wait(1)
    assert bench.actions == [{"roll": 1}]


@pytest.mark.parametrize("down_for", [0.02, 0.3, 0.69])
def test_a_lost_release_is_no_hold_and_the_next_press_works(wired, down_for):
    bench = wired("instant").start("safe-point", 2, QUICK).play(6)
    bench.pin.drive_low()
    bench.wait(down_for)
    bench.pin._state = True  # Up again, and no edge.
    bench.wait(3)
    assert (bench.actions, bench.cue["highlight"]) == ([{"roll": 6}], 1)
    bench.hold()
    assert bench.actions == [{"roll": 6}, {"move": 1}]


def test_a_release_with_no_press_does_nothing(wired):
    bench = wired("instant").start("safe-point", 2, QUICK).play(6)
    bench.pin._state = False
    bench.wait(1)
    bench.pin.drive_high()
    bench.wait(1)
    assert (bench.actions, bench.cue["highlight"]) == ([{"roll": 6}], 1)


def test_the_wall_clock_may_jump(tmp_path, mock_pins, monkeypatch):
    """On real threads and the default clock."""
    bench = Bench(tmp_path, "slow", real_time=True)
    bench.table.start("stay-at-home", bench.players(2))
    rolled = threading.Semaphore(0)
    bench.table.subscribe(lambda _: rolled.release())
    bench.controls.open_pins(Settings(data=tmp_path))
    bench.controls.start()
    try:
        for shift in (3 * 86400, -3600):
            bench.faces.append(6)
            mock_pins.pin(17).drive_low()
            monkeypatch.setattr(time, "time", lambda now=time.time, shift=shift: now() + shift)
            assert rolled.acquire(timeout=20)
            monkeypatch.setattr(time, "time", lambda now=time.time, shift=shift: now() + shift)
            assert 0 < bench.playback.seconds_left() <= 4.68
            mock_pins.pin(17).drive_high()
            assert bench.actions == [{"roll": 6}]
            bench.table.undo()
            rolled.acquire()
            time.sleep(0.02)  # Longer than the debounce.
    finally:
        bench.controls.stop()


@pytest.mark.parametrize(
    ("button", "menu_button", "expected"),
    [
        (None, None, {"button": 17, "menu_button": 27}),
        (5, NO_PIN, {"button": 5}),
        (27, None, {"button": 27}),
        (NO_PIN, 17, {"menu_button": 17}),
    ],
)
@pytest.mark.usefixtures("mock_pins")
def test_which_pins_are_opened(button, menu_button, expected):
    assert button_pins(Settings(button=button, menu_button=menu_button)) == expected


def test_a_button_that_was_asked_for_where_there_is_no_gpio_is_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(pins, "is_raspberry_pi", lambda: False)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    bench = Bench(tmp_path, "instant").start()
    bench.controls.open_pins(Settings(data=tmp_path, button=17))
    assert [str(fault) for fault in bench.health.faults().values()] == [
        "The roll button on pin 17 does not work. There is no GPIO: this computer is not a Raspberry Pi."
    ]
    assert Device.pin_factory is None
    bench.press()
    assert len(bench.actions) == 1


def test_a_pin_in_use_is_a_fault_and_the_other_button_still_opens(wired):
    with InputDevice(27):
        bench = wired("instant").start()
        assert list(bench.health.faults()) == ["menu_button"]
        bench.press()
        assert len(bench.actions) == 1


def test_stopping_lets_go_of_the_pins(wired):
    wired().controls.stop()
    with InputDevice(17) as again:
        assert again.pin.when_changed is None


def test_with_no_pins_gpiozero_is_never_loaded(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    program = """
import sys
from companion.controls.contacts import button_pins
from companion.devices import pins
from companion.base.settings import Settings
pins.is_raspberry_pi = lambda: False
print(button_pins(Settings()), "gpiozero" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "{} False\n"
