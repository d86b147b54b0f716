"""Makes a Pi boot into the game. Each step looks before it acts, so it is safe to run twice."""

import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.base.reading import naming, read_text
from companion.base.settings import Settings, parse_settings
from companion.devices.specs import check_specs, parse_die, parse_leds, parse_voice
from companion.errors import BadInput, CompanionError
from companion.pi import boot_files, layout, packages, program, radio
from companion.pi.changes import Changes
from companion.pi.hotspot import HOTSPOT_FILE, PROFILE, Hotspot, read_hotspot
from companion.pi.layout import Record
from companion.pi.models import Model, find_model
from companion.pi.system import Account, System

FIRST_RELEASE = 12  # Bookworm
BOOT_FILES = ("config.txt", "cmdline.txt")
BACKUP = ".before-companion"


@dataclass(frozen=True)
class Wishes:
    """None keeps what an earlier install chose, or takes the default.

    `source` is the clone, if there is one. An `unattended` install has nobody at a terminal: its source is an
    unpacked pack, if any, and it goes on without the downloads that it cannot get.
    """

    source: Path | None
    user: str | None = None
    sudo_user: str | None = None
    leds: tuple[str, ...] | None = None
    die: str | None = None
    hotspot: str | None = None
    unattended: bool = False


def find_clone() -> Path | None:
    """The repository that this program runs from; None for an installed copy."""
    folder = Path(__file__).resolve().parents[2]
    return folder if (folder / "pyproject.toml").is_file() else None


def check_machine(system: System) -> Model:
    model = find_model(system)
    if model is None:
        raise CompanionError(
            "This is not a Raspberry Pi, so there is nothing to set up: run 'companion play'."
        )
    if not model.supported:
        raise CompanionError(f"The install is for a Pi 3, 4, 5 or Zero 2 W, and this is a {model.name}.")
    release = system.read("/etc/os-release") or ""
    version = re.search(r'(?m)^VERSION_ID="?(\d+)', release)
    is_pi_os = re.search(r'(?m)^ID="?(debian|raspbian)\b', release)
    if not (is_pi_os and version and int(version[1]) >= FIRST_RELEASE):
        raise CompanionError("The install needs Raspberry Pi OS Bookworm or Trixie, and this is neither.")
    for name in (boot_files.boot_file(system, name) for name in BOOT_FILES):
        if not (system.read(name) or "").strip():
            raise CompanionError(f"{name} is missing or empty: is the boot partition mounted?")
    if "overlayroot=tmpfs" in (system.read("/proc/cmdline") or ""):
        raise CompanionError(
            "The overlay file system would forget the install and every game: turn it off in raspi-config."
        )
    return model


def _choose_account(system: System, wishes: Wishes, record: Record | None) -> Account:
    accounts = system.accounts()
    first = next((account.name for account in accounts.values() if account.uid == 1000), None)
    caller = wishes.sudo_user if wishes.sudo_user != "root" else None
    name = wishes.user or (record and record.user) or caller or first
    if not name:
        raise BadInput("Name the account that runs the table with --user.")
    if name not in accounts or not re.fullmatch(r"[A-Za-z_][\w.-]*", name, re.ASCII):
        raise BadInput(f"There is no ordinary account named {name!r}: name one with --user.")
    if accounts[name].uid == 0:
        raise BadInput("The table must not run as root: name an ordinary account with --user.")
    if record and record.user != name:
        raise BadInput(
            f"The table runs as {record.user}; to change that, first run the install with --remove."
        )
    return accounts[name]


def _first_settings(wishes: Wishes) -> str:
    """The text for a new settings file."""
    for spec in wishes.leds or ():
        parse_leds(spec)
    parse_die(wishes.die or "built-in")
    text = layout.system_file("settings.toml")
    text = text.replace('leds = ["spi"]', f"leds = {json.dumps(wishes.leds or ['spi'], ensure_ascii=False)}")
    text = text.replace(
        'die = "built-in"', f"die = {json.dumps(wishes.die or 'built-in', ensure_ascii=False)}"
    )
    check_specs(Settings(**parse_settings(text)))
    return text


def kept_settings(system: System) -> dict[str, Any]:
    if not system.exists(layout.SETTINGS):
        return {}
    with naming(layout.SETTINGS):
        return parse_settings(read_text(system.path(layout.SETTINGS)))


def data_folder(system: System) -> str:
    return os.path.join(os.path.dirname(layout.SETTINGS), kept_settings(system).get("data", layout.DATA))


def _check_kept_settings(system: System, wishes: Wishes) -> None:
    """The family's file is never rewritten, so a flag that disagrees with it must not pass in silence."""
    if not system.exists(layout.SETTINGS):
        return
    kept = {"leds": (), "die": "built-in"} | kept_settings(system)
    wanted = parse_settings(_first_settings(wishes))
    for key, wish in (("leds", wishes.leds), ("die", wishes.die)):
        if wish is not None and wanted[key] != kept[key]:
            raise BadInput(f"{layout.SETTINGS} is already there: set '{key}' in it, and leave out --{key}.")


def _command_is_ours(system: System) -> bool:
    """The first release made it a link. Another program's file of that name is left alone."""
    text = system.read(layout.COMMAND)
    return not text or "Companion's launcher" in text or system.path(layout.COMMAND).is_symlink()


def _delete_drafts(changes: Changes) -> None:
    """A cut in the middle of a write leaves the file as it was, and a hidden draft beside it."""
    boot = [boot_files.boot_file(changes.system, name) for name in BOOT_FILES]
    boot += [layout.STATUS, layout.PRIVATE]
    own = (layout.RECORD, layout.SETTINGS, layout.UNFINISHED, layout.COMMAND, layout.WPA2_ONLY, HOTSPOT_FILE)
    for folder, name in map(os.path.split, (*boot, *own, *layout.SYSTEM_FILES.values())):
        for draft in changes.system.glob(f"{folder}/.{name}.*.new"):
            changes.delete(draft)


def _join_groups(changes: Changes, record: Record) -> None:
    groups = changes.system.groups()
    missing = [
        name for name in layout.GROUPS if name not in groups or record.user not in groups[name].members
    ]
    record = replace(record, groups_joined=tuple(sorted({*record.groups_joined, *missing})))
    changes.write(layout.RECORD, record.to_json())
    for name in missing:
        if name not in groups:
            changes.run("groupadd", "--system", name)
        changes.run("gpasswd", "--add", record.user, name)


def _plan_buffer(system: System, record: Record) -> tuple[Record, str]:
    """The record to keep, and the text that cmdline.txt should have."""
    cmdline = system.read(boot_files.boot_file(system, "cmdline.txt")) or ""
    size = boot_files.buffer_setting(cmdline.partition("\n")[0])
    if size and size.isdecimal() and int(size) >= boot_files.SPI_BUFFER_BYTES:
        return record, cmdline
    larger = boot_files.with_buffer_setting(cmdline, str(boot_files.SPI_BUFFER_BYTES))
    return replace(record, buffer_changed=True, buffer_before=size or None), larger


def _edit_boot_file(changes: Changes, name: str, text: str) -> bool:
    path = boot_files.boot_file(changes.system, name)
    before = changes.system.read(path) or ""
    if before == text:
        return False
    changes.write(layout.RESTART_DUE, "")
    if not changes.system.read(path + BACKUP):
        changes.write(path + BACKUP, before)
    return changes.edit(path, text)


def _write_own_files(
    changes: Changes, account: Account, wishes: Wishes, settings: str, old: Hotspot | None
) -> None:
    system = changes.system
    if not system.exists(layout.SETTINGS):
        changes.write(layout.SETTINGS, settings, mode=0o600)
    hotspot = old or Hotspot()
    hotspot = replace(hotspot, mode=wishes.hotspot or hotspot.mode)
    if hotspot != old:
        changes.write(layout.RESTART_DUE, "")
        changes.write(HOTSPOT_FILE, hotspot.to_toml(), mode=0o600)
    for name in (layout.SETTINGS, HOTSPOT_FILE):  # They can hold the table code and the Wi-Fi password.
        file = system.ownership(name)
        if file is None or file.uid != account.uid:
            changes.run("chown", f"{account.name}:", name)
    if not system.exists(layout.DATA):
        changes.run("install", "--directory", "--mode=750", f"--owner={account.name}", layout.DATA)
    for name, place in layout.SYSTEM_FILES.items():
        changes.write(place, layout.system_file(name).replace("@USER@", account.name))
    if _command_is_ours(system):
        changes.write(layout.COMMAND, layout.system_file("launcher.sh"), mode=0o755)


def _fit_radio(changes: Changes, model: Model) -> None:
    """The radio's driver reads this at the next start."""
    if model.lacks_wpa3:
        changes.write(layout.WPA2_ONLY, layout.system_file("wpa2-only.conf"))
    else:
        changes.delete(layout.WPA2_ONLY)  # The card has moved to another Pi.


def _start_services(changes: Changes, restart_due: bool) -> None:
    system = changes.system
    for unit in ("avahi-daemon.service", layout.CARD_SERVICE, layout.HOTSPOT_SERVICE, layout.SERVICE):
        if system.run("systemctl", "is-enabled", unit).status != 0:
            changes.run("systemctl", "enable", unit)
    running = system.run("systemctl", "is-active", layout.SERVICE).status == 0
    out_of_date = running and (changes.count or changes.resumed)
    # Until the restart the core clock may still swing, which could turn the whole strip white.
    if out_of_date or not (running or restart_due):
        changes.run("systemctl", "daemon-reload")
        changes.run("systemctl", "restart", layout.SERVICE)
        # This renews the sign-in page, or switches on a radio that was off. Neither drops a phone.
        if not restart_due and (system.exists(PROFILE) or radio.is_off(system)):
            changes.run("systemctl", "restart", layout.HOTSPOT_SERVICE)


def _install_software(changes: Changes, wishes: Wishes) -> None:
    if wishes.unattended:
        packages.install_what_can_be_had(changes)
        if wishes.source:
            program.install_unpacked(changes, wishes.source)
        return
    packages.install(changes)
    if wishes.source:
        voice = parse_voice(kept_settings(changes.system).get("voice", "none"))
        program.install(changes, wishes.source, piper=isinstance(voice, Path))
        for mark in (layout.FALLBACK, layout.TRIAL_DUE):  # This overrules an unfinished update from the card.
            changes.delete(mark)


def install(changes: Changes, model: Model, wishes: Wishes) -> bool:
    """True if the Pi must restart before the table runs. Any refusal comes before the first change."""
    system = changes.system
    record = layout.read_record(system)
    account = _choose_account(system, wishes, record)
    if wishes.source is None and not program.is_usable(system):
        raise CompanionError(
            "Run the install in a clone of the repository: sudo python3 -m companion install."
        )
    settings = _first_settings(wishes)
    _check_kept_settings(system, wishes)
    hotspot = read_hotspot(system)
    config = boot_files.wanted_config(system, model)
    record, cmdline = _plan_buffer(system, record or Record(account.name))

    # The record comes first, so that a run cut short at any point can be removed.
    _join_groups(changes, record)
    _delete_drafts(changes)
    _install_software(changes, wishes)
    edited = [
        _edit_boot_file(changes, "config.txt", config),
        _edit_boot_file(changes, "cmdline.txt", cmdline),
    ]
    _write_own_files(changes, account, wishes, settings, hotspot)
    _fit_radio(changes, model)
    restart_due = any(edited) or system.exists(layout.RESTART_DUE)
    _start_services(changes, restart_due)
    program.delete_strays(changes)
    return restart_due


def _delete_card_files(changes: Changes) -> None:
    """Left on the card, they would install the table again at the next start."""
    if layout.HOOK_MARK in (changes.system.read(layout.HOOK) or ""):
        changes.delete(layout.HOOK)
    for name in (
        layout.PACK,
        layout.STATUS,
        layout.STEPS,
        layout.PRIVATE,
        layout.FALLBACK,
        layout.CARD_STATE,
    ):
        changes.delete(name)


def remove(changes: Changes) -> bool:
    """Undoes the install, but keeps games, settings and apt's packages. False if there was none."""
    system = changes.system
    record = layout.read_record(system)
    _delete_drafts(changes)
    if record is None:
        return changes.resumed
    config, cmdline = (boot_files.boot_file(system, name) for name in BOOT_FILES)
    old_config = boot_files.without_block(system.read(config) or "")

    _delete_card_files(changes)
    for unit in (layout.CARD_SERVICE, layout.SERVICE, layout.HOTSPOT_SERVICE):
        if system.exists(layout.SYSTEM_FILES[unit]):
            changes.run("systemctl", "disable", "--now", unit)
    for place in (*layout.SYSTEM_FILES.values(), layout.WPA2_ONLY):
        changes.delete(place)
    changes.run("systemctl", "daemon-reload")

    if system.exists(config):
        changes.edit(config, old_config)
    words = system.read(cmdline) or ""
    if record.buffer_changed and boot_files.buffer_setting(words) == str(boot_files.SPI_BUFFER_BYTES):
        changes.edit(cmdline, boot_files.with_buffer_setting(words, record.buffer_before))
    groups = system.groups()
    for name in record.groups_joined:
        if name in groups and record.user in groups[name].members:
            changes.run("gpasswd", "--delete", record.user, name)
    for name in (config + BACKUP, cmdline + BACKUP, layout.PROGRAM, layout.PROGRAMS):
        changes.delete(name)
    if _command_is_ours(system):
        changes.delete(layout.COMMAND)
    changes.delete(layout.RECORD)  # Last, so that a removal that is cut short can be finished.
    return True
