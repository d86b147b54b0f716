"""The catalogue: every sentence that a player sees, one JSON file a language in `locales/`."""

import re
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

from companion.reading import naming, parse_json, read_text

_LOCALES = Path(__file__).with_name("locales")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class PhraseJson(TypedDict):
    key: str
    values: "dict[str, str | int | PhraseJson]"


class Phrase:
    """A catalogue key and its values, put into words later in each reader's language.

    >>> str(Phrase("plain", text="Hello"))
    'Hello'
    """

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: "str | int | Phrase") -> None:
        self.key = key
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.values) == (other.key, other.values)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.values!r})"

    def __str__(self) -> str:
        return self.say("en")

    def say(self, language: str) -> str:
        texts = catalogue(language)
        text = texts[self.key]
        if isinstance(text, dict):
            text = text["one" if self.values["count"] in texts["language.singular"] else "other"]

        def filled(match: re.Match[str]) -> str:
            value = self.values[match[1]]
            return value.say(language) if isinstance(value, Phrase) else str(value)

        return _PLACEHOLDER.sub(filled, text)

    def to_json(self) -> PhraseJson:
        values = {name: v.to_json() if isinstance(v, Phrase) else v for name, v in self.values.items()}
        return {"key": self.key, "values": values}


def phrase_json(phrase: Phrase | None) -> PhraseJson | None:
    return phrase.to_json() if phrase else None


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _LOCALES.glob("*.json")))


@cache
def catalogue(language: str) -> dict[str, Any]:
    """A language's texts, with English wherever it has none."""
    path = _LOCALES / f"{language}.json"
    with naming(path):
        texts: dict[str, Any] = parse_json(read_text(path))
    return texts if language == "en" else catalogue("en") | texts


@cache
def _board_keys() -> dict[str, str]:
    return {text: key for key, text in catalogue("en").items() if key.startswith("board.")}


def board_text(text: str) -> Phrase:
    """A name or saying from a board file: translated if it is one of ours, otherwise as written."""
    key = _board_keys().get(text)
    return Phrase(key) if key else Phrase("plain", text=text)
