"""Runs slow functions in a second Python process, the "child", so that the game never waits for them.

    report = background.run(check_board, board)    # The same answer as check_board(board).

Only the thread that calls waits. Callers queue up, and each in turn sends its function and arguments down a
pipe and reads the answer back. The other end of that pipe is in `child.py`.
"""

import os
import pickle
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from subprocess import PIPE, Popen, TimeoutExpired
from typing import ParamSpec, TypeVar
from weakref import WeakSet

from companion.base.background.child import JobFailed
from companion.base.health import Health
from companion.base.refusals import Busy
from companion.base.worker import Worker

MOST_WAITING = 48
"""Each caller in the queue holds one of the web server's threads, and some must stay free for rolls."""
IDLE_SECONDS = 30.0
"""The child ends, and gives its memory back, when it has had no job for this long."""
HUNG_SECONDS = 600.0
"""A job that takes this long is taken to have hung, and the child is ended."""
LOOK_SECONDS = 1.0
"""How often we check that a job is still wanted. A job that takes less is always left to finish."""
NICENESS = 19

asker_has_gone: ContextVar[Callable[[], bool]] = ContextVar("asker_has_gone", default=lambda: False)
"""Says whether the phone that asked has gone, so that its job can be dropped. The web server sets it."""

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


class Background:
    """The first job starts the child. Any thread may call, but never with a lock that a roll needs."""

    def __init__(self, health: Health, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._line: deque[int] = deque()
        self._child: Popen[bytes] | None = None
        self._last_job = 0.0
        self._asker_has_gone: Callable[[], bool] = lambda: False
        self._watcher = Worker("background", self._watch, health)
        self._closed = False
        self._gives_way_to: Background | None = None
        self._giving_way: WeakSet[Background] = WeakSet()

    @property
    def pid(self) -> int | None:
        """The child's process id, while it runs."""
        return child.pid if (child := self._child) else None

    def run(
        self, function: Callable[Arguments, T], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> T:
        """Waits until the child has called the function, and returns its answer.

        The function must stand at the top level of a module, and pickle must be able to carry its arguments
        and its answer. A `CompanionError` that it raises is raised again here, and any other error becomes
        `JobFailed`. If the line is full, or the asker has gone, this raises `Busy`.
        """
        with self._turn():
            job = pickle.dumps(partial(function, *args, **kwargs))
            child = self._running_child()
            assert child.stdin
            assert child.stdout
            try:
                child.stdin.write(job)
                child.stdin.flush()
                del job
                outcome: tuple[T, Exception | None] = pickle.load(child.stdout)
            except Exception as broken:
                self._end_child()
                if self._must_give_up():
                    raise Busy("busy_working") from None
                raise JobFailed(f"The child process ended with status {child.returncode}.") from broken
        answer, error = outcome
        if error:
            raise error
        return answer

    def once(self, answers: MutableMapping[Hashable, T], key: Hashable, make: Callable[[], T]) -> T:
        """The answer under this key in a cache. If there is none, `make` is called, and it may use `run`.

        When twelve phones ask for the same thing together, the first has it made and the others share it.
        """
        with self._changed, suppress(KeyError):
            return answers[key]
        with self._turn():
            with self._changed, suppress(KeyError):
                return answers[key]
            answer = make()
            with self._changed:
                answers[key] = answer
        return answer

    def give_way_to(self, other: "Background") -> None:
        """For two children that do not fit in memory together. While the other's lives, jobs raise `Busy`."""
        with other._changed:
            self._gives_way_to = other
            other._giving_way.add(self)

    def close(self) -> None:
        self._closed = True
        self._stop_child()
        self._watcher.stop()

    def _must_give_up(self) -> bool:
        return self._closed or self._asker_has_gone() or bool(self._gives_way_to and self._gives_way_to.pid)

    def _stop_child(self) -> None:
        with self._changed:
            if not self._line:
                self._end_child()
            elif self._child:
                self._child.kill()  # The job under way holds the pipes, and tidies up when they break.

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Waits in line. Whoever is at its head has the child to themselves."""
        me, has_gone = threading.get_ident(), asker_has_gone.get()
        with self._changed:
            is_new = me not in self._line
            if is_new:
                if len(self._line) >= MOST_WAITING:
                    raise Busy("busy_working")
                self._line.append(me)
                while not self._changed.wait_for(lambda: self._line[0] == me, LOOK_SECONDS):
                    if has_gone():
                        self._line.remove(me)
                        raise Busy("busy_working")
            self._last_job, self._asker_has_gone = self._clock(), has_gone
        try:
            yield
        finally:
            if is_new:
                with self._changed:
                    self._last_job, self._asker_has_gone = self._clock(), lambda: False
                    self._line.popleft()
                    self._changed.notify_all()

    def _running_child(self) -> Popen[bytes]:
        with self._changed:
            if self._must_give_up():
                raise Busy("busy_working")
            if self._child and self._child.poll() is not None:
                self._end_child()
            if self._child is None:
                self._child = _start_child()
                for other in self._giving_way:
                    other._stop_child()
                self._watcher.start()
                self._watcher.wake()
            return self._child

    def _watch(self) -> float | None:
        """Ends a child that has nothing to do, that has hung, or whose job nobody waits for."""
        with self._changed:
            seconds = self._clock() - self._last_job
            is_unwanted = seconds >= LOOK_SECONDS and self._asker_has_gone()
            if not self._line and seconds >= IDLE_SECONDS:
                self._end_child()
            elif self._child and (is_unwanted or seconds >= HUNG_SECONDS):
                self._child.kill()
                with suppress(TimeoutExpired):  # Or the next job could be handed to a dying child.
                    self._child.wait(0.3)
            return LOOK_SECONDS if self._child else None

    def _end_child(self) -> None:
        with self._changed:
            child, self._child = self._child, None
        if child:
            child.kill()
            with suppress(TimeoutExpired):
                child.wait(0.3)
            for pipe in filter(None, (child.stdin, child.stdout)):
                with suppress(OSError):
                    pipe.close()


def _start_child() -> Popen[bytes]:
    child = Popen(
        [sys.executable, "-P", "-c", "from companion.base.background.child import main; main()"],
        stdin=PIPE,
        stdout=PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        process_group=0 if os.name == "posix" else None,  # Ctrl-C is for the table alone.
    )
    if os.name == "posix":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
        # If memory runs out, Linux should end the child and spare the table.
        with suppress(OSError), open(f"/proc/{child.pid}/oom_score_adj", "w") as score:
            score.write("1000")
    return child
