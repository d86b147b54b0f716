"""The settings file, and the flags that override it."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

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


def _path(value: object, what: str) -> Path:
    return Path(os.path.expanduser(fields.line(value, what, 4096)))


def _language(value: object, what: str) -> str:
    return fields.one_of(value, what, languages())


def _leds(value: object, what: str) -> tuple[str, ...]:
    return tuple(spec for spec in _lines(value, what) if spec.lower() != "none")


_Flag = Annotated[bool, fields.flag]
_Device = Annotated[str, partial(fields.line, longest=300)]


@dataclass(frozen=True)
class Settings:
    """Each setting with its type, the check on what is typed for it, and its default.

    `button` and `menu_button` are None for the default pin on a Pi, and NO_PIN for "none".
    """

    data: Annotated[Path, _path] = field(default_factory=_default_data)
    host: Annotated[str, partial(fields.line, longest=253)] = "0.0.0.0"
    port: Annotated[int, partial(fields.whole, low=0, high=65535)] = 8080
    address: Annotated[str | None, parse_address] = None
    code: Annotated[str | None, parse_code] = None
    host_names: Annotated[tuple[str, ...], _lines] = ()
    watchers: _Flag = False
    language: Annotated[str, _language] = "en"
    pace: Annotated[str, partial(fields.one_of, known=PACES)] = "normal"
    button: Annotated[int | None, _pin] = None
    menu_button: Annotated[int | None, _pin] = None
    player_buttons: Annotated[tuple[int, ...], _player_pins] = ()
    button_light: Annotated[int, _pin] = NO_PIN
    leds: Annotated[tuple[str, ...], _leds] = ()
    brightness: Annotated[int, partial(fields.whole, low=1, high=100)] = 50
    gamma: Annotated[float, partial(fields.number, low=1, high=3)] = 2.2
    color_order: Annotated[str, partial(fields.one_of, known=COLOR_ORDERS)] = "GRB"
    current_limit_ma: Annotated[int, partial(fields.whole, low=300, high=20_000)] = 1500
    baud: Annotated[int, partial(fields.whole, low=9600, high=2_000_000)] = 115_200
    die: _Device = "built-in"
    die_settle_ms: Annotated[int, partial(fields.whole, low=50, high=10_000)] = 800
    sound: _Device = "auto"
    voice: _Device = "auto"
    volume: Annotated[int, partial(fields.whole, low=0, high=100)] = 80
    speech: _Flag = True
    headphone_jack: _Flag = False


_TYPES = {key: get_args(hint)[0] for key, hint in Settings.__annotations__.items()}
READERS: dict[str, Callable[[object, str], Any]] = {
    key: get_args(hint)[1] for key, hint in Settings.__annotations__.items()
}
_FORM = Form(
    texts=[key for key, kind in _TYPES.items() if kind not in (int, int | None, float, bool)],
    lists=[key for key, kind in _TYPES.items() if get_origin(kind) is tuple],
    others=("version", *READERS),
)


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
