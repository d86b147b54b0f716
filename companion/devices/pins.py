"""The way to the GPIO pins: the real ones, or a factory that someone has asked for by name."""

import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.base.text import Phrase
from companion.errors import CompanionError

_FACTORY_VARIABLE = "GPIOZERO_PIN_FACTORY"
_MODEL_FILES = ("proc/device-tree/model", "sys/firmware/devicetree/base/model")
_HEADER_CHIPS = (b"raspberrypi,rp1-gpio", b"bcm2711-gpio", b"bcm2835-gpio")
_OLDEST_EDGE_SECONDS = 600
_building = threading.Lock()


def is_raspberry_pi(root: Path = Path("/")) -> bool:
    return any(_contents(root / name).startswith(b"Raspberry Pi") for name in _MODEL_FILES)


def gpio_chip(root: Path = Path("/")) -> int:
    """The number of the chip behind the 40-pin header. On a Pi 5 it depends on the kernel."""
    chips = {
        int(number): _contents(folder / "of_node/compatible")
        for folder in (root / "sys/bus/gpio/devices").glob("gpiochip*")
        if (number := folder.name.removeprefix("gpiochip")).isdecimal()
    }
    return next((number for name in _HEADER_CHIPS for number in sorted(chips) if name in chips[number]), 0)


def pins_offered() -> bool:
    """Whether buttons should be looked for without being asked: on a Pi, or with a factory set or named."""
    device = getattr(sys.modules.get("gpiozero"), "Device", None)
    is_set = device is not None and device.pin_factory is not None
    return is_set or bool(os.environ.get(_FACTORY_VARIABLE)) or is_raspberry_pi()


def edge_time(ticks: float, now: float) -> float:
    """When an edge happened, on the clock of `time.monotonic`, which reads `now`.

    lgpio hands on the kernel's own time of the edge, which is on that clock and holds however late the
    edge reaches us. A pin library that counts in some other way, as pigpio does, gets `now`.
    """
    return ticks if isinstance(ticks, float) and now - _OLDEST_EDGE_SECONDS <= ticks <= now else now


def pin_factory(work_dir: Path) -> Any:
    """gpiozero's `Device.pin_factory`, made if need be. lgpio keeps a pipe in `work_dir`."""
    from gpiozero import Device

    with _building:
        if Device.pin_factory is None:
            name = os.environ.get(_FACTORY_VARIABLE, "")
            if name.lower() in ("", "lgpio"):
                Device.pin_factory = _lgpio_factory(work_dir)
            else:
                try:
                    with _working_in(work_dir):  # The rpigpio factory loads lgpio too.
                        Device.ensure_pin_factory()
                except Exception as error:
                    raise CompanionError(
                        Phrase("error.gpio.factory", variable=_FACTORY_VARIABLE, name=name, cause=str(error))
                    ) from error
        return Device.pin_factory


def _lgpio_factory(work_dir: Path) -> Any:
    try:
        with _working_in(work_dir):
            from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, OSError) as error:
        _require_pi()
        if isinstance(error, ModuleNotFoundError):
            raise CompanionError(Phrase("error.gpio.no_lgpio")) from error
        raise CompanionError(Phrase("error.gpio.lgpio_failed", cause=str(error))) from error
    _require_pi()
    chip = gpio_chip()
    device = f"/dev/gpiochip{chip}"
    try:
        factory = LGPIOFactory(chip=chip)
    except Exception as error:  # lgpio's one error class does not say why.
        if os.path.exists(device) and not os.access(device, os.R_OK | os.W_OK):
            raise CompanionError(Phrase("error.gpio.denied", device=device)) from error
        raise CompanionError(Phrase("error.gpio.chip", device=device, cause=str(error))) from error
    if os.path.realpath(f"/dev/gpiochip{factory.chip}") != os.path.realpath(device):
        factory.close()  # gpiozero 2.0.1 ignores `chip`, and the wrong chip opens without complaint.
        raise CompanionError(Phrase("error.gpio.old_gpiozero", device=device))
    return factory


def _require_pi() -> None:
    if not is_raspberry_pi():
        raise CompanionError(Phrase("error.gpio.not_a_pi"))


@contextmanager
def _working_in(folder: Path) -> Iterator[None]:
    """Importing lgpio makes a pipe in the working directory, and fails where it may not write."""
    with ExitStack() as stack:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="companion-")))
        try:
            before = os.getcwd()
        except OSError:
            before = os.sep
        os.chdir(folder)
        try:
            yield
        finally:
            with suppress(OSError):
                os.chdir(before)


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
