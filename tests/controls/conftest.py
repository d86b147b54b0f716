import pytest

from companion.base.settings import Settings
from tests.lights.bench import Bench


class WiredBench(Bench):
    """Its presses go through mock pins."""

    def wire(self, pins):
        self.controls.open_pins(Settings(data=self.folder))
        self.pin, self.menu_pin = pins.pin(17), pins.pin(27)
        self.wait()
        return self

    def press(self, seconds=0.1, pin=None):
        (pin or self.pin).drive_low()
        self.wait(seconds)
        (pin or self.pin).drive_high()
        self.wait(0.05)

    def menu(self, seconds=0.1):
        self.press(seconds, self.menu_pin)


@pytest.fixture
def wired(tmp_path, mock_pins, monkeypatch):
    benches = []

    def make(*arguments, **options):
        bench = WiredBench(tmp_path, *arguments, **options)
        benches.append(bench)
        monkeypatch.setattr("gpiozero.pins.mock.monotonic", lambda: bench.now)  # It times the edges.
        return bench.wire(mock_pins)

    yield make
    for bench in benches:
        bench.controls.stop()
