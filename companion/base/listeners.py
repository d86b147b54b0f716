"""Whoever wants to hear of a part's changes."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVarTuple

News = TypeVarTuple("News")


class Listeners(Generic[*News]):
    """They are called in order, on the thread that made the change, so they must be quick.

    >>> listeners = Listeners[str]()
    >>> listeners.add(print)
    >>> listeners.tell("Ana rolled")
    Ana rolled
    """

    def __init__(self) -> None:
        self._listeners: list[Callable[[*News], None]] = []

    def add(self, listener: Callable[[*News], None]) -> None:
        self._listeners.append(listener)

    def tell(self, *news: *News) -> None:
        for listener in self._listeners:
            try:
                listener(*news)
            except Exception:  # A fault in the lights must not keep a move from the phones.
                logging.getLogger("companion").exception("A listener failed.")
