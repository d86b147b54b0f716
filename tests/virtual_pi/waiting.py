"""Waiting for an emulated computer, which may be very slow on a busy host."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
PATIENCE_SECONDS = 900


def wait_for(what: str, look: Callable[[], T | None], seconds: float = PATIENCE_SECONDS) -> T:
    """Gives the first true answer of `look`. It looks less and less often, to leave the guest its time."""
    began = time.monotonic()
    while not (found := look()):
        waited = time.monotonic() - began
        if waited > seconds:
            raise TimeoutError(f"Waited {seconds:.0f} s in vain for {what}.")
        time.sleep(min(0.05 + waited / 5, 2))
    return found
