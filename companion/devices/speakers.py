"""Finds the speakers that are plugged in, and turns them up."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.devices.specs import Alsa


class SoundCard(NamedTuple):
    """`name` is ALSA's short name for the card, such as `Headphones`."""

    number: int
    name: str
    driver: str

    @property
    def is_jack(self) -> bool:
        return self.name == "Headphones"

    @property
    def is_built_in(self) -> bool:
        """A Pi lists its headphone socket and its HDMI ports whether or not anything is plugged in."""
        return self.is_jack or self.driver.startswith(("bcm2835", "vc4"))

    @property
    def device_file(self) -> str:
        return f"/dev/snd/pcmC{self.number}D0p"

    @property
    def speaker(self) -> Alsa:
        return Alsa(f"plughw:CARD={self.name}")


def sound_cards(root: Path = Path("/")) -> list[SoundCard]:
    """The cards that can play. A webcam's microphone is a card too, and is left out."""
    try:
        listing = (root / "proc/asound/cards").read_text(errors="replace")
    except OSError:
        return []
    rows = re.findall(r"(?m)^ *(\d+) \[(\S+) *\]: (\S+)", listing)
    cards = [SoundCard(int(number), name, driver) for number, name, driver in rows]
    return [card for card in cards if (root / card.device_file.lstrip("/")).exists()]


def chosen_card(cards: list[SoundCard], *, jack: bool) -> SoundCard | None:
    """The speaker that a Pi takes by itself: one that was added, or else the `jack` if the family says so."""
    added = [card for card in cards if not card.is_built_in]
    return added[-1] if added else next((card for card in cards if jack and card.is_jack), None)


def turn_up(card: SoundCard) -> None:
    """A USB speaker starts at -20 dB. With its own level at the top, the table's volume is the only one.

    amixer passes over the controls that a card lacks. A microphone's is left alone, or it could howl.
    """
    if card.driver == "USB-Audio":
        controls = ("Master", "PCM", "Speaker", "Headphone", "Headset")
        commands = "".join(f"sset {name} playback 100% unmute\n" for name in controls)
        amixer = ["amixer", "--quiet", "--card", str(card.number), "--stdin"]
        with suppress(OSError, subprocess.TimeoutExpired):  # The speaker still plays, if more quietly.
            subprocess.run(amixer, input=commands, text=True, capture_output=True, timeout=5)
