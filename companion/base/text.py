"""The catalogue: every sentence that a player sees, one JSON file a language in `locales/`."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

_LOCALES = Path(__file__).parents[1] / "locales"
_PLACEHOLDER = re.compile(r"(\b\w+ )?\{(\w+)\}")


def _starts_with_a_vowel(words: str) -> bool:
    return unicodedata.normalize("NFD", words.lower()).startswith(tuple("aeiou"))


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
            before, value = match[1] or "", self.values[match[2]]
            words = value.say(language) if isinstance(value, Phrase) else str(value)
            if before.strip().lower() in texts["language.elisions"] and _starts_with_a_vowel(words):
                return f"{before[:-2]}’{words}"  # In French, "de " and "Ana" make "d’Ana".
            return before + words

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
    try:
        texts: dict[str, Any] = json.loads(path.read_bytes())
    except ValueError as error:  # Our own errors are put into words here, so this cannot be one of them.
        raise ValueError(f"{path} is not valid JSON: {error}") from error
    return texts if language == "en" else catalogue("en") | texts


@cache
def _keys_by_english(prefix: str) -> dict[str, str]:
    return {text: key for key, text in catalogue("en").items() if key.startswith(prefix)}


def translated(prefix: str, english: str) -> str | Phrase:
    """The phrase whose key has this prefix and whose English is these words, or else the words."""
    key = _keys_by_english(prefix).get(english)
    return Phrase(key) if key else english


def subject(what: str | Phrase) -> str | Phrase:
    """What an error is about: translated if the catalogue has these words, and otherwise as given.

    >>> subject("The name").say("fr"), subject("'length'")
    ('Le nom', "'length'")
    """
    return translated("subject.", what) if isinstance(what, str) else what


def board_text(text: str) -> Phrase:
    """A name or saying from a board file: translated if it is one of ours, otherwise as written."""
    key = _keys_by_english("board.").get(text)
    return Phrase(key) if key else Phrase("plain", text=text)
