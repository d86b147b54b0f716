"""`companion sd-card`: writes the files that make a Pi install or update the table by itself."""

import argparse
from pathlib import Path
from posixpath import basename

from companion.base.writing import write_whole
from companion.errors import BadInput
from companion.pi import layout
from companion.pi.card.files import card_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        help="the card's boot partition (bootfs), or a folder to copy from",
    )


def _next_step(folder: Path) -> str:
    if not (folder / "config.txt").exists():
        return "Copy them onto the card's boot partition (bootfs), eject the card, and start the Pi with it."
    if (folder / "meta-data").exists():
        return "Eject the card, and start the Pi with it."
    return (
        "This card has no cloud-init, so it is not Raspberry Pi OS Trixie. A table that is already on it\n"
        "will update itself. For a first install, write Trixie with Imager and run this again, or else\n"
        f"start the Pi and type there: sudo sh {layout.HOOK}"
    )


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file: name the card's boot partition, or a folder.")
    hook = folder / basename(layout.HOOK)
    if hook.exists() and (text := hook.read_bytes().strip()) and layout.HOOK_MARK.encode() not in text:
        raise BadInput(f"{hook} is not Companion's, and would be lost: move it away first.")
    files = card_files()
    for name, data in files.items():
        write_whole(folder / name, data)
    print(f"Wrote {', '.join(files)} to {folder}.")
    print(_next_step(folder))
    print(f"The Pi writes how it went into {basename(layout.STATUS)}, on the card.")
    return 0
