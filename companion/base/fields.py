"""Checks on untrusted values, shared by every file and request.

Each check takes `what`, the subject of its error's sentence. That is a key in quotes ("'length'"), a
`Phrase`, or English words that the catalogue lists under `subject.` ("The name").
"""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from companion.base.text import Phrase, subject
from companion.errors import BadInput, Mistake

What = str | Phrase

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def quoted(value: object) -> str | Phrase:
    """A value as an error quotes it: short, on one line, and safe to encode."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if value is None:
        return "null"
    if isinstance(value, list | tuple):
        return Phrase("error.a_list")
    if isinstance(value, Mapping):
        return Phrase("error.a_mapping")
    if isinstance(value, int) and abs(value) > 10**18:
        return Phrase("error.a_huge_number")
    text = repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 48 else f"{text[:47]}…"


def shown(value: object) -> str:
    """The same in English, for a terminal."""
    return str(quoted(value))


def _words(text: str) -> list[str]:
    """The words of a key or a choice, whatever capitals, dashes and spaces a keyboard put in."""
    kinds = ((c, unicodedata.category(c)) for c in unicodedata.normalize("NFKC", text[:300]).lower())
    return "".join(" " if kind in ("Pc", "Pd") else c for c, kind in kinds if kind != "Cf").split()


def spelt(key: str, known: Collection[str]) -> str | None:
    """The known key that someone typed.

    >>> spelt("Roll again", ["go_to", "roll_again"]), spelt("GoTo", ["go_to", "roll_again"])
    ('roll_again', 'go_to')
    """
    if key in known:
        return key
    letters = "".join(_words(key))
    return next((proper for proper in known if proper.replace("_", "").replace("-", "") == letters), None)


def suggestion(word: object, known: Collection[str]) -> Phrase:
    """The end of an error about an unknown word.

    >>> print(suggestion("prot", ["host", "port"]))
    did you mean 'port'?
    """
    nearest = difflib.get_close_matches(shown(word).strip("'").lower(), list(known), n=1)
    if nearest:
        return Phrase("error.did_you_mean", word=nearest[0])
    return Phrase("error.use_one_of", words=", ".join(known)) if known else Phrase("error.none_expected")


def misspelling(key: str, given: Collection[str]) -> str | None:
    """The one of the `given` keys that looks like a slip for `key`."""
    slips = difflib.get_close_matches(key, [str(word)[:60] for word in given], n=1, cutoff=0.8)
    return slips[0] if slips else None


@contextmanager
def about(key: str, space: int | None = None) -> Iterator[None]:
    """Marks any bad input inside as a mistake in this key, and on a board in this space."""
    try:
        yield
    except BadInput as error:
        raise Mistake(error.phrase, key, space) from error


def keyed(value: object, what: What, known: Collection[str], *, others: bool = False) -> dict[str, Any]:
    """A mapping whose keys are spelt as in `known`, whatever their case or dashes were.

    A key that is not known is an error, or is dropped if `others` is set.
    """
    if not isinstance(value, Mapping):
        raise BadInput(Phrase("error.not_mapping", what=subject(what), value=quoted(value)))
    result: dict[str, Any] = {}
    for key, item in value.items():
        proper = spelt(str(key), known)
        if proper in result:
            raise Mistake(Phrase("error.key_twice", what=subject(what), name=str(proper)), proper)
        if proper is not None:
            result[proper] = item
        elif not others:
            advice = suggestion(key, known)
            cause = Phrase("error.key_unknown", what=subject(what), name=quoted(key), advice=advice)
            raise Mistake(cause, str(key)[:60])
    return result


def required(values: Mapping[str, Any], key: str, what: What) -> Any:
    if key not in values:
        raise Mistake(Phrase("error.key_missing", what=subject(what), name=key), key)
    return values[key]


def whole(value: object, what: What, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise BadInput(Phrase("error.not_whole", what=subject(what), low=low, high=high, value=quoted(value)))
    return value


def number(value: object, what: What, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        limits = {"low": f"{low:g}", "high": f"{high:g}"}
        raise BadInput(Phrase("error.not_number", what=subject(what), value=quoted(value), **limits))
    return float(value)


def flag(value: object, what: What) -> bool:
    if not isinstance(value, bool):
        raise BadInput(Phrase("error.not_flag", what=subject(what), value=quoted(value)))
    return value


def one_of(value: object, what: What, known: Collection[str]) -> str:
    """One of the `known` words, in any letter case, and with or without a full stop after it."""
    if isinstance(value, str):
        if value in known:
            return value
        typed = _words(value.strip().removesuffix("."))
        for word in known:
            if _words(word) == typed:
                return word
    advice = suggestion(value, known)
    raise BadInput(Phrase("error.not_known", what=subject(what), value=quoted(value), advice=advice))


_PICTOGRAPH = (
    "[\u00a9\u00ae\u203c-\u3299\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]{0,8}"
)
_EMOJI = f"[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|{_PICTOGRAPH}(?:\u200d{_PICTOGRAPH}){{0,4}}"


def is_emoji(text: str) -> bool:
    """Whether this is one picture: a flag, a key cap, or a symbol with whatever is joined to it.

    >>> [is_emoji(text) for text in ("🦄", "👩🏽‍🚀", "🇫🇷", "🦄🦄", "a", "あ")]
    [True, True, True, False, False, False]
    """
    if text.isascii():  # Most pictures are named, and the pattern is slow to compile.
        return False
    return bool(re.fullmatch(_EMOJI, text)) and unicodedata.category(text[0]) not in ("Lo", "Lm", "Cf", "Zs")


def at_most(entries: Collection[object], what: What, most: int) -> None:
    if len(entries) > most:
        raise BadInput(Phrase("error.too_many", what=subject(what), length=len(entries), limit=most))


def listed(value: object, what: What, most: int) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise BadInput(Phrase("error.not_list", what=subject(what), value=quoted(value)))
    at_most(value, what, most)
    return list(value)


def line(value: object, what: What, longest: int) -> str:
    """One line of someone's text in any script, without the space around it."""
    if not isinstance(value, str):
        raise BadInput(Phrase("error.not_text", what=subject(what), value=quoted(value)))
    text = value.strip()
    if not text:
        raise BadInput(Phrase("error.empty", what=subject(what)))
    if len(text) > longest:
        raise BadInput(Phrase("error.too_long", what=subject(what), length=len(text), limit=longest))
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") or character in _DIRECTION_OVERRIDES:
            raise BadInput(Phrase("error.bad_character", what=subject(what), code=f"{ord(character):04X}"))
    return text


def visible(text: str, what: What) -> str:
    """Refuses a new name in which there is nothing to see. One that is already stored must still open."""
    if all(unicodedata.category(c) in ("Cf", "Mn", "Zs") or c in _BLANK_LETTERS for c in text):
        raise BadInput(Phrase("error.empty", what=subject(what)))
    return text


def check_version(values: Mapping[str, Any], what: str, newest: int) -> None:
    """A file with no `version` is version 1."""
    with about("version"):
        version = whole(values.get("version", 1), "'version'", 1, 10**6)
        if version > newest:
            raise BadInput(Phrase("error.newer", what=subject(what), version=version, newest=newest))
