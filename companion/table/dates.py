"""Today's date, on a machine that may not know it.

A Raspberry Pi has no clock that runs while it is off. With no internet it carries on from the moment at
which it was last switched off, so a game played a month later would be dated a month ago.
"""

import time
from collections.abc import Callable
from pathlib import Path

_BELIEVABLE = range(1_700_000_000, 4_100_000_000)  # From 2023 to 2099, in seconds since 1970.
_CLOCKS_AGREE_SECONDS = 60


def _read(file: Path) -> str:
    try:
        return file.read_text(errors="replace")
    except OSError:
        return ""


def clock_is_set(root: Path = Path("/")) -> bool:
    """A Pi's is if it has asked a time server since it started, or has a clock with a battery that agrees."""
    if not _read(root / "proc/device-tree/model").startswith("Raspberry Pi"):
        return True
    if (root / "run/systemd/timesync/synchronized").exists():
        return True
    battery_clock = _read(root / "sys/class/rtc/rtc0/since_epoch").strip()
    return battery_clock.isdecimal() and abs(int(battery_clock) - time.time()) < _CLOCKS_AGREE_SECONDS


class Calendar:
    """Takes the date from the machine if its clock is set, or else from a host's phone.

    >>> calendar = Calendar(is_set=lambda: False, stopwatch=lambda: 50.0)
    >>> calendar.date_at(20.0) is None
    True
    >>> calendar.hear("1800000030")
    >>> calendar.date_at(20.0)
    1800000000
    """

    def __init__(
        self, is_set: Callable[[], bool] = clock_is_set, stopwatch: Callable[[], float] = time.monotonic
    ) -> None:
        self.stopwatch = stopwatch
        self._is_set = is_set
        self._phone_ahead_by: float | None = None

    def hear(self, date: str) -> None:
        """Takes note of a host's phone's date, in seconds since 1970. Anything else is ignored."""
        if len(date) == 10 and date.isdecimal() and int(date) in _BELIEVABLE:
            self._phone_ahead_by = int(date) - self.stopwatch()

    def date_at(self, moment: float) -> int | None:
        """The date, in seconds since 1970, when the stopwatch showed `moment`. None if nobody knows it."""
        ahead_by = time.time() - self.stopwatch() if self._is_set() else self._phone_ahead_by
        return None if ahead_by is None else int(moment + ahead_by)
