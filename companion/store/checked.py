"""Checks on the JSON that the store holds. A check that fails raises `Damaged`, and nothing else does.

They look only at a value's shape. The limits on what people may type can change between releases, and
what an earlier release accepted must still open.

>>> field(parse_object('{"rolls": 12}'), "rolls", int)
12
"""

import json
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")
Object = Mapping[str, object]


class Damaged(Exception):
    """Something stored is not in any form that Companion writes."""


def to_text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def parse_text(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Damaged("it is not JSON") from error


def parse_object(text: str) -> Object:
    return of_kind(parse_text(text), dict)


def of_kind(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise Damaged(f"a value is not of type {kind.__name__}")
    return value


def field(values: Object, key: str, kind: type[T]) -> T:
    if key not in values:
        raise Damaged(f"'{key}' is missing")
    return of_kind(values[key], kind)


def optional(values: Object, key: str, kind: type[T]) -> T | None:
    return None if values.get(key) is None else field(values, key, kind)


def each(values: Object, key: str, kind: type[T]) -> tuple[T, ...]:
    """The items of the list under `key`."""
    return tuple(of_kind(item, kind) for item in field(values, key, list))
