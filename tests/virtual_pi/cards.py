"""A Pi's SD card, as a folder: the FAT boot partition, and what has changed in the root file system."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from tests.virtual_pi.image import Image, run

BOOT_MEGABYTES = 256
FRESH_BOOT_FILES = {
    "config.txt": "#dtparam=spi=on\ndtparam=audio=on\n\n[cm4]\notg_mode=1\n\n[all]\n",
    "cmdline.txt": "console=ttyS0 root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait\n",
}


@dataclass(frozen=True)
class Card:
    folder: Path

    @property
    def root(self) -> Path:
        return self.folder / "root.qcow2"

    @property
    def boot(self) -> Path:
        return self.folder / "boot.img"

    def copy(self, folder: Path) -> "Card":
        folder.mkdir(parents=True, exist_ok=True)
        run("cp", "--sparse=always", self.root, self.boot, folder)
        return Card(folder)

    def boot_names(self) -> list[str]:
        return sorted(line[3:] for line in run("mdir", "-b", "-i", self.boot).decode().splitlines())

    def read(self, name: str) -> str:
        """A file of the boot partition, as the firmware would find it if the power went now."""
        return run("mtype", "-i", self.boot, f"::{name}").decode(errors="replace")

    def write(self, name: str, content: str | bytes) -> None:
        """Puts a file on the boot partition, as from a laptop. The Pi must be off."""
        data = content.encode() if isinstance(content, str) else content
        run("mcopy", "-o", "-i", self.boot, "-", f"::{name}", stdin=data)

    def boot_files(self) -> dict[str, str]:
        return {name: self.read(name) for name in FRESH_BOOT_FILES}


def fresh_card(image: Image, folder: Path) -> Card:
    """A card as Raspberry Pi Imager leaves it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    card = Card(folder)
    run("qemu-img", "create", "-f", "qcow2", "-b", image.folder / "root.img", "-F", "raw", card.root)
    run("mkfs.vfat", "-F", "32", "-n", "BOOTFS", "-C", card.boot, str(BOOT_MEGABYTES * 1024))
    for name, text in FRESH_BOOT_FILES.items():
        card.write(name, text)
    return card
