"""The doctor's examination: the computer, its data folder, the service and the way to find the table."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from companion.base.health import Health
from companion.base.settings import Settings, load_settings
from companion.base.text import Phrase
from companion.devices.specs import check_specs
from companion.errors import CompanionError
from companion.lights.ledmap import LedMaps
from companion.pi import layout, program, radio
from companion.pi.device_checks import RESTART, Setup, check_gpio, check_serial, check_spi
from companion.pi.findings import Finding, fault, mendable, note, ok
from companion.pi.hotspot import HOTSPOT_ADDRESS, HOTSPOT_FILE, PROFILE, Hotspot, is_up, read_hotspot
from companion.pi.models import find_model
from companion.pi.sound_checks import check_sound
from companion.pi.system import Account, System

LEAST_FREE_MB = 50
REINSTALL = Phrase("doctor.fix.reinstall")
# The bits of 'vcgencmd get_throttled', each for now and for any time since the boot.
_UNDER_VOLTAGE, _CAPPED, _THROTTLED, _WARM = (0x10001 << bit for bit in range(4))
_HIDDEN_FROM_SERVICE = ("/home", "/root", "/run/user", "/tmp", "/var/tmp", "/usr", "/boot", "/etc")


def check_computer(setup: Setup) -> Iterator[Finding]:
    if setup.model is None:
        yield note("Computer", Phrase("doctor.not_a_pi"))
        return
    yield ok("Computer", f"{setup.model.name}.")
    answer = re.search(r"=0x([0-9a-f]+)", setup.system.run("vcgencmd", "get_throttled").output)
    bits = int(answer[1], 16) if answer else 0
    if bits & _UNDER_VOLTAGE:
        fix = Phrase("doctor.voltage.fix")
        yield fault("Power", Phrase("doctor.voltage"), fix)
    # Low voltage throttles a Pi too, so that bit means heat only when the voltage held.
    if bits & _CAPPED or (bits & _THROTTLED and not bits & _UNDER_VOLTAGE):
        fix = Phrase("doctor.hot.fix", restart=RESTART)
        yield fault("Heat", Phrase("doctor.hot"), fix)
    elif bits & _WARM:
        yield note("Heat", Phrase("doctor.warm"))


def check_lights(setup: Setup) -> Iterator[Finding]:
    if not setup.settings.leds:
        yield note("Lights", Phrase("doctor.no_lights"))


def check_data(setup: Setup) -> Iterator[Finding]:
    system, account, folder = setup.system, setup.account, setup.settings.data
    topic, quoted = "Data folder", shlex.quote(str(folder))
    nearest = next((path for path in (folder, *folder.parents) if system.exists(path)), folder)
    if setup.installed and any(folder.is_relative_to(hidden) for hidden in _HIDDEN_FROM_SERVICE):
        fix = Phrase("doctor.data.hidden.fix", file=layout.SETTINGS, folder=layout.DATA)
        yield fault(topic, Phrase("doctor.data.hidden", folder=str(folder)), fix)
    elif not system.path(nearest).is_dir():
        yield fault(topic, Phrase("doctor.not_a_folder", path=str(nearest)), Phrase("doctor.data.file.fix"))
    elif system.is_read_only(nearest):
        fix = Phrase("doctor.data.read_only.fix", restart=RESTART, folder=str(folder))
        yield fault(topic, Phrase("doctor.data.read_only", folder=str(folder)), fix)
    elif "overlayroot=tmpfs" in (system.read("/proc/cmdline") or ""):
        fix = Phrase("doctor.data.overlay.fix")
        yield fault(topic, Phrase("doctor.data.overlay"), fix)
    elif account and (locked := _locked_out(system, account, str(nearest), whole=nearest == folder)):
        mend = f"sudo mkdir -p {quoted} && sudo chown -R {account.name}: {quoted} && chmod -R u+rwX {quoted}"
        kind = mendable if folder == Path(layout.DATA) else fault
        yield kind(topic, Phrase("doctor.data.locked", account=account.name, path=locked), mend)
    elif (free := shutil.disk_usage(system.path(nearest)).free // 2**20) < LEAST_FREE_MB:
        yield mendable(
            topic, Phrase("doctor.data.full", free=free, folder=str(folder)), Phrase("doctor.data.full.fix")
        )
    else:
        yield ok(topic, Phrase("doctor.data.ok", folder=str(folder), free=free))


def _locked_out(system: System, account: Account, folder: str, whole: bool) -> str | None:
    """One run under sudo is enough to leave a file there that the table cannot open."""
    if not system.allows(account, folder, os.W_OK | os.X_OK):
        return folder
    try:
        names = [f"{folder}/{name}" for name in sorted(os.listdir(system.path(folder)))] if whole else []
    except OSError:
        return None  # It is the table's own, and closed to whoever runs the doctor.
    return next((name for name in names if not system.allows(account, name, os.R_OK | os.W_OK)), None)


def check_program(setup: Setup) -> Iterator[Finding]:
    system = setup.system
    if system.exists(layout.UNFINISHED):
        fix = Phrase("doctor.program.unfinished.fix", reinstall=REINSTALL)
        yield mendable("Program", Phrase("doctor.program.unfinished"), fix)
    elif setup.installed and not program.is_whole(system):
        yield fault("Program", Phrase("doctor.program.damaged"), REINSTALL)
    elif setup.installed:
        yield ok("Program", Phrase("doctor.program.ok"))


def check_service(setup: Setup) -> Iterator[Finding]:
    system = setup.system
    if not setup.installed:
        if setup.model:
            yield note(
                "Service",
                Phrase("doctor.service.none"),
            )
    elif not system.exists(layout.SYSTEM_FILES[layout.SERVICE]):
        yield mendable("Service", Phrase("doctor.service.unfinished"), REINSTALL)
    elif system.exists(layout.RESTART_DUE):
        yield mendable("Service", Phrase("doctor.service.restart"), RESTART)
    elif setup.account and not system.allows(setup.account, layout.SETTINGS, os.R_OK):
        yield mendable(
            "Service", Phrase("doctor.service.unreadable", file=layout.SETTINGS), "sudo companion install"
        )
    elif system.run("systemctl", "is-enabled", layout.SERVICE).status != 0:
        yield mendable("Service", Phrase("doctor.disabled"), "sudo systemctl enable --now companion")
    elif setup.testing:
        return  # The guided test needs it stopped.
    elif system.run("systemctl", "is-active", layout.SERVICE).status != 0:
        fix = Phrase("doctor.service.stopped.fix")
        yield fault("Service", Phrase("doctor.service.stopped"), fix)
    else:
        yield ok("Service", Phrase("doctor.service.ok"))


def check_name(setup: Setup) -> Iterator[Finding]:
    system, port = setup.system, setup.settings.port
    if not setup.installed:
        return
    if system.run("systemctl", "is-active", "avahi-daemon.service").status != 0:
        fix = "sudo systemctl enable --now avahi-daemon"
        yield mendable("Address", Phrase("doctor.no_name", name=system.local_name()), fix)
        return
    numbers = re.findall(r"\b\d+\.\d+\.\d+\.\d+\b", system.run("hostname", "--all-ip-addresses").output)
    yield ok("Address", " or ".join(f"http://{name}:{port}" for name in (system.local_name(), *numbers)))


def check_hotspot(setup: Setup) -> Iterator[Finding]:
    system = setup.system
    try:
        hotspot = read_hotspot(system) if setup.installed else None
    except CompanionError as error:
        yield fault("Hotspot", error.phrase, Phrase("doctor.hotspot.file.fix", file=HOTSPOT_FILE))
        return
    if hotspot is None or hotspot.mode == "never":
        return
    radios = [name for name in system.glob("/sys/class/rfkill/*") if system.read(f"{name}/type") == "wlan\n"]
    if not radios:
        fix = Phrase("doctor.hotspot.no_radio.fix")
        yield fault("Hotspot", Phrase("doctor.hotspot.no_radio"), fix)
    elif radio.is_off(system):
        fix = Phrase("doctor.hotspot.radio_off.fix")
        yield mendable("Hotspot", Phrase("doctor.hotspot.radio_off"), fix)
    elif all(system.read(f"{name}/soft") == "1\n" for name in radios):
        fix = Phrase("doctor.hotspot.blocked.fix")
        yield mendable("Hotspot", Phrase("doctor.hotspot.blocked"), fix)
    elif system.run("systemctl", "is-enabled", layout.HOTSPOT_SERVICE).status != 0:
        yield mendable(
            "Hotspot", Phrase("doctor.disabled"), f"sudo systemctl enable {layout.HOTSPOT_SERVICE}"
        )
    else:
        yield _hotspot_now(setup, hotspot)


def _hotspot_now(setup: Setup, hotspot: Hotspot) -> Finding:
    """Whether a hotspot that is set up well is also doing its job at this moment."""
    system, address = setup.system, f"http://{HOTSPOT_ADDRESS}:{setup.settings.port}"
    unit = layout.HOTSPOT_SERVICE
    running = system.run("systemctl", "is-active", unit).status == 0
    fix = Phrase("doctor.hotspot.fix", unit=unit)
    if is_up(system):
        if not running:
            return mendable("Hotspot", Phrase("doctor.hotspot.no_page"), fix)
        return ok("Hotspot", Phrase("doctor.hotspot.on", name=hotspot.name, address=address))
    if system.exists(layout.RESTART_DUE):
        return note("Hotspot", Phrase("doctor.hotspot.restart"))
    if hotspot.mode == "always" or system.exists(PROFILE):
        return mendable("Hotspot", Phrase("doctor.hotspot.down", name=hotspot.name), fix)
    if running or radio.on_a_network(
        system
    ):  # While it runs, it is still waiting for the family's own network.
        return ok("Hotspot", Phrase("doctor.hotspot.ready", name=hotspot.name, address=address))
    return mendable("Hotspot", Phrase("doctor.hotspot.lost"), fix)


def set_up(
    system: System, settings: Settings, record: layout.Record | None, *, testing: bool = False
) -> tuple[Setup, list[Finding]]:
    """The table to examine, and what is wrong with its LED maps."""
    health, accounts = Health(), system.accounts()
    led_count = LedMaps(system.path(settings.data), health).most_leds
    own = next((account for account in accounts.values() if account.uid == system.uid), None)
    account = accounts.get(record.user) if record else own
    setup = Setup(system, settings, find_model(system), account, record is not None, led_count, testing)
    return setup, [note("LED map", trouble) for trouble in health.faults().values()]


def damaged_record(error: CompanionError) -> Finding:
    return fault(
        "Program", error.phrase, Phrase("doctor.fix.record", file=layout.RECORD, reinstall=REINSTALL)
    )


def examine_running(system: System, settings: Settings) -> Iterator[Finding]:
    """For a table that is running with these settings. Its file may have been edited since it started."""
    try:
        record = layout.read_record(system)
    except CompanionError as error:
        yield damaged_record(error)
        return
    try:
        if record:
            check_specs(load_settings(system.path(layout.SETTINGS)))
        yield ok("Settings", Phrase("doctor.settings.running"))
    except CompanionError as error:
        yield fault("Settings", error.phrase, Phrase("doctor.fix.settings"))
    setup, notes = set_up(system, settings, record)
    yield from notes
    yield from examine(setup)


def examine(setup: Setup) -> Iterator[Finding]:
    for check in (
        check_computer,
        check_gpio,
        check_lights,
        check_spi,
        check_serial,
        check_sound,
        check_data,
        check_program,
        check_service,
        check_name,
        check_hotspot,
    ):
        yield from check(setup)
