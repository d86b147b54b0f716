"""The text file on the card that tells the builder how the install went, and how to reach the table."""

import shutil
from contextlib import suppress

from companion.errors import CompanionError
from companion.pi import installer, layout
from companion.pi.changes import CommandFailed
from companion.pi.hotspot import HOTSPOT_ADDRESS, read_hotspot
from companion.pi.system import System

NOT_STARTED = """The Pi has not yet started with these files.

Copy all three files onto the card, beside config.txt, and eject it. Put it in the Pi and switch on.
The Pi then replaces this text with what happened.

If you have done so and this text is still here, write the card again with Raspberry Pi Imager. Choose
Raspberry Pi OS Lite (Trixie, not Legacy), and copy the files before the card first goes into the Pi.
"""
WORKING = "The install was under way when the Pi was switched off. It carries on at the next start."
READY = "The table is ready."
PACKAGES_DUE = (
    "Printing, the voice and flashing an Arduino need one download. The Pi fetches it the next time that "
    "it starts with the internet in reach."
)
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


def table_code(system: System) -> str:
    code = installer.kept_settings(system).get("code")
    return str(code or system.read(f"{installer.data_folder(system)}/table-code") or "").strip()


def _how_to_join(system: System) -> list[str]:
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
            f"    Password:  {hotspot.password}",
            f"    Then open: http://{HOTSPOT_ADDRESS}:{port}",
        ]
    if code := table_code(system):
        lines.append(f"The table code, which makes a phone a host, is {code}")
    return lines


def write(system: System, sentence: str, *, playable: bool = False, log: bool = False) -> None:
    """`playable` adds how to reach the table, and `log` adds the details of a failure."""
    print(sentence, flush=True)
    parts = [sentence]
    if playable:
        with suppress(CompanionError):  # Settings that cannot be read must not cost the sentence.
            parts.append("\n".join(_how_to_join(system)))
        if system.exists(layout.PACKAGES_DUE):
            parts.append(PACKAGES_DUE)
    if log:
        units = (f"--unit={layout.SERVICE}", f"--unit={layout.CARD_SERVICE}")
        lines = system.run("journalctl", "--boot", *units, f"--lines={LOG_LINES}", "--output=cat").output
        parts.append(f"If you ask somebody for help, show them this too:\n{lines.strip()}")
    text = "\n\n".join(parts) + "\n"
    with suppress(CompanionError):  # A full boot partition is no reason to leave an update half done.
        if system.read(layout.STATUS) != text:
            system.write(layout.STATUS, text)
