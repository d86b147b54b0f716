import importlib.util
import os
import subprocess
import sys
import types
from pathlib import Path

import pytest
from gpiozero import Device

from companion.devices import pins
from companion.errors import CompanionError

RP1, OTHER = b"raspberrypi,rp1-gpio\0", b"brcm,brcmstb-gpio\0"


def python(code, cwd=None, **variables):
    environment = {key: value for key, value in os.environ.items() if key != "GPIOZERO_PIN_FACTORY"}
    environment |= {"PYTHONPATH": str(Path(pins.__file__).parents[2]), **variables}
    return subprocess.run(
        [sys.executable, "-c", code], cwd=cwd, env=environment, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("chips", "expected"),
    [
        ({0: RP1, 10: OTHER, 11: OTHER}, 0),
        ({0: OTHER, 1: OTHER, 4: RP1}, 4),
        ({1: OTHER, 10: OTHER, 15: RP1}, 15),
        ({0: b"raspberrypi,firmware-gpio\0", 1: b"brcm,bcm2711-gpio\0"}, 1),
        ({}, 0),
    ],
)
def test_the_header_chip_is_found_whatever_its_number(tmp_path, chips, expected):
    for number, compatible in chips.items():
        node = tmp_path / f"sys/bus/gpio/devices/gpiochip{number}/of_node"
        node.mkdir(parents=True)
        (node / "compatible").write_bytes(compatible)
    assert pins.gpio_chip(tmp_path) == expected


def test_a_pi_is_known_by_its_model(tmp_path):
    assert not pins.is_raspberry_pi(tmp_path)
    model = tmp_path / "proc/device-tree/model"
    model.parent.mkdir(parents=True)
    model.write_bytes(b"Pine64 RockPro64\0")
    assert not pins.is_raspberry_pi(tmp_path)
    model.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    assert pins.is_raspberry_pi(tmp_path)


def test_a_factory_that_is_set_is_used(mock_pins, tmp_path):
    assert pins.pins_offered()
    assert pins.pin_factory(tmp_path) is mock_pins


def test_asking_for_pins_does_not_load_gpiozero():
    code = (
        "import sys; from companion.devices.pins import *; print(pins_offered(), 'gpiozero' in sys.modules)"
    )
    assert python(code).stdout == f"{pins.is_raspberry_pi()} False\n"
    assert python(code, GPIOZERO_PIN_FACTORY="mock").stdout == "True False\n"


def test_a_named_factory_is_used_and_a_wrong_name_is_reported(monkeypatch, tmp_path):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mok")
    with pytest.raises(CompanionError, match="GPIOZERO_PIN_FACTORY names 'mok'"):
        pins.pin_factory(tmp_path)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert type(pins.pin_factory(tmp_path)).__name__ == "MockFactory"


def test_gpiozero_opens_the_chip_that_was_found(monkeypatch, tmp_path):
    opened = []
    lgpio = types.SimpleNamespace(SET_PULL_NONE=0, BOTH_EDGES=3, RISING_EDGE=1, FALLING_EDGE=2)
    lgpio.gpiochip_open = opened.append
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(pins, "is_raspberry_pi", lambda: True)
    monkeypatch.setattr(pins, "gpio_chip", lambda: 15)
    try:
        assert pins.pin_factory(tmp_path) is Device.pin_factory
    finally:
        sys.modules.pop("gpiozero.pins.lgpio", None)
    assert opened == [15]


# Root may write anywhere, so it first gives up its capabilities, and is then bound like any other user.
_AS_A_SERVICE = """
import ctypes, os, sys
from pathlib import Path
from companion.devices import pins
from companion.errors import CompanionError
from companion.base.settings import load_settings
if os.getuid() == 0:
    assert ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()) == 0
"""
_START = """
pins.is_raspberry_pi, pins.gpio_chip = lambda: True, lambda: 99
try:
    pins.pin_factory(Path(os.environ["WORK"]))
except CompanionError as error:
    print(error)
print("lgpio" in sys.modules, load_settings(Path("settings.toml")).port)
"""


@pytest.mark.skipif(not importlib.util.find_spec("lgpio"), reason="lgpio is not installed")
@pytest.mark.parametrize("work_folder_mode", [0o755, 0o555])
@pytest.mark.slow
def test_real_lgpio_starts_from_a_folder_that_cannot_be_written(tmp_path, work_folder_mode):
    start, work = tmp_path / "start", tmp_path / "work"
    start.mkdir()
    (start / "settings.toml").write_text("port = 8123\n")
    start.chmod(0o555)
    work.mkdir(work_folder_mode)
    assert ".lgd-nfy" in python(_AS_A_SERVICE + "import lgpio", cwd=start).stderr
    result = python(_AS_A_SERVICE + _START, cwd=start, WORK=str(work))
    assert result.stderr == ""
    assert result.stdout.startswith("There is no GPIO: /dev/gpiochip99 cannot be opened")
    assert result.stdout.endswith("\nTrue 8123\n")
