"""What works and what is wrong, for the log and the dashboard."""

import logging
import threading
from typing import TypedDict

from companion.base.listeners import Listeners
from companion.base.text import Phrase, PhraseJson

log = logging.getLogger("companion")


class HealthJson(TypedDict):
    part: str
    ok: bool
    text: str
    say: PhraseJson


class Health:
    """The latest word from each part. Any thread may report; a repeat is dropped."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._parts: dict[str, tuple[bool, Phrase]] = {}
        self._listeners = Listeners[()]()
        self.subscribe = self._listeners.add

    def ok(self, part: str, message: Phrase) -> None:
        self._set(part, (True, message))

    def fault(self, part: str, message: Phrase) -> None:
        self._set(part, (False, message))

    def clear(self, part: str) -> None:
        self._set(part, None)

    def _set(self, part: str, status: tuple[bool, Phrase] | None) -> None:
        with self._lock:
            if self._parts.get(part) == status:
                return
            if status is None:
                del self._parts[part]
            else:
                self._parts[part] = status
        if status:
            log.log(logging.INFO if status[0] else logging.WARNING, "%s", status[1])
        self._listeners.tell()

    def faults(self) -> dict[str, Phrase]:
        with self._lock:
            return {part: message for part, (ok, message) in self._parts.items() if not ok}

    def to_json(self) -> list[HealthJson]:
        with self._lock:
            parts = sorted(self._parts.items())
        return [{"part": part, "ok": ok, "text": str(say), "say": say.to_json()} for part, (ok, say) in parts]
