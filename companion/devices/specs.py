"""Reads the texts of `--leds`, `--die`, `--sound` and `--voice`. Each is called a spec. No I/O."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from companion.base import fields
from companion.base.settings import DEFAULT_BUTTON, DEFAULT_MENU_BUTTON, NO_PIN, Settings
from companion.errors import BadInput

DDP_PORT = 4048
SPI_PINS = (7, 8, 9, 10, 11)

_DDP_ADDRESS = re.compile(
    r"(?:\[(?P<ipv6>[0-9A-Fa-f:.]+(?:%[\w.-]+)?)\]|(?P<name>[\w.-]+))(?::(?P<port>.*))?"
)


@dataclass(frozen=True)
class Spi:
    """A WS2812B strip on GPIO 10."""


class Serial(NamedTuple):
    """An Arduino or another device on a serial port. `baud` is None where the settings decide."""

    path: str
    baud: int | None = None


class Ddp(NamedTuple):
    """A controller on the network, such as WLED."""

    host: str
    port: int = DDP_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class DieKit(NamedTuple):
    """The BCM pins of a seven-LED die: centre, one diagonal, the other diagonal, middle pair."""

    pins: tuple[int, ...]
    lit_high: bool = False


class Alsa(NamedTuple):
    """A sound card, by the name that `aplay -L` gives it."""

    device: str = "default"

    def __str__(self) -> str:
        return f"alsa:{self.device}"


class Wav(NamedTuple):
    """A file that takes the place of a speaker."""

    path: Path

    def __str__(self) -> str:
        return f"wav:{self.path}"


def parse_leds(spec: str) -> Spi | Serial | Ddp | None:
    """None stands for `none`.

    >>> parse_leds("ddp:wled.local")
    Ddp(host='wled.local', port=4048)
    >>> parse_leds("serial:/dev/ttyUSB0@921600")
    Serial(path='/dev/ttyUSB0', baud=921600)
    """
    kind, rest = _split(spec, "The LED output", bare=("spi", "none"), addressed=("serial", "ddp"))
    if kind == "serial":
        return _serial(rest)
    if kind == "ddp":
        return _ddp(rest)
    return Spi() if kind == "spi" else None


def parse_die(spec: str) -> Serial | DieKit | None:
    """None stands for `built-in`.

    >>> parse_die("gpio:5,6,13,19:high")
    DieKit(pins=(5, 6, 13, 19), lit_high=True)
    """
    kind, rest = _split(spec, "The die", bare=("built-in",), addressed=("serial", "gpio"))
    if kind == "serial":
        return _serial(rest)
    return _die_kit(rest) if kind == "gpio" else None


def parse_sound(spec: str) -> Alsa | Wav | Literal["auto"] | None:
    """None stands for `none`.

    >>> parse_sound("alsa"), parse_sound("alsa:plughw:1,0")
    (Alsa(device='default'), Alsa(device='plughw:1,0'))
    """
    kind, rest = _split(spec, "The sound", bare=("auto", "none"), addressed=("alsa", "wav"))
    if kind == "alsa":
        return Alsa(rest) if rest else Alsa()
    if kind == "wav":
        return Wav(_file(rest, "wav:game.wav"))
    return "auto" if kind == "auto" else None


def parse_voice(spec: str) -> Path | Literal["auto", "espeak"] | None:
    """A Piper voice is its file, and None stands for `none`."""
    kind, rest = _split(spec, "The voice", bare=("auto", "espeak", "none"), addressed=("piper",))
    if kind == "piper":
        return _file(rest, "piper:voice.onnx")
    return "auto" if kind == "auto" else "espeak" if kind == "espeak" else None


def _file(text: str, example: str) -> Path:
    if not text:
        raise BadInput(f"A file's name is missing: write it as in {example}.")
    return Path(os.path.expanduser(text)).absolute()


def _split(spec: str, what: str, bare: tuple[str, ...], addressed: tuple[str, ...]) -> tuple[str, str]:
    """A spec's kind, and what follows its colon. A `bare` kind, such as `spi`, has nothing after it."""
    word, colon, rest = fields.line(spec, what, 300).partition(":")
    if word.startswith("/"):
        raise BadInput(f"{what} cannot be a bare path; write serial:{word}.")
    kind = fields.one_of(word, what, (*bare, *addressed))
    if kind in bare and colon:
        raise BadInput(f"{what} '{kind}' takes nothing after it, so {fields.shown(spec)} is not right.")
    return kind, rest.strip()


def _whole(text: str, what: str, low: int, high: int) -> int:
    text = text.strip()
    return fields.whole(int(text) if text.isascii() and text.isdigit() else text, what, low, high)


def _serial(text: str) -> Serial:
    with_baud = re.fullmatch(r"(.*)@([0-9]+)", text)
    path = with_baud[1].strip() if with_baud else text
    if not path:
        raise BadInput("'serial' needs the port's path, as in serial:/dev/ttyUSB0.")
    return Serial(path, _whole(with_baud[2], "The baud rate", 9600, 2_000_000) if with_baud else None)


def _ddp(text: str) -> Ddp:
    address = _DDP_ADDRESS.fullmatch(text)
    host = (address["ipv6"] or address["name"]) if address else ""
    if address is None or not all(0 < len(label) < 64 for label in host.removesuffix(".").split(".")):
        found = f", not {fields.shown(text)}" if text else ""
        raise BadInput(
            f"'ddp' needs a host, as in ddp:wled.local, ddp:192.168.1.50:4048 or ddp:[fd00::5]{found}."
        )
    port = DDP_PORT if address["port"] is None else _whole(address["port"], "The DDP port", 1, 65535)
    return Ddp(host.lower(), port)


def _die_kit(text: str) -> DieKit:
    numbers, colon, level = text.partition(":")
    if numbers.count(",") != 3:
        raise BadInput(
            "A die kit needs four BCM pins (centre, one diagonal, the other diagonal, middle pair), "
            "as in gpio:5,6,13,19."
        )
    pins = tuple(_whole(number, "A die kit's pin", 0, 27) for number in numbers.split(","))
    for pin in pins:
        if pins.count(pin) > 1:
            raise BadInput(f"The die kit has pin {pin} twice.")
    lit_high = bool(colon) and fields.one_of(level, "A die kit's lit level", ("low", "high")) == "high"
    if lit_high and (fixed := sorted({2, 3}.intersection(pins))):
        raise BadInput(f"Pin {fixed[0]} is always pulled up, so it cannot read a die kit that is lit high.")
    return DieKit(pins, lit_high)


def check_specs(settings: Settings) -> None:
    """Refuses a bad spec, an output named twice, and two things on one pin or at two speeds."""
    outputs = [parse_leds(spec) for spec in settings.leds]
    die = parse_die(settings.die)
    parse_sound(settings.sound)
    parse_voice(settings.voice)
    places = [output.path if isinstance(output, Serial) else output for output in outputs]
    for index, place in enumerate(places):
        if place is not None and place in places[:index]:
            raise BadInput(f"The LED output {fields.shown(settings.leds[index])} is given twice.")
    if isinstance(die, Serial) and die.path in places:
        shared = outputs[places.index(die.path)]
        if isinstance(shared, Serial) and (shared.baud or settings.baud) != (die.baud or settings.baud):
            raise BadInput(f"The lights and the die share {die.path}, so they need the same baud rate.")
    _check_pins(settings, Spi() in outputs, die.pins if isinstance(die, DieKit) else ())


def _check_pins(settings: Settings, spi: bool, kit: tuple[int, ...]) -> None:
    roll = DEFAULT_BUTTON if settings.button is None else settings.button
    menu = DEFAULT_MENU_BUTTON if settings.menu_button is None else settings.menu_button
    # Where the roll button and the menu button meet, one of them has only its default, and gives way.
    claims = [
        *{menu: "the menu button", roll: "the roll button"}.items(),
        *((pin, f"player {number}'s button") for number, pin in enumerate(settings.player_buttons, 1)),
        (settings.button_light, "the button's lamp"),
        *((pin, "the die kit") for pin in kit),
    ]
    users = dict.fromkeys(SPI_PINS if spi else (), "the SPI lights, which take pins 7 to 11")
    for pin, user in claims:
        if pin != NO_PIN and users.setdefault(pin, user) != user:
            raise BadInput(f"Pin {pin} cannot serve both {user} and {users[pin]}.")
