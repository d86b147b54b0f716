"""Chooses the words for a phrase, so that the table does not always say the same.

The catalogue may hold forms of a text for the voice alone. They have `spoken.` in front of its key, and from
the second on a number behind it:

    "spoken.event.captured":    "{name} catches {other}!"
    "spoken.event.captured.2":  "Got you, {other}!"
"""

import re
from functools import cache
from itertools import count, takewhile

from companion.base.text import Phrase, catalogue
from companion.sound.pronouncing import read_out

_ONLY_A_VALUE = re.compile(r"\{\w+\}")


@cache
def wordings(key: str, language: str) -> tuple[str, ...]:
    """The keys of the ways to say a text. Those that a language has not translated are left out."""
    texts, english = catalogue(language), catalogue("en")

    def is_there(key: str) -> bool:
        is_english = (
            key in english and texts[key] == english[key] and not _ONLY_A_VALUE.fullmatch(str(texts[key]))
        )
        return key in texts and (language == "en" or not is_english)

    first = f"spoken.{key}"
    return (first if is_there(first) else key, *takewhile(is_there, (f"{first}.{n}" for n in count(2))))


def worded(say: Phrase, language: str, said_before: int = 0) -> str:
    """The wordings take turns. Each round starts one further on, so that no player always gets the same.

    >>> [worded(Phrase("event.captured", name="Ana", other="Tom"), "en", times) for times in range(2)]
    ['Ana catches Tom!', 'Got you, Tom!']
    """
    keys = wordings(say.key, language)
    rounds = said_before // len(keys) if len(keys) > 2 else 0
    return read_out(Phrase(keys[(said_before + rounds) % len(keys)], **say.values), language)
