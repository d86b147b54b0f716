"""Odds for the live table, worked out in another process so that no roll or frame ever waits for them."""

import os
import sys
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, Any

from companion.errors import CompanionError
from companion.health import Health
from companion.rules.game import Roll
from companion.rules.race import Race
from companion.rules.record import Record
from companion.worker import Worker

if TYPE_CHECKING:
    from subprocess import Popen

PATIENCE_SECONDS = 5.0
"""Work that nobody has asked for in this time is put down."""
IDLE_SECONDS = 15.0
"""The process ends when it has had no work for this long."""
SOLVING_SECONDS = 3.0
"""If a two-player board takes longer than this to solve, simulated answers stand in meanwhile."""
NICENESS = 10
MOST_JOBS = 6
_KEPT = {"chances": 64, "course": 4, "duel": 2}
_UNKNOWN: Any = object()


@dataclass
class _Job:
    number: int
    kind: str
    record: Record[Any]
    wanted_until: float = 0.0
    cpu_seconds: float = 0.0


def _rules_key(record: Record[Any]) -> Hashable:
    rules = record.rules
    if isinstance(rules, Race):
        board = rules.board
        track = (board.length, board.start, board.finish, *board.spaces.items())
        return rules.players, rules.last_roll_wins, track
    return rules.players, frozenset(rules.options.items())


def _actions_key(record: Record[Any]) -> str:
    return "".join([str(a.face) if isinstance(a, Roll) else f"m{a.move}" for a in record.actions])


class OddsService:
    """`chances` and `course` return at once, with None until the answer is there: ask again to get it.

    Any thread may call them. Nothing runs until one does, and the answers are shared: do not change them.
    """

    def __init__(self, health: Health, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._answers: dict[str, dict[Hashable, Any]] = {kind: {} for kind in _KEPT}
        self._jobs: dict[tuple[str, Hashable], _Job] = {}
        self._numbers = count()
        self._worker = Worker("odds", self._step, health)
        self._child: Popen[bytes] | None = None
        self._last_work = 0.0
        self._started = self._closed = False

    def chances(self, record: Record[Any]) -> dict[str, Any] | None:
        """`win`, `exact` and `margin` for the record's last position."""
        return self._ask("chances", record)

    def course(self, record: Record[Any]) -> dict[str, Any] | None:
        """As `chances`, but `win[n]` follows roll n, from 1, and `turning_roll` is such an n or None."""
        return self._ask("course", record)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child:
                self._child.kill()
        self._worker.stop(timeout=0.1)
        if not self._worker.busy:  # Otherwise it still holds the pipes, and tidies up when they break.
            self._end_child(wait=0.05)

    def _ask(self, kind: str, record: Record[Any]) -> dict[str, Any] | None:
        rules = _rules_key(record)
        key = (rules, _actions_key(record))
        if isinstance(record.rules, Race) and record.rules.players == 2:
            duel = self._recall("duel", rules)
            if duel is _UNKNOWN:
                if self._want("duel", rules, replace(record, actions=())) < SOLVING_SECONDS:
                    return None
            elif duel:
                return _looked_up(kind, record, duel)
        answer: dict[str, Any] | None = self._recall(kind, key)
        if answer is _UNKNOWN:
            self._want(kind, key, record)
            return None
        return answer

    def _recall(self, kind: str, key: Hashable) -> Any:
        with self._lock:
            answers = self._answers[kind]
            if key in answers:
                answers[key] = answers.pop(key)
            return answers.get(key, _UNKNOWN)

    def _keep(self, kind: str, key: Hashable, answer: object) -> None:
        with self._lock:
            answers = self._answers[kind]
            answers[key] = answer
            self._jobs.pop((kind, key), None)
            if len(answers) > _KEPT[kind]:
                del answers[next(iter(answers))]

    def _want(self, kind: str, key: Hashable, record: Record[Any]) -> float:
        """Starts the job or keeps it going, and returns the CPU seconds that it has had."""
        with self._lock:
            if self._closed or key in self._answers[kind]:
                return 0.0
            if (kind, key) not in self._jobs:
                for stale in self._jobs.values():
                    if stale.kind == kind:
                        stale.wanted_until = 0.0  # It goes on only if someone asks for it again.
                if len(self._jobs) >= MOST_JOBS:
                    del self._jobs[min(self._jobs, key=lambda name: self._jobs[name].wanted_until)]
                frozen = replace(record, actions=tuple(record.actions))
                self._jobs[kind, key] = _Job(next(self._numbers), kind, frozen)
            job = self._jobs[kind, key]
            job.wanted_until = self._clock() + PATIENCE_SECONDS
            if not self._started:
                self._started = True
                self._worker.start()
        self._worker.wake()
        return job.cpu_seconds

    def _next_job(self) -> tuple[Hashable, _Job] | None:
        """The wanted jobs take turns."""
        with self._lock:
            for name, job in self._jobs.items():
                if job.wanted_until > self._clock():
                    self._jobs[name] = self._jobs.pop(name)
                    return name[1], job
        return None

    def _step(self) -> float | None:
        wanted = self._next_job()
        if wanted is None:
            if self._child and self._clock() < self._last_work + IDLE_SECONDS:
                return 1.0
            self._end_child()
            return None
        key, job = wanted
        try:
            done, answer, job.cpu_seconds = self._exchange(job)
        except Exception:
            self._end_child()
            if self._closed:
                return None
            raise
        self._last_work = self._clock()
        if done:
            self._keep(job.kind, key, answer)
        return 0.0

    def _exchange(self, job: _Job) -> Any:
        import pickle

        child = self._child or self._start_child()
        assert child.stdin
        assert child.stdout
        pickle.dump((job.number, job.kind, job.record), child.stdin)
        child.stdin.flush()
        return pickle.load(child.stdout)

    def _start_child(self) -> "Popen[bytes]":
        from subprocess import PIPE, Popen

        child = Popen(
            [sys.executable, "-P", "-m", "companion.odds.child"],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            process_group=0 if os.name == "posix" else None,  # Ctrl-C is for the table alone.
        )
        if os.name == "posix":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
        with self._lock:
            self._child = child
            if self._closed:
                child.kill()
        return child

    def _end_child(self, wait: float = 1.0) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            from subprocess import TimeoutExpired

            child.kill()
            with suppress(TimeoutExpired):
                child.wait(wait)
            for pipe in filter(None, (child.stdin, child.stdout)):
                with suppress(OSError):
                    pipe.close()


def _looked_up(kind: str, record: Record[Any], duel: Any) -> dict[str, Any] | None:
    """A solved board answers at once, with no process."""
    from companion.odds.course import exact_course, positions_of

    try:
        if kind == "course":
            return exact_course(duel, positions_of(record))
        return {"win": duel.win(record.position()), "exact": True, "margin": 0.0}
    except CompanionError:
        return None
