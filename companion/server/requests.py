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


class Body(dict[str, Any]):
    """The values in a request's JSON. `seen` is the version of the game that its sender was looking at."""

    seen: int | None = None

    def needed(self, key: str) -> Any:
        return fields.required(self, key, "The request")

    def flag(self, key: str, usual: bool | None = None) -> bool:
        """A true or false. It must be given, unless there is a `usual` one."""
        return fields.flag(self.needed(key) if usual is None else self.get(key, usual), f"'{key}'")


def body(*keys: str) -> Body:
    """Reads the JSON body, whatever its Content-Type, and refuses any key but these. It may be empty.

    Any body may carry a `version`, and a stale one is refused. The table checks it again under its lock.
    """
    try:
        text = request.get_data().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(Phrase("error.request.not_text")) from None
    values = Body(fields.keyed(parse_json(text) if text.strip() else {}, "The request", [*keys, "version"]))
    if (seen := values.pop("version", None)) is not None:
        values.seen = fields.whole(seen, "'version'", -MAX_VERSION, MAX_VERSION)
        if values.seen != g.version:
            raise Refusal("stale")
    return values


def word_in_query(key: str, known: Collection[str], usual: str) -> str:
    return fields.one_of(request.args.get(key, usual), f"'{key}'", known)


def number_in_query(key: str) -> int | None:
    text = request.args.get(key)
    return None if text is None else number_in_path(text, f"'{key}'")


def number_in_path(text: str, what: str) -> int:
    is_number = text.isascii() and text.isdigit() and len(text) < 20
    return fields.whole(int(text) if is_number else text, what, 0, MAX_VERSION)
