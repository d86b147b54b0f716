"""What Unicode says about a family's words: what is one character to a reader, and where a line may break.

Latin text needs none of the library's tables, so they are loaded only for other scripts.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

_WORD = re.compile(r"[^ ]+(?: [!?:;»](?= |$))* *")  # French keeps a space before some marks.
_LATIN = re.compile("[\0-\u02ff\u2010-\u2027\u202f]*")
_VIRAMA = 9  # The class of the marks that tie two consonants together in the scripts of India.
# Thai and Lao write these vowels before, or after, the consonant that they belong to.
_VOWEL_BEFORE, _VOWEL_AFTER = "เแโใไເແໂໃໄ", "ะาๅๆະາໆ"


def right_to_left(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


@cache
def _edges(character: str) -> tuple[bool, bool]:
    """Whether it may belong with the character before it, and with the one after it."""
    from uniseg.graphemecluster import grapheme_cluster_break

    kind = grapheme_cluster_break(character).value
    joins_next = kind in ("L", "Prepend", "ZWJ") or unicodedata.combining(character) == _VIRAMA
    return kind not in ("Other", "LV", "LVT"), joins_next


@lru_cache(maxsize=4096)
def _clusters_in(stretch: str) -> tuple[str, ...]:
    from uniseg.graphemecluster import grapheme_clusters

    return tuple(grapheme_clusters(stretch))


def clusters(text: str) -> list[str]:
    """The characters as a reader counts them: a letter with its accents, or an emoji with all its parts.

    >>> clusters("a🇫🇷✌🏻")
    ['a', '🇫🇷', '✌🏻']
    """
    if _LATIN.fullmatch(text):
        return list(text)
    # The library is slow, so it sees only the short stretches in which characters may join, and each once.
    stretches, is_joined = [""], True
    for character in text:
        joins_last, joins_next = _edges(character)
        if not (is_joined or joins_last):
            stretches.append("")
        stretches[-1] += character
        is_joined = joins_next
    return [each for stretch in stretches for each in (_clusters_in(stretch) if stretch[1:] else stretch)]


_examples: dict[tuple[object, ...], str] = {}


@cache
def _example_of(character: str) -> str:
    """The first character seen that breaks lines as this one does. 字 can stand for 20,000 others."""
    from uniseg.linebreak import line_break

    kind = line_break(character), unicodedata.category(character), unicodedata.east_asian_width(character)
    return _examples.setdefault(kind, character)


@cache
def _may_break(before: str, after: str) -> bool:
    """The library is slow, so it is asked once for each pair of examples, and not about whole texts."""
    from uniseg.linebreak import line_break_breakables

    return bool(list(line_break_breakables(before + after))[-1])


def unbreakable_pieces(text: str) -> Iterator[str]:
    """A line may break after each of these, which keep their spaces.

    >>> list(unbreakable_pieces("Go, 「小明」。走!"))
    ['Go, ', '「小', '明」。', '走!']
    """
    for word in _WORD.findall(text):
        if _LATIN.fullmatch(word):
            yield word
            continue
        piece = before = ""
        for cluster in clusters(word):
            example = _example_of(cluster[0])
            if piece and _may_break(before, example):
                yield piece
                piece = ""
            piece, before = piece + cluster, example
        yield piece


def smallest_pieces(word: str) -> list[str]:
    """Where to break a word that no line can hold. In Thai and Lao, that can be a whole sentence.

    >>> smallest_pieces("ไปเลา")
    ['ไป', 'เลา']
    """
    pieces = [""]
    for cluster in clusters(word):
        joins = cluster in _VOWEL_AFTER or unicodedata.category(cluster[0])[0] in "PZ"
        if pieces[-1] and not joins and pieces[-1][-1] not in _VOWEL_BEFORE:
            pieces.append("")
        pieces[-1] += cluster
    return pieces
