"""What every LED output is to the rig, and the one-frame mailbox that the slow ones share."""

import threading
from typing import Protocol

RESEND_SECONDS = 0.8  # WLED goes back to its own effect after 2.5 s without data; this survives two losses.


class Output(Protocol):
    @property
    def orders_colors(self) -> bool:
        """Whether we put the colours in the strip's order. Otherwise the receiver has a setting for that."""

    def show(self, levels: bytes) -> None:
        """Takes RGB levels. Never blocks or raises."""

    def drain(self, timeout: float) -> None:
        """Waits until the last frame has left, if it can leave at all."""

    def close(self) -> None: ...


class Mailbox:
    """Holds the newest frame for a sender that may be slower than the animation."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._newest = b""
        self._delivered = b""

    def put(self, frame: bytes) -> None:
        with self._changed:
            self._newest = frame

    @property
    def has_news(self) -> bool:
        with self._changed:
            return self._newest != self._delivered

    def next_frame(self) -> bytes:
        """The newest frame, padded once if it is shorter than the last, to put out the LEDs beyond it."""
        with self._changed:
            lit_length = len(self._delivered) if any(self._delivered[len(self._newest) :]) else 0
            return self._newest.ljust(lit_length, b"\0")

    def delivered(self, frame: bytes) -> None:
        with self._changed:
            self._delivered = frame
            self._changed.notify_all()

    def drain(self, timeout: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest == self._delivered, timeout)
