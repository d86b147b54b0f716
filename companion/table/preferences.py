"""The settings that a host changes from the phone, kept across restarts."""

import threading
from collections.abc import Callable, Collection
from contextlib import suppress

from companion.base import fields
from companion.base.listeners import Listeners
from companion.base.settings import READERS, Settings
from companion.errors import BadInput
from companion.store.checked import Damaged, Object, of_kind
from companion.store.store import Store

_READERS: dict[str, Callable[[object, str], object]] = {
    **{key: READERS[key] for key in ("pace", "brightness", "language", "volume", "speech", "headphone_jack")},
    "show_odds": fields.flag,
}
KEYS = tuple(_READERS)


def _parse_chosen(kept: object) -> dict[str, Object]:
    """Each has the `value` that was chosen on a phone, and as `over` what the settings said at the time."""
    choices: dict[str, Object] = {key: of_kind(each, dict) for key, each in of_kind(kept, dict).items()}
    if not all("value" in chosen and "over" in chosen for chosen in choices.values()):
        raise Damaged("a preference is incomplete")
    return choices


class Preferences:
    """What a phone chose holds until a flag gives that setting, or the settings file changes it."""

    pace: str
    brightness: int
    language: str
    volume: int
    speech: bool
    headphone_jack: bool
    show_odds: bool

    def __init__(self, settings: Settings, store: Store, flagged: Collection[str] = ()) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._listeners = Listeners[()]()
        self.subscribe = self._listeners.add
        self._configured = {key: getattr(settings, key, False) for key in KEYS}
        self._chosen = store.recall("preferences", _parse_chosen) or {}
        for key, value in self._configured.items():
            setattr(self, key, value)
            chosen = self._chosen.get(key)
            if chosen and chosen["over"] == value and key not in flagged:
                with suppress(BadInput):  # A language whose file has gone.
                    setattr(self, key, _READERS[key](chosen["value"], key))

    def change(self, values: object) -> None:
        checked = {k: _READERS[k](v, f"'{k}'") for k, v in fields.keyed(values, "The request", KEYS).items()}
        with self._lock:
            self._chosen |= {key: {"value": v, "over": self._configured[key]} for key, v in checked.items()}
            self._store.remember("preferences", self._chosen)
            for key, value in checked.items():
                setattr(self, key, value)
        self._listeners.tell()
