"""The ways in which the table says no to a well-formed command.

    raise NotAllowed("hosts_only")

The key names a sentence in the catalogue (`refusal.hosts_only`), so each phone shows it in its own language.
The class says what went wrong, and the server alone turns that into an HTTP status.
"""

from companion.base.text import Phrase
from companion.errors import CompanionError


class Refusal(CompanionError):
    """The command does not fit the table as it is now. The subclasses give other reasons."""

    def __init__(self, key: str, /, **values: str | int | Phrase) -> None:
        super().__init__(Phrase(f"refusal.{key}", **values))


class WrongValue(Refusal):
    """The command lacks a value that this game needs, or has one that it does not take."""


class NotIdentified(Refusal):
    """The table does not know who is asking."""


class NotAllowed(Refusal):
    """The sender may not do this."""


class Missing(Refusal):
    """What the command names is not there."""


class Busy(Refusal):
    """Too much is being asked at once, and the same command may work later."""
