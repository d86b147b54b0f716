"""The two text files that the Pi leaves on the card: how the install went, and the table's secrets."""

import shutil
from contextlib import suppress
from pathlib import Path
from posixpath import basename

from companion.errors import CompanionError
from companion.pi import installer, layout, radio
from companion.pi.changes import CommandFailed
from companion.pi.hotspot import HOTSPOT_ADDRESS, read_hotspot
from companion.pi.report import without_secrets
from companion.pi.system import System

NOT_STARTED = """The Pi has not yet started with these files.

This file must lie on the card itself, beside config.txt, with companion.pack and vendor-data.
If the three are in a folder, move them out of it. Eject the card, put it in the Pi and switch on.
The Pi then replaces this text with what happened.

If this card has never had a table on it, and this text is still here after that, start again:
write Raspberry Pi OS Lite (Trixie, not Legacy) with Raspberry Pi Imager, and copy the files before the card
first goes into the Pi.

WRITING THE CARD WITH IMAGER ERASES EVERY GAME AND BOARD ON IT. If it has a table, do not do that
until you have saved a backup on a phone, under Settings.
"""
WORKING = "The install was under way when the Pi was switched off. It carries on at the next start."
READY = "The table is ready."
NO_WIFI = "The table plays by its buttons, but no phone can reach it: the Pi's Wi-Fi will not switch on."
PACKAGES_DUE = (
    "Printing, the voice and flashing an Arduino need one download. The Pi fetches it the next time that "
    "it starts with the internet in reach."
)
KEEP_IT = "Keep this file to yourself: whoever has read it can join the table as a host."
LOG_LINES = 40
NEARLY_FULL_BYTES = 50 * 2**20


def plain_cause(system: System, error: CompanionError | OSError) -> str:
    """A sentence for a builder with no terminal. The error's own words go to the log."""
    print(error, flush=True)
    if shutil.disk_usage(system.root).free < NEARLY_FULL_BYTES:
        return "The card is full: use one of 8 GB or more."
    if isinstance(error, CommandFailed | OSError):
        return "A step of the install failed, and the lines at the end of this file say which."
    return str(error)


def readiness(system: System) -> str:
    return NO_WIFI if radio.is_off(system) and not radio.on_a_network(system) else READY


def table_code(system: System) -> str:
    code = installer.kept_settings(system).get("code")
    file = f"{installer.data_folder(system)}/table-code"
    # The table's account owns that folder, and must not be able to point root at another file.
    return str(code or (not system.path(file).is_symlink() and system.read(file)) or "").strip()


def _how_to_join(system: System, *, secrets: bool) -> str:
    port, hotspot = installer.kept_settings(system).get("port", 8080), read_hotspot(system)
    mode, lines = hotspot.mode if hotspot else "never", []
    if mode != "always":
        numbers = [each for each in system.run("hostname", "-I").output.split() if ":" not in each]
        lines += ["On your own Wi-Fi, open this on a phone:"]
        lines += [f"    http://{n}:{port}" for n in (system.local_name(), *numbers) if n != HOTSPOT_ADDRESS]
    if hotspot and mode != "never":
        lines += [
            "Away from it, the table makes its own Wi-Fi after a minute:" if lines else "Join this Wi-Fi:",
            f"    Network:   {hotspot.name}",
            f"    Password:  {hotspot.password if secrets else f'see {basename(layout.PRIVATE)}'}",
            f"    Then open: http://{HOTSPOT_ADDRESS}:{port}",
        ]
    if secrets and (code := table_code(system)):
        lines.append(f"The table code, which makes a phone a host unless it has been renewed, is {code}")
    return "\n".join(lines)


def _put(system: System, name: str, text: str) -> None:
    with suppress(CompanionError):  # A full boot partition is no reason to leave an update half done.
        if system.read(name) != text:
            system.write(name, text)


def write(system: System, sentence: str, *, playable: bool = False, log: bool = False) -> None:
    """`playable` adds how to reach the table, and `log` adds the details of a failure."""
    print(sentence, flush=True)
    parts, data = [sentence], layout.DATA
    with suppress(CompanionError):  # Settings that cannot be read must not cost the sentence.
        data = installer.data_folder(system)
        if playable:
            parts.append(_how_to_join(system, secrets=False))
            _put(system, layout.PRIVATE, f"{KEEP_IT}\n\n{_how_to_join(system, secrets=True)}\n")
    if playable and system.exists(layout.PACKAGES_DUE):
        parts.append(PACKAGES_DUE)
    if log:
        units = (f"--unit={layout.SERVICE}", f"--unit={layout.CARD_SERVICE}")
        lines = system.run("journalctl", "--boot", *units, f"--lines={LOG_LINES}", "--output=cat").output
        parts.append(f"This file holds no password or code, so you can show it to whoever helps.\n{lines}")
    shareable = without_secrets(system, "\n\n".join(parts).strip(), system.path(layout.SETTINGS), Path(data))
    _put(system, layout.STATUS, f"{shareable}\n")
