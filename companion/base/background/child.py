"""The child process. It reads one pickled job from the table, runs it, and writes back how it went.

It ends as soon as the table's pipe closes, even in mid-job, so it does not outlive a table that is killed.
"""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue

from companion.errors import CompanionError


class JobFailed(Exception):
    """A job met a bug, or the child process died under it. The message says which."""


def _outcome(job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return job(), None
    except CompanionError as error:
        return None, error
    except Exception:
        return None, JobFailed(traceback.format_exc())


def _read_jobs(jobs: SimpleQueue[Callable[[], object]]) -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    except (EOFError, pickle.UnpicklingError):
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)  # Nobody is left to flush anything to.


def main() -> None:
    # Whatever Python or a C library prints goes to the log, and not into an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=(jobs,), daemon=True).start()
    try:
        while True:
            pickle.dump(_outcome(jobs.get()), answers)
            answers.flush()
    except BrokenPipeError:
        os._exit(0)
