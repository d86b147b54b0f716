"""Long work is written as a generator that yields often, so that whoever runs it can pause it or drop it.

The command line simply calls `finish`. The table has its child process do the work one slice at a time,
so that a PDF or a past game never waits long behind the odds.
"""

import time
from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeVar

from companion.errors import CompanionError

SLICE_SECONDS = 0.1
MOST_PAUSED = 8

T = TypeVar("T")
Work = Generator[None, None, T]
Clock = Callable[[], float]
Begin = Callable[[Clock], Work[Any]]


def finish(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


class Progress(NamedTuple):
    """How far some work has come. When it is done, an `answer` of None means that there is none."""

    is_done: bool
    answer: Any
    cpu_seconds: float


class _Sliced:
    """Work with a clock that runs only during its own slices, so that others do not use up its time."""

    def __init__(self, begin: Begin) -> None:
        self._spent = self._resumed = self._cpu_seconds = 0.0
        self._work = begin(self._clock)

    def _clock(self) -> float:
        return self._spent + time.monotonic() - self._resumed

    def advance(self) -> Progress:
        self._resumed, cpu_before = time.monotonic(), time.process_time()
        try:
            while time.monotonic() - self._resumed < SLICE_SECONDS:
                next(self._work)
        except StopIteration as done:
            return Progress(True, done.value, self._cpu_seconds)
        except CompanionError:
            return Progress(True, None, self._cpu_seconds)
        self._spent = self._clock()
        self._cpu_seconds += time.process_time() - cpu_before
        return Progress(False, None, self._cpu_seconds)


_paused: dict[int, _Sliced] = {}


def do_slice(number: int, begin: Begin | None) -> Progress | None:
    """Runs in the child process: begins the work with this number, or with no `begin` goes on with it.

    It returns None if the child no longer has that work, which must then be begun again.
    """
    work = _Sliced(begin) if begin else _paused.pop(number, None)
    if work is None:
        return None
    progress = work.advance()
    if not progress.is_done:
        _paused[number] = work
        if len(_paused) > MOST_PAUSED:
            del _paused[next(iter(_paused))]
    return progress
