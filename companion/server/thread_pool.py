"""The threads that serve requests, in place of waitress's own pool.

Waitress starts all of its threads at once and uses them in turn, so each one comes to hold memory. This pool
starts a thread only when all the others are busy, and gives a request to the thread that worked last.
"""

import threading
import time
from collections import deque
from queue import SimpleQueue
from typing import Protocol

from companion.base.health import log


class Task(Protocol):
    def service(self) -> None: ...


Inbox = SimpleQueue[Task | None]  # None tells the thread to end.


class ThreadPool:
    """Once `limit` threads are busy, further tasks wait for their turn."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._lock = threading.Lock()
        self._waiting: deque[Task] = deque()
        self._threads: dict[threading.Thread, Inbox] = {}
        self._idle: list[Inbox] = []

    def add_task(self, task: Task) -> None:
        with self._lock:
            self._waiting.append(task)
            if not self._idle and len(self._threads) < self._limit:
                self._start_thread()
            if self._idle:
                self._idle.pop().put(self._waiting.popleft())

    def shutdown(self, timeout: float = 0.3) -> None:
        """Takes no more tasks, and gives those under way `timeout` seconds to finish."""
        deadline = time.monotonic() + timeout
        with self._lock:
            self._limit = 0
            self._waiting.clear()
            for inbox in self._threads.values():
                inbox.put(None)
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))

    def _start_thread(self) -> None:
        inbox = Inbox()
        thread = threading.Thread(target=self._serve, args=(inbox,), name="request", daemon=True)
        try:
            thread.start()
        except RuntimeError:
            log.warning("The system has no room for another thread, so a request must wait.")
        else:
            self._threads[thread] = inbox
            self._idle.append(inbox)

    def _serve(self, inbox: Inbox) -> None:
        while (task := inbox.get()) is not None:
            try:
                task.service()
            except Exception:
                log.exception("A request could not be served.")
            del task  # Or a resting thread would keep a closed connection's buffers.
            with self._lock:
                if self._waiting:
                    inbox.put(self._waiting.popleft())
                else:
                    self._idle.append(inbox)
