"""Reads text, TOML and JSON as people's editors save them."""

import codecs
import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from companion.base.fields import shown
from companion.base.text import Phrase
from companion.errors import BadInput, CompanionError, cause_of

MAX_FILE_BYTES = 4 * 1024 * 1024
MAX_NESTING = 16
# A TOML string or comment. One that is never closed ends with its line or the file, so no search goes back.
STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?|#.*"
)
_DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{MAX_NESTING}}}")
_SELDOM_BY_CHANCE = "[\xa0-\u017f\u2010-\u20ac\ufeff\U0001f000-\U0001ffff]"
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
T = TypeVar("T")


class MixedEncodings(BadInput):
    """UTF-8 with stray bytes in it. `likely_text` takes those for Windows-1252."""

    def __init__(self, cause: Phrase, data: bytes) -> None:
        super().__init__(cause)
        self.likely_text = re.sub(
            "[\udc80-\udcff]",
            lambda stray: stray[0].encode(errors="surrogateescape").decode("cp1252"),
            data.decode("utf-8-sig", errors="surrogateescape"),
        )


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Starts any error raised inside with the file or place that it is about."""
    try:
        yield
    except CompanionError as error:
        raise BadInput(Phrase("error.in", source=str(source), cause=error.phrase)) from error


def _is_mixed(data: bytes) -> bool:
    """Whether bytes that are not all UTF-8 are so in part, as when two editors have saved one file.

    Windows-1252 can also form UTF-8 by chance, as the end of « café » does, but seldom a common letter.
    """
    clean = data.decode(errors="ignore")
    strays = len(data) - len(clean.encode())
    return bool(re.search(_SELDOM_BY_CHANCE, clean)) or sum(not c.isascii() for c in clean) > strays


def decode(data: bytes) -> str:
    """UTF-8, or what Notepad writes: UTF-16 with a byte-order mark, or Windows-1252.

    Nothing else is guessed. charset_normalizer does this worse: it refuses a short Windows-1252 file with
    "½ ¼ ¾ × ÷" in it, and when made less strict can misread "€€€" in UTF-8. The installer also reads the
    settings before any library is there.
    """
    with suppress(UnicodeError):
        try:
            text = data.decode("utf-16" if data.startswith(_UTF16_MARKS) else "utf-8")
        except UnicodeDecodeError as error:
            if error.encoding != "utf-8" or b"\0" in data:
                raise
            if _is_mixed(data):
                line = data.count(b"\n", 0, error.start) + 1
                raise MixedEncodings(Phrase("error.file.mixed", line=line), data) from None
            text = data.decode("cp1252")
        if "\0" not in text:
            return text.removeprefix("\ufeff")
    raise BadInput(Phrase("error.file.not_text"))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(Phrase("error.file.unreadable", cause=cause_of(error))) from error
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(Phrase("error.file.too_large", limit=MAX_FILE_BYTES // 2**20))
    return data


def read_text(path: Path) -> str:
    """A file that the table keeps. Unlike a new one, it must open even if its encodings are mixed."""
    try:
        return decode(read_bytes(path))
    except MixedEncodings as mixed:
        return mixed.likely_text


def tidied(text: str) -> str:
    """The text without a byte-order mark, and with one kind of line end."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _too_deep() -> BadInput:
    return BadInput(Phrase("error.file.too_deep", limit=MAX_NESTING))


def _check_nesting(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth >= MAX_NESTING:
            raise _too_deep()
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, depth + 1)


def _parsed(format_name: str, parse: Callable[[str], T], text: str) -> T:
    """An error gives the parser's own words, and what a word processor may have slipped in unseen."""
    try:
        value = parse(text)
        _check_nesting(value)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        cause = str(error)[:160] if text.strip() else Phrase("error.file.is_empty")
        if any(mark in text for mark in "“‘\u00a0"):
            cause = Phrase("error.file.retype", cause=cause)
        raise BadInput(Phrase("error.file.invalid", format=format_name, cause=cause)) from error
    return value


def parse_toml(text: str) -> dict[str, Any]:
    text = tidied(text)
    # This comes first, since tomllib's memory grows with the square of the parts in a key like a.b.c.
    if _DEEP_KEY.search(re.sub(STRING_OR_COMMENT, "", text)):
        raise _too_deep()
    return _parsed("TOML", tomllib.loads, text)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values:
            raise ValueError(f"the key {shown(key)} stands twice")
        values[key] = value
    return values


def parse_json(text: str) -> Any:
    loads = partial(json.loads, parse_constant=_refuse_constant, object_pairs_hook=_without_repeats)
    return _parsed("JSON", loads, tidied(text))
