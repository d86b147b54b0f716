"""The process that works out odds for the table, a short slice of one job at a time.

It reads pickled requests from its parent and answers each, so it ends as soon as the parent's pipe closes.
"""

import os
import pickle
import sys
import time
from typing import Any

from companion.errors import CompanionError
from companion.games.race.check import check_playable
from companion.odds.course import positions_of, sampled_course
from companion.odds.duel import solve
from companion.odds.sampling import certain, sample
from companion.odds.work import Work
from companion.rules.race import Race
from companion.rules.record import Record

SLICE_SECONDS = 0.1
MOST_JOBS = 8


class Job:
    """Its clock runs only during its own slices, so that jobs do not use up each other's time."""

    def __init__(self, kind: str, record: Record[Any]) -> None:
        self._work = self._steps(kind, record)
        self._spent = 0.0
        self._resumed = 0.0
        self.cpu_seconds = 0.0

    def _clock(self) -> float:
        return self._spent + time.monotonic() - self._resumed

    def _steps(self, kind: str, record: Record[Any]) -> Work[Any]:
        rules = record.rules
        if isinstance(rules, Race):
            check_playable(rules.board)
            if kind == "duel":
                return (yield from solve(rules))
        if kind == "course":
            return (yield from sampled_course(rules, positions_of(record), self._clock))
        position = record.position()
        if position.ranking:
            return {"win": certain(rules, position), "exact": True, "margin": 0.0}
        return (yield from sample(rules, position, self._clock))

    def advance(self) -> tuple[bool, Any]:
        """Whether the job is done, and its answer. A record that cannot be played has the answer None."""
        self._resumed, cpu_before = time.monotonic(), time.process_time()
        try:
            while time.monotonic() - self._resumed < SLICE_SECONDS:
                next(self._work)
        except StopIteration as done:
            return True, done.value
        except CompanionError:
            return True, None
        self._spent = self._clock()
        self.cpu_seconds += time.process_time() - cpu_before
        return False, None


def main() -> None:
    jobs: dict[int, Job] = {}
    try:
        while True:
            number, kind, record = pickle.load(sys.stdin.buffer)
            job = jobs.pop(number, None) or Job(kind, record)
            done, answer = job.advance()
            if not done:
                jobs[number] = job
            if len(jobs) > MOST_JOBS:
                del jobs[next(iter(jobs))]
            pickle.dump((done, answer, job.cpu_seconds), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        os._exit(0)  # Nobody is left to flush anything to.


if __name__ == "__main__":
    main()
