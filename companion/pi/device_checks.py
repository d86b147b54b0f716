"""The doctor's checks of pins, SPI and serial ports. They open no device, so they can run beside a game."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec

from companion.base.settings import NO_PIN, Settings
from companion.base.text import Phrase
from companion.devices import specs
from companion.devices.pins import gpio_chip
from companion.pi import boot_files, layout
from companion.pi.findings import Finding, fault, mendable, note, ok
from companion.pi.models import PI_4_CLOCK, Model
from companion.pi.system import Account, System

SPI_DEVICE = "/dev/spidev0.0"
SPI_BYTES_AN_LED = 24
SPI_PADDING_BYTES = 480
RESTART = "sudo reboot"


def has_module(name: str) -> bool:
    return find_spec(name) is not None  # Not an import: lgpio would leave a pipe in this folder.


@dataclass(frozen=True)
class Setup:
    """The table under examination. `account` runs it, and is None on a system without /etc/passwd."""

    system: System
    settings: Settings
    model: Model | None
    account: Account | None
    installed: bool
    led_count: int
    testing: bool = False

    @property
    def uses_spi(self) -> bool:
        return specs.Spi() in map(specs.parse_leds, self.settings.leds)


def access(setup: Setup, topic: str, device: str, usual_group: str) -> Finding:
    system, account = setup.system, setup.account
    file = system.ownership(device)
    if account is None or file is None:
        return ok(topic, Phrase("doctor.device.there", device=device))
    if system.allows(account, device, os.R_OK | os.W_OK):
        return ok(topic, Phrase("doctor.device.ok", account=account.name, device=device))
    text = Phrase("doctor.device.locked", account=account.name, device=device)
    group = next((group.name for group in system.groups().values() if group.gid == file.gid), "root")
    if group != "root" and file.mode & 0o060 == 0o060:
        kind = mendable if group in layout.GROUPS else fault
        return kind(topic, text, f"sudo usermod -aG {group} {account.name} && {RESTART}")
    subsystem = {"gpio": "gpio", "spi": "spidev", "dialout": "tty", "audio": "sound"}[usual_group]
    kernel = os.path.basename(os.path.realpath(system.path(device)))
    rule = f'SUBSYSTEM=="{subsystem}", KERNEL=="{kernel}", GROUP="{usual_group}", MODE="0660"'
    return fault(
        topic,
        text,
        Phrase(
            "doctor.device.locked.fix", rule=rule, group=usual_group, account=account.name, restart=RESTART
        ),
    )


def _library(setup: Setup, topic: str, name: str) -> Iterator[Finding]:
    if not has_module(name):
        yield mendable(topic, Phrase("doctor.library", name=name), Phrase("doctor.library.fix", name=name))


def check_gpio(setup: Setup) -> Iterator[Finding]:
    settings, system = setup.settings, setup.system
    pins = (settings.button, settings.menu_button, *settings.player_buttons, settings.button_light)
    has_kit = isinstance(specs.parse_die(settings.die), specs.DieKit)
    asked_for = has_kit or any(pin not in (None, NO_PIN) for pin in pins)
    factory = os.environ.get("GPIOZERO_PIN_FACTORY", "")
    if factory.lower() not in ("", "lgpio"):
        yield note("GPIO", Phrase("doctor.gpio.factory", factory=repr(factory)))
    elif setup.model is None:
        if asked_for:
            yield fault(
                "GPIO",
                Phrase("doctor.gpio.none"),
                Phrase("doctor.gpio.none.fix"),
            )
    elif asked_for or None in pins:
        device = f"/dev/gpiochip{gpio_chip(system.root)}"
        if system.exists(device):
            yield access(setup, "GPIO", device, "gpio")
        else:
            fix = f"sudo apt update && sudo apt full-upgrade && {RESTART}"
            yield fault("GPIO", Phrase("doctor.gpio.missing", device=device), fix)
        yield from _library(setup, "GPIO", "lgpio")


def _add_to_config(system: System, lines: list[str]) -> Phrase:
    listed = "".join(f"    {line}\n" for line in ["[all]", *lines])
    config = boot_files.boot_file(system, "config.txt")
    return Phrase("doctor.fix.config", file=config, lines=listed, restart=RESTART)


def check_spi(setup: Setup) -> Iterator[Finding]:
    system, model = setup.system, setup.model
    if not setup.uses_spi:
        return
    if model is None or not model.supported:
        yield fault(
            "SPI",
            Phrase("doctor.spi.model"),
            Phrase("doctor.spi.model.fix"),
        )
        return
    if system.exists(SPI_DEVICE):
        yield access(setup, "SPI", SPI_DEVICE, "spi")
    elif boot_files.spi_is_on(system, model):
        fix = Phrase("doctor.spi.missing.fix", restart=RESTART)
        yield fault("SPI", Phrase("doctor.spi.missing", device=SPI_DEVICE), fix)
    else:
        yield mendable("SPI", Phrase("doctor.spi.off"), _add_to_config(system, ["dtparam=spi=on"]))
    yield from _library(setup, "SPI", "spidev")
    yield _buffer(setup)
    yield core_clock(system, model)


def _buffer(setup: Setup) -> Finding:
    system = setup.system
    text = (system.read("/sys/module/spidev/parameters/bufsiz") or "").strip()
    size = int(text) if text.isdecimal() else 4096
    most = max(0, min(size, 65535) - SPI_PADDING_BYTES) // SPI_BYTES_AN_LED
    holds = Phrase("doctor.buffer", size=size, most=most, leds=setup.led_count)
    if setup.led_count <= most:
        return ok("SPI buffer", holds)
    wanted = boot_files.SPI_BUFFER_BYTES
    cmdline = boot_files.boot_file(system, "cmdline.txt")
    fix = Phrase("doctor.buffer.fix", size=wanted, file=cmdline, restart=RESTART)
    return mendable("SPI buffer", holds, fix)


def _running_clock_swings(system: System) -> bool:
    """config.txt says what the next boot will do; the firmware says what this one does."""
    running = dict(re.findall(r"(?m)^(\w+)=(\d+)$", system.run("vcgencmd", "get_config", "int").output))
    idle, busy = (int(running.get(key, 0)) for key in ("core_freq_min", "core_freq"))
    return 0 < idle < busy and not any(int(running.get(key, 0)) for key in boot_files.CLOCK_HOLDERS)


def core_clock(system: System, model: Model) -> Finding:
    if model.clock is None:
        return ok("Core clock", Phrase("doctor.clock.own"))
    if swing := boot_files.clock_swing(system, model):
        lines = boot_files.clock_lines(model.clock)
        if model.clock == PI_4_CLOCK and swing[1] == 550:
            lines.append("hdmi_enable_4kp60=0")
        text = Phrase("doctor.clock.swings", low=swing[0], high=swing[1])
        return mendable("Core clock", text, _add_to_config(system, lines))
    if system.exists(layout.RESTART_DUE) or _running_clock_swings(system):
        return mendable("Core clock", Phrase("doctor.clock.restart"), RESTART)
    return ok("Core clock", Phrase("doctor.clock.ok"))


def plugged_in(system: System) -> list[str]:
    """Each USB serial port, by a name that survives replugging where it has one."""
    stable = system.glob("/dev/serial/by-id/*")
    named = {os.path.realpath(system.path(name)) for name in stable}
    patterns = ("/dev/ttyACM*", "/dev/ttyUSB*", "/dev/cu.usb*")
    plain = [name for pattern in patterns for name in system.glob(pattern)]
    return stable + [name for name in plain if os.path.realpath(system.path(name)) not in named]


def check_serial(setup: Setup) -> Iterator[Finding]:
    system, settings = setup.system, setup.settings
    devices = [*map(specs.parse_leds, settings.leds), specs.parse_die(settings.die)]
    paths = list(dict.fromkeys(device.path for device in devices if isinstance(device, specs.Serial)))
    found = {os.path.realpath(system.path(name)): name for name in plugged_in(system)}
    for path in paths:
        if os.name != "posix":
            yield note("Serial", Phrase("doctor.serial.unchecked", path=path))
        elif not system.exists(path):
            others = " or ".join(f"serial:{name}" for name in found.values())
            fix = (
                Phrase("doctor.serial.other.fix", others=others)
                if others
                else Phrase("doctor.serial.missing.fix")
            )
            yield fault("Serial", Phrase("doctor.serial.missing", path=path), fix)
        else:
            yield access(setup, "Serial", path, "dialout")
            better = found.get(os.path.realpath(system.path(path)), path)
            if re.match(r"/dev/tty(USB|ACM)", path) and better != path:
                yield note("Serial", Phrase("doctor.serial.unstable", path=path, better=better))
    if not paths:
        for name in found.values():
            yield note("Serial", Phrase("doctor.serial.unused", name=name))
