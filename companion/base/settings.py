"""The settings file, and the flags that override it."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.base import fields
from companion.base.palette import PALETTE
from companion.base.reading import naming, read_text
from companion.base.text import Phrase, languages, subject
from companion.base.typed_files import Form, read_typed
from companion.errors import BadInput, Mistake

FORMAT_VERSION = 1
PACES = ("slow", "normal", "quick", "instant")
COLOR_ORDERS = ("RGB", "RBG", "GRB", "GBR", "BRG", "BGR")
DEFAULT_BUTTON = 17
DEFAULT_MENU_BUTTON = 27
NO_PIN = -1
_PLAIN_MARKS = str.maketrans("‘’‚´“”„«»‐‑–−", "''''" + '"""""' + "----", "\u200b\ufeff") | {ord("—"): "--"}


def _default_data() -> Path:
    import platformdirs  # Here, because the installer runs before any dependency is there.

    return platformdirs.user_data_path("companion", appauthor=False)


def default_config() -> Path:
    """The user's own settings file if there is one, else the one that the installer writes."""
    import platformdirs

    own = platformdirs.user_config_path("companion", appauthor=False) / "settings.toml"
    return own if os.path.exists(own) else Path("/etc/companion/settings.toml")


@dataclass(frozen=True)
class Settings:
    """`button` and `menu_button` are None for the default pin on a Pi, and NO_PIN for "none"."""

    data: Path = field(default_factory=_default_data)
    host: str = "0.0.0.0"
    port: int = 8080
    address: str | None = None
    code: str | None = None
    host_names: tuple[str, ...] = ()
    watchers: bool = False
    language: str = "en"
    pace: str = "normal"
    button: int | None = None
    menu_button: int | None = None
    player_buttons: tuple[int, ...] = ()
    button_light: int = NO_PIN
    leds: tuple[str, ...] = ()
    brightness: int = 50
    gamma: float = 2.2
    color_order: str = "GRB"
    current_limit_ma: int = 1500
    baud: int = 115_200
    die: str = "built-in"
    die_settle_ms: int = 800
    sound: str = "auto"
    voice: str = "auto"
    volume: int = 80
    speech: bool = True
    headphone_jack: bool = False


def _pin(value: object, what: str) -> int:
    if isinstance(value, str) and value.strip().lower() == "none":
        return NO_PIN
    return fields.whole(value, Phrase("subject.pin", what=what), 0, 27)


def _player_pins(value: object, what: str) -> tuple[int, ...]:
    """A list of pins, or the same as a flag gives it.

    >>> _player_pins("22, 23", "--player-buttons"), _player_pins("none", "--player-buttons")
    ((22, 23), ())
    """
    words = re.split(r"\s*,\s*|\s+", value.strip()) if isinstance(value, str) else value
    listed = [
        int(word) if isinstance(word, str) and re.fullmatch("[0-9]{1,12}", word) else word
        for word in fields.listed(words, what, len(PALETTE))
    ]
    if len(listed) == 1 and _pin(listed[0], what) == NO_PIN:
        return ()
    return tuple(fields.whole(pin, Phrase("subject.pins", what=what), 0, 27) for pin in listed)


def _lines(value: object, what: str) -> tuple[str, ...]:
    values = [value] if isinstance(value, str) else fields.listed(value, what, 16)
    return tuple(fields.line(item, what, 300) for item in values)


def parse_address(value: object, what: str) -> str:
    """A name or an IP address as it stands in a link, with no `http://` and no port."""
    address = fields.line(value, what, 253)
    if not re.fullmatch(r"[A-Za-z0-9._-]+|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*", address):
        raise BadInput(Phrase("error.address", what=what))
    return address


def as_keyed_in(code: str) -> str:
    """A code without what a phone's keyboard makes of its quotes, dashes, dots and spaces.

    >>> as_keyed_in(" sesame’s… ")
    "sesame's..."
    """
    if len(code) > 1000:  # No code is so long, and normalising a run of accents takes time by its square.
        return code
    return unicodedata.normalize("NFKC", code.translate(_PLAIN_MARKS)).strip()


def parse_code(value: object, what: str) -> str:
    """The code travels in an HTTP header, which holds only ASCII. An error never quotes it."""
    text = str(value) if type(value) is int and 0 <= value < 10**64 else value
    if not isinstance(text, str) or not re.fullmatch(r"[ -~]{1,64}", code := as_keyed_in(text)):
        raise BadInput(Phrase("error.code", what=subject(what)))
    return code


READERS: dict[str, Callable[[object, str], Any]] = {
    "data": lambda value, what: Path(os.path.expanduser(fields.line(value, what, 4096))),
    "host": lambda value, what: fields.line(value, what, 253),
    "port": lambda value, what: fields.whole(value, what, 0, 65535),
    "address": parse_address,
    "code": parse_code,
    "host_names": _lines,
    "watchers": fields.flag,
    "language": lambda value, what: fields.one_of(value, what, languages()),
    "pace": lambda value, what: fields.one_of(value, what, PACES),
    "button": _pin,
    "menu_button": _pin,
    "player_buttons": _player_pins,
    "button_light": _pin,
    "leds": lambda value, what: tuple(spec for spec in _lines(value, what) if spec.lower() != "none"),
    "brightness": lambda value, what: fields.whole(value, what, 1, 100),
    "gamma": lambda value, what: fields.number(value, what, 1, 3),
    "color_order": lambda value, what: fields.one_of(value, what, COLOR_ORDERS),
    "current_limit_ma": lambda value, what: fields.whole(value, what, 300, 20_000),
    "baud": lambda value, what: fields.whole(value, what, 9600, 2_000_000),
    "die": lambda value, what: fields.line(value, what, 300),
    "die_settle_ms": lambda value, what: fields.whole(value, what, 50, 10_000),
    "sound": lambda value, what: fields.line(value, what, 300),
    "voice": lambda value, what: fields.line(value, what, 300),
    "volume": lambda value, what: fields.whole(value, what, 0, 100),
    "speech": fields.flag,
    "headphone_jack": fields.flag,
}


_TEXTS = (
    "data",
    "host",
    "address",
    "code",
    "host_names",
    "language",
    "pace",
    "player_buttons",
    "leds",
    "color_order",
    "die",
    "sound",
    "voice",
)
_FORM = Form(_TEXTS, lists=("host_names", "leds", "player_buttons"), others=("version", *READERS))


def parse_settings(text: str) -> dict[str, Any]:
    """The checked values that a settings file sets."""
    file = read_typed(text, _FORM)
    settings = {}
    try:
        # The version comes first: a newer file may well hold keys that this release does not know.
        fields.check_version(file.values, "The file", FORMAT_VERSION)
        for key, value in fields.keyed(file.values, "The file", _FORM.others).items():
            if key != "version":
                with fields.about(key):
                    settings[key] = READERS[key](value, f"'{key}'")
    except Mistake as mistake:
        raise mistake.on_line(file.line_of(mistake.key)) from None
    return settings


def load_settings(config: Path | None = None, flags: Mapping[str, object] | None = None) -> Settings:
    """The defaults, then the file, then each flag that is not None. Paths come back absolute."""
    values: dict[str, Any] = {}
    path = config or default_config()
    if config or os.path.exists(path):
        with naming(path):
            values = parse_settings(read_text(path))
        if "data" in values:
            values["data"] = path.parent / values["data"]
        for key in values.keys() & {"sound", "voice"}:
            kind, _, file = values[key].partition(":")
            if kind.lower() in ("wav", "piper") and file.strip():
                values[key] = f"{kind}:{path.parent / os.path.expanduser(file.strip())}"
    for key, value in (flags or {}).items():
        if value is not None:
            values[key] = READERS[key](value, f"--{key.replace('_', '-')}")
    settings = Settings(**values)
    if settings.button not in (None, NO_PIN) and settings.button == settings.menu_button:
        raise BadInput(Phrase("error.shared_pin", pin=str(settings.button)))
    return replace(settings, data=settings.data.absolute())
