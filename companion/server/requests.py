"""Reading a request's body and query."""

from collections.abc import Collection
from typing import Any

from flask import g, request

from companion.base import fields
from companion.base.reading import parse_json
from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.errors import BadInput

MAX_BODY_BYTES = 256 * 1024
MAX_BOARD_BYTES = 2 * 2**20  # From a host. The longest board file fits, in any script.
MAX_VERSION = 2**62


def body(known: Collection[str]) -> dict[str, Any]:
    """The JSON body, whatever its Content-Type. An empty body has no keys.

    Any body may carry a `version`, and a stale one is refused. The table checks it again under its lock.
    """
    try:
        text = request.get_data().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(Phrase("error.request.not_text")) from None
    values = fields.keyed(parse_json(text) if text.strip() else {}, "The request", [*known, "version"])
    seen = values.pop("version", None)
    g.seen = None if seen is None else fields.whole(seen, "'version'", -MAX_VERSION, MAX_VERSION)
    if g.seen not in (None, g.version):
        raise Refusal("stale")
    return values


def needed(values: dict[str, Any], key: str) -> Any:
    return fields.required(values, key, "The request")


def seen_version() -> int | None:
    """The `version` that `body` took out of the request."""
    seen: int | None = g.seen
    return seen


def number_in_query(key: str) -> int | None:
    text = request.args.get(key)
    return None if text is None else number_in_path(text, f"'{key}'")


def number_in_path(text: str, what: str) -> int:
    is_number = text.isascii() and text.isdigit() and len(text) < 20
    return fields.whole(int(text) if is_number else text, what, 0, MAX_VERSION)
