"""Where an install puts things, and its record of what it must undo."""

import json
from dataclasses import asdict, dataclass

from companion.base import fields
from companion.base.reading import naming, parse_json
from companion.base.shipped_files import shipped
from companion.pi.system import System

PROGRAMS = "/opt/companion"
PROGRAM = f"{PROGRAMS}/current"  # A link to the venv in use.
FALLBACK = f"{PROGRAMS}/fallback"  # A link to the version before, while an update from the card is tried.
COMMAND = "/usr/local/bin/companion"
SETTINGS = "/etc/companion/settings.toml"
RECORD = "/etc/companion/installed.json"
# This file is there from the first change of an install or a removal until its last is on the card.
UNFINISHED = "/etc/companion/unfinished"
DATA = "/var/lib/companion"
# /run is emptied at boot, so this file is there exactly until the restart.
RESTART_DUE = "/run/companion-restart-due"

# The files that a builder copies onto the card, and the one that the Pi adds for their eyes alone.
PACK = "/boot/firmware/companion.pack"
HOOK = "/boot/firmware/vendor-data"
STATUS = "/boot/firmware/companion-status.txt"
STEPS = "/boot/firmware/companion-read-me.txt"
PRIVATE = "/boot/firmware/companion-private.txt"
HOOK_MARK = "Companion's hook"  # These words tell our vendor-data from somebody else's.
# What an install from the card has still to do.
CARD_STATE = "/var/lib/companion-card"
CARD_UNFINISHED = f"{CARD_STATE}/unfinished"
TRIAL_DUE = f"{CARD_STATE}/trial-due"
PACKAGES_DUE = f"{CARD_STATE}/packages-due"
CARD_RUN = "/run/companion-card"
ON_TRIAL = f"{CARD_RUN}/on-trial"
LIGHT = f"{CARD_RUN}/light"  # What hardware/system/card-light.py shows: "working", "failed" or nothing.

SERVICE = "companion.service"
CARD_SERVICE = "companion-card.service"
HOTSPOT_SERVICE = "companion-hotspot.service"
MEND_SERVICE = "companion-mend.service"
GROUPS = ("gpio", "spi", "dialout", "audio")

# From hardware/system/ to its place. @USER@ in a file becomes the account's name.
SYSTEM_FILES = {
    SERVICE: f"/etc/systemd/system/{SERVICE}",
    HOTSPOT_SERVICE: f"/etc/systemd/system/{HOTSPOT_SERVICE}",
    CARD_SERVICE: f"/etc/systemd/system/{CARD_SERVICE}",
    MEND_SERVICE: f"/etc/systemd/system/{MEND_SERVICE}",
    "card-light.py": "/usr/local/lib/companion-light.py",
    "card.sh": "/usr/local/lib/companion-card.sh",
    "polkit.rules": "/etc/polkit-1/rules.d/50-companion.rules",
    "udev.rules": "/etc/udev/rules.d/70-companion.rules",
    "wifi-awake.conf": "/etc/NetworkManager/conf.d/companion.conf",
    "hotspot-names.conf": "/etc/NetworkManager/dnsmasq-shared.d/companion.conf",
}
# Only for a Pi that has no WPA3. Of two files that set one option, the later name wins.
WPA2_ONLY = "/etc/modprobe.d/zz-companion.conf"

FORMAT_VERSION = 1


def system_file(name: str) -> str:
    """The text of a file in hardware/system, with Unix line ends even if Windows has changed them."""
    return (shipped("hardware") / "system" / name).read_text(encoding="utf-8")


@dataclass(frozen=True)
class Record:
    user: str
    groups_joined: tuple[str, ...] = ()
    buffer_changed: bool = False
    buffer_before: str | None = None

    def to_json(self) -> str:
        return json.dumps({"version": FORMAT_VERSION, **asdict(self)}, indent=2) + "\n"


def read_record(system: System) -> Record | None:
    """None where Companion is not installed."""
    text = system.read(RECORD)
    if text is None:
        return None
    with naming(RECORD):
        known = ["version", "user", "groups_joined", "buffer_changed", "buffer_before"]
        values = fields.keyed(parse_json(text), "The file", known, others=True)
        fields.check_version(values, "The file", FORMAT_VERSION)
        groups = fields.listed(values.get("groups_joined", []), "'groups_joined'", len(GROUPS))
        before = values.get("buffer_before")
        return Record(
            fields.line(values.get("user"), "'user'", 32),
            tuple(fields.one_of(group, "A group", GROUPS) for group in groups),
            fields.flag(values.get("buffer_changed", False), "'buffer_changed'"),
            None if before is None else fields.line(before, "'buffer_before'", 32),
        )
