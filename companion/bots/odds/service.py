"""Odds for the live table. The child process works them out, for as long as somebody keeps asking."""

import threading
import time
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count
from typing import Any, TypeVar

from cachetools import LRUCache

from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.refusals import Busy
from companion.base.worker import Worker
from companion.bots.odds.answers import Chances, Course, certain, is_decided
from companion.bots.odds.course import course_of
from companion.bots.odds.duel import Duel, is_duel, solve
from companion.bots.odds.sampling import sample
from companion.bots.odds.work import Begin, Clock, Work, do_slice
from companion.rules.game import P, Position, Rules
from companion.rules.record import Record

PATIENCE_SECONDS = 5.0
"""Work that nobody has asked for in this time is put down."""
SOLVING_SECONDS = 3.0
"""If a two-player game takes longer than this to solve, simulated answers stand in meanwhile."""
MOST_JOBS = 6

T = TypeVar("T")


@dataclass(eq=False, repr=False)
class _Job:
    """The child process calls `begin`, and knows that work by its `number`. The result goes in `answers`."""

    number: int
    begin: Begin
    answers: LRUCache[Hashable, Any]
    wanted_until: float = 0.0
    is_begun: bool = False
    cpu_seconds: float = 0.0


@lru_cache(maxsize=8)
def _rules_key(rules: Rules[Position]) -> Hashable:
    """Kept, because phones ask for the odds often and a board is slow to describe."""
    return rules.key


def _solve(rules: Rules[P], _: Clock) -> Work[Duel | None]:
    return solve(rules)


class OddsService:
    """`chances` and `course` return at once, with None until the answer is there: ask again to get it.

    Any thread may call them. Nothing runs until one does, and the answers are shared: do not change them.
    """

    def __init__(self, background: Background, health: Health, clock: Clock = time.monotonic) -> None:
        self._background = background
        self._clock = clock
        self._lock = threading.Lock()
        self._chances: LRUCache[Hashable, Chances | None] = LRUCache(64)
        self._courses: LRUCache[Hashable, Course | None] = LRUCache(4)
        self._duels: LRUCache[Hashable, Duel | None] = LRUCache(2)
        self._jobs: dict[Hashable, _Job] = {}
        self._numbers = count()
        self._worker = Worker("odds", self._step, health)

    def chances(self, rules: Rules[Position], position: Position) -> Chances | None:
        if is_decided(position):
            return certain(rules.players, position)
        if self._waits_for_duel(rules):
            return None
        if duel := self._known(self._duels, _rules_key(rules)):
            return duel.chances(position)
        key = (_rules_key(rules), repr(position))
        self._want(self._chances, key, partial(sample, rules, position))
        return self._known(self._chances, key)

    def course(self, name: Hashable, record: Record[Position]) -> Course | None:
        """`name` stands for this record and no other, so that a long one need not be compared."""
        if (known := self._known(self._courses, (name, True))) or self._waits_for_duel(record.rules):
            return known
        duel = self._known(self._duels, _rules_key(record.rules))
        key = (name, duel is not None)
        self._want(self._courses, key, partial(course_of, record, duel))
        return self._known(self._courses, key)

    def close(self) -> None:
        self._worker.stop(timeout=0.0)

    def _known(self, answers: LRUCache[Hashable, T | None], key: Hashable) -> T | None:
        with self._lock:
            return answers.get(key)

    def _waits_for_duel(self, rules: Rules[Position]) -> bool:
        """Has the game solved if it can be, and says whether that solution is still worth waiting for."""
        job = self._want(self._duels, _rules_key(rules), partial(_solve, rules)) if is_duel(rules) else None
        return job is not None and job.cpu_seconds < SOLVING_SECONDS

    def _want(self, answers: LRUCache[Hashable, Any], key: Hashable, begin: Begin) -> _Job | None:
        """Starts the job or keeps it going. None if its answer is already there."""
        with self._lock:
            if self._worker.is_stopping or key in answers:
                return None
            if key not in self._jobs:
                for older in self._jobs.values():
                    if older.answers is answers:
                        older.wanted_until = 0.0  # It goes on only if somebody asks for it again.
                if len(self._jobs) >= MOST_JOBS:
                    del self._jobs[min(self._jobs, key=lambda each: self._jobs[each].wanted_until)]
                self._jobs[key] = _Job(next(self._numbers), begin, answers)
            job = self._jobs[key]
            job.wanted_until = self._clock() + PATIENCE_SECONDS
            self._worker.start()
        self._worker.wake()
        return job

    def _step(self) -> float | None:
        """The wanted jobs take turns, one slice each."""
        with self._lock:
            key = next((key for key, job in self._jobs.items() if job.wanted_until > self._clock()), None)
            if key is None:
                return None
            job = self._jobs[key] = self._jobs.pop(key)
        try:
            progress = self._background.run(do_slice, job.number, None if job.is_begun else job.begin)
        except Busy:
            return 1.0
        job.is_begun = progress is not None
        if progress:
            job.cpu_seconds = progress.cpu_seconds
            if progress.is_done:
                with self._lock:
                    job.answers[key] = progress.answer
                    self._jobs.pop(key, None)
        return 0.0
