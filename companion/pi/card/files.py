"""The files that a builder copies onto the card's boot partition."""

from posixpath import basename

from companion.pi import layout
from companion.pi.card import pack, status


def _hook() -> str:
    """The script that cloud-init runs. It carries the card's service and that service's two scripts."""
    text = layout.system_file("vendor-data.sh")
    for mark, name in {"UNIT": layout.CARD_SERVICE, "SCRIPT": "card.sh", "LIGHT": "card-light.py"}.items():
        text = text.replace(f"@{mark}@\n", layout.system_file(name))
    return text


def card_files() -> pack.Files:
    """In the order in which to write them: the hook comes after the pack that it looks for."""
    return {
        basename(layout.PACK): pack.zipped(pack.contents()),
        basename(layout.HOOK): _hook().encode(),
        basename(layout.STATUS): status.NOT_STARTED.encode(),
    }


def card_zip() -> bytes:
    """Those files with a page of steps, for somebody who has nothing else."""
    return pack.zipped(card_files() | {basename(layout.STEPS): layout.system_file("card-steps.txt").encode()})
