"""The errors that a person can mend. Each message is one sentence that names the cause.

    raise BadInput(Phrase("error.file.empty"))

An error that can reach a phone is given a `Phrase`, so that each phone shows it in its own language.
One that only a terminal shows may be plain English. `str(error)` is always the English.
"""

from typing import Self

from companion.base.text import Phrase, translated


class CompanionError(Exception):
    """Shown to the user as it is, with no traceback."""

    @property
    def phrase(self) -> Phrase:
        message = self.args[0] if self.args else None
        return message if isinstance(message, Phrase) else Phrase("plain", text=str(self))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle would call the class with the message, but some of ours take keys and other values."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class BadInput(CompanionError):
    """A file, flag or request is not in the form that it should have."""


class Mistake(BadInput):
    """Bad input that says where it is, so that an editor can point at it. What is not known is None.

    `key` is the key at fault and `line` its line in the file. On a board, `space` is the number of the
    space, and `entry` counts the [[space]] entries from 0. `cause` is the sentence without its line.
    """

    def __init__(
        self, cause: Phrase, key: str | None = None, space: int | None = None, entry: int | None = None
    ) -> None:
        super().__init__(cause)
        self.cause, self.key, self.space, self.entry = cause, key, space, entry
        self.line: int | None = None

    def on_line(self, line: int | None) -> Self:
        """Starts the message with the line, if that is known."""
        if line is not None:
            self.line, self.args = line, (Phrase("error.on_line", line=line, cause=self.cause),)
        return self


class IllegalAction(CompanionError):
    """A well-formed action that the rules do not allow in this position."""


def cause_of(error: BaseException) -> Phrase | str:
    """Why the system or the database refused: translated if it is a common reason, or else in its words."""
    if isinstance(error, CompanionError):
        return cause_of(error.__cause__) if isinstance(error.__cause__, OSError) else error.phrase
    reason = error.__cause__ or error
    return translated("error.system.", getattr(reason, "strerror", None) or str(error))
