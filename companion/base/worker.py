"""A background thread that never dies in silence."""

import threading
import time
from collections.abc import Callable

from companion.base.health import Health, log
from companion.base.text import Phrase

RETRY_SECONDS = 1.0


class Worker(threading.Thread):
    """Calls `step` again and again until stopped.

    `step` returns the seconds to sleep before its next call, or None to sleep until `wake`.
    If it raises, the log and the dashboard say so and it is called again a second later.
    If a `vital` worker hangs in a step, the watchdog has the table restarted.
    """

    def __init__(
        self, name: str, step: Callable[[], float | None], health: Health, *, vital: bool = False
    ) -> None:
        super().__init__(name=name, daemon=True)
        self.vital = vital
        self._step = step
        self._health = health
        self._woken = threading.Event()
        self.is_stopping = False
        self.steps = 0
        self.busy = False

    def start(self) -> None:
        """Only the first call counts."""
        if self.ident is None:
            super().start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self, timeout: float = 0.3) -> None:
        self.is_stopping = True
        self._woken.set()
        if self.is_alive() and self is not threading.current_thread():
            self.join(timeout)

    def run(self) -> None:
        part = f"thread:{self.name}"
        failure = None
        while True:
            self._woken.clear()
            if self.is_stopping:
                return
            self.busy = True
            try:
                pause = self._step()
            except Exception as error:
                if repr(error) != failure:
                    log.exception("The %s thread failed.", self.name)
                failure, pause = repr(error), RETRY_SECONDS
                self._health.fault(part, Phrase("health.thread", name=self.name, cause=type(error).__name__))
            else:
                if failure:
                    failure = None
                    self._health.clear(part)
            self.busy = False
            self.steps += 1
            if pause is None or pause > 0:
                self._woken.wait(pause)


def running_workers() -> list[Worker]:
    """They include any that was told to stop, and is still in its last step."""
    return [thread for thread in threading.enumerate() if isinstance(thread, Worker)]


def wait_for_stopping_workers(seconds: float) -> None:
    """`stop` waits only briefly, so that the table ends quickly. Call this before others take their place."""
    deadline = time.monotonic() + seconds
    for worker in running_workers():
        if worker.is_stopping:
            worker.stop(max(0.0, deadline - time.monotonic()))
