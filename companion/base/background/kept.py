"""A small store of answers that took long to work out."""

import threading
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Kept(Generic[T]):
    """Remembers the `size` answers that were used last. Any thread may use it.

    >>> kept = Kept(2)
    >>> for word in ("one", "two", "three"):
    ...     _ = kept.keep(word, len(word))
    >>> kept.get("one"), kept.get("three")
    (None, 5)
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._answers: dict[Hashable, T] = {}

    def __contains__(self, key: Hashable) -> bool:
        with self._lock:
            return key in self._answers

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if key in self._answers:
                self._answers[key] = self._answers.pop(key)
            return self._answers.get(key)

    def keep(self, key: Hashable, answer: T) -> T:
        with self._lock:
            self._answers[key] = answer
            if len(self._answers) > self._size:
                del self._answers[next(iter(self._answers))]
        return answer
