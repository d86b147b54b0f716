"""Copying a release's files onto the card, and waiting for the Pi to deal with them."""

import io
import zipfile

from tests.virtual_pi.cards import Card
from tests.virtual_pi.guest import Guest

PACK, STATUS, PRIVATE = "companion.pack", "companion-status.txt", "companion-private.txt"
Files = dict[str, bytes]


def copy_onto(card: Card, files: Files, longer: Files | None = None) -> None:
    """`longer` makes a newer version: it gives bytes to add to the end of files in the pack."""
    if longer:
        newer = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(files[PACK])) as old, zipfile.ZipFile(newer, "w") as new:
            for entry in old.infolist():
                new.writestr(entry, old.read(entry) + longer.get(entry.filename, b""))
        files = files | {PACK: newer.getvalue()}
    for name, data in files.items():
        card.write(name, data)


def start(guest: Guest, *devices: str) -> None:
    """Switches on, and waits until the card's service is at work."""
    guest.start(devices)
    guest.run("until [ -e /run/companion-card ]; do sleep 1; done")


def wait_in(guest: Guest, what: str, condition: str) -> None:
    """One sleeping shell costs the guest far less than being asked again and again."""
    guest.run(f"until {condition} || [ ! -e /run/companion-card ]; do sleep 1; done")
    assert guest.succeeds(condition), f"The card's service ended before {what}:\n{guest.card.read(STATUS)}"


def outcome(guest: Guest) -> str:
    """The status file as a laptop would find it, once the Pi has made up its mind."""
    marks = ("/boot/firmware/companion.pack", "/opt/companion/fallback", "/var/lib/companion-card/trial-due")
    wait_in(guest, "the outcome", " && ".join(f"[ ! -e {mark} ]" for mark in marks))
    return guest.card.read(STATUS)
