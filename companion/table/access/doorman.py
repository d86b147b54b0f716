"""Checks the table code and the invitation, and slows down whoever guesses."""

import threading
import time
from collections.abc import Callable

from cachetools import FIFOCache

from companion.base.health import Health
from companion.base.refusals import Busy, NotIdentified, WrongValue
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.errors import CompanionError
from companion.table.access.code import (
    INVITATION,
    TABLE_CODE,
    invitation,
    keep_code,
    random_code,
    same_code,
    table_code,
)

FREE_GUESSES = 5
DELAY_SECONDS = 0.25
MAX_WAITING = 16
FORGET_SECONDS = 60.0
INVITE_SECONDS = 600.0
_MAX_ADDRESSES = 1024


class Doorman:
    """The right code is answered at once. A wrong one waits, and only so many may wait at a time.

    While that many are waiting, an address that has been guessing is refused without a look at its code,
    so guessing in parallel gains nothing. An address that has given the table code before is still heard.
    """

    def __init__(
        self,
        settings: Settings,
        health: Health,
        *,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._sleep = sleep
        self._lock = threading.Lock()
        # For each address, how many wrong codes it has given, and when it gave the last.
        self._misses: FIFOCache[str, tuple[int, float]] = FIFOCache(_MAX_ADDRESSES)
        self._proven: set[str] = set()
        self._waiting = 0
        self._invite_until = 0.0
        self.invitation, self.code = random_code(), settings.code or random_code()
        try:
            self.invitation = invitation(settings)
            self.code = table_code(settings)
        except CompanionError:
            health.fault("code", Phrase("health.code_not_kept"))

    def check(self, given: str, address: str, *, or_invitation: bool = False) -> bool:
        """Refuses a wrong code. Gives True for the table code, and False for the invitation."""
        with self._lock:
            now = self._clock()
            misses, last_miss = self._misses.get(address, (0, now))
            if now - last_miss > FORGET_SECONDS:
                del self._misses[address]
                misses = 0
            guessing = misses >= FREE_GUESSES
            is_full = guessing and self._waiting >= MAX_WAITING
            if is_full and address not in self._proven:
                raise Busy("slow_down")
            if self.is_code(given):
                if len(self._proven) < _MAX_ADDRESSES:
                    self._proven.add(address)
                return True
            if or_invitation and same_code(given, self.invitation):
                return False
            self._misses[address] = (misses + 1, now)
            if is_full:
                raise Busy("slow_down")
            self._waiting += guessing
        if guessing:
            try:
                self._sleep(DELAY_SECONDS)
            finally:
                with self._lock:
                    self._waiting -= 1
        raise NotIdentified("wrong_code")

    def admits_at_once(self, given: str, address: str) -> bool:
        """For a caller that cannot wait. An address that has been guessing is not told if it is right."""
        with self._lock:
            misses, _ = self._misses.get(address, (0, 0.0))
            if misses >= FREE_GUESSES and address not in self._proven:
                return False
            if not (is_right := self.is_code(given)):
                self._misses[address] = (misses + 1, self._clock())
            return is_right

    def is_code(self, given: str) -> bool:
        return same_code(given, self.code)

    def change_code(self, code: str | None) -> None:
        with self._lock:
            self.code = self._replace(TABLE_CODE, code, unlike=self.invitation)
            self._proven.clear()

    def change_invitation(self, code: str | None) -> None:
        with self._lock:
            self.invitation = self._replace(INVITATION, code, unlike=self.code)

    def _replace(self, name: str, code: str | None, unlike: str) -> str:
        if code and same_code(code, unlike):
            raise WrongValue("codes_alike")
        if name == TABLE_CODE:  # In case it could not be kept at the start.
            keep_code(self._settings, INVITATION, self.invitation)
        return keep_code(self._settings, name, code or random_code())

    @property
    def invite_open(self) -> bool:
        return self._clock() < self._invite_until

    def open_invite(self, is_open: bool) -> None:
        self._invite_until = self._clock() + INVITE_SECONDS if is_open else 0.0
