"""The settings that a host changes from the phone, kept across restarts."""

import threading
from collections.abc import Callable, Collection
from typing import NamedTuple

from companion.base import fields
from companion.base.listeners import Listeners
from companion.base.settings import READERS, Settings
from companion.errors import BadInput
from companion.store.checked import field, of_kind
from companion.store.store import Store

_READERS: dict[str, Callable[[object, str], object]] = {
    **{key: READERS[key] for key in ("pace", "brightness", "language", "volume", "speech", "headphone_jack")},
    "show_odds": fields.flag,
}
KEYS = tuple(_READERS)


class _Choice(NamedTuple):
    """A value chosen on a phone, and what the settings said when it was chosen."""

    value: object
    over: object

    def to_json(self) -> dict[str, object]:
        return {"value": self.value, "over": self.over}


def _parse_chosen(kept: object) -> dict[str, _Choice]:
    choices = {key: of_kind(chosen, dict) for key, chosen in of_kind(kept, dict).items()}
    return {key: _Choice(field(c, "value", object), field(c, "over", object)) for key, c in choices.items()}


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
            chosen = self._chosen.get(key)
            if chosen and chosen.over == value and key not in flagged:
                try:
                    value = _READERS[key](chosen.value, key)
                except BadInput:  # A language whose file has gone.
                    value = self._configured[key]
            setattr(self, key, value)

    def change(self, values: object) -> None:
        checked = {k: _READERS[k](v, f"'{k}'") for k, v in fields.keyed(values, "The request", KEYS).items()}
        with self._lock:
            self._chosen |= {key: _Choice(v, self._configured[key]) for key, v in checked.items()}
            self._store.remember("preferences", {key: c.to_json() for key, c in self._chosen.items()})
            for key, value in checked.items():
                setattr(self, key, value)
        self._listeners.tell()
