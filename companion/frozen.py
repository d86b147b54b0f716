"""Frozen dataclasses that are quick to define.

`dataclass` compiles new source code for each method of each class, and the table has dozens to
define as it starts. These classes share their methods for comparing, hashing and printing instead.

>>> @frozen()
... class Throw:
...     face: int
>>> Throw(6), Throw(6) == Throw(6), len({Throw(1), Throw(1), Throw(2)})
(Throw(face=6), True, 2)
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


def _equals(self: Any, other: Any) -> Any:
    return self._key(self) == self._key(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(self._key(self))


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(*, slots: bool = False) -> Callable[[type[T]], type[T]]:
    """Stands for `dataclass(frozen=True)`."""

    def define(plain: type[T]) -> type[T]:
        made: Any = dataclass(frozen=True, slots=slots, eq=False, repr=False)(plain)
        made._key = attrgetter("__class__", *(each.name for each in fields(made)))
        made.__eq__, made.__hash__, made.__repr__ = _equals, _hash, _repr
        return made  # type: ignore[no-any-return]

    return define
