"""Fits words into a space without opening a font, from the rough widths of a wide typeface."""

import re
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from itertools import accumulate
from operator import sub

from companion.art.colors import INK, WHITE, YELLOW
from companion.art.drawing import Anchor, Item, Label, Text
from companion.art.scripts import right_to_left, smallest_pieces, unbreakable_pieces

LEADING = 1.2
_WIDTHS = {
    **dict.fromkeys("iíîïljI.,:;'’| \u00a0\u202f", 0.36),
    **dict.fromkeys("frt!¡()-", 0.47),
    **dict.fromkeys("csz", 0.6),
    **dict.fromkeys("mwMWœ%@шщжюыфШЩЖЮЫФ", 1.04),
}
_LONGEST_WORD = 20  # A shorter word is never broken: its letters shrink instead.
_SKIN_OR_JOINED = re.compile("[\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\U0001faff]")
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


@cache
def _ems(character: str) -> float:
    if character in "\ufe0f\u20e3":  # They make a wide picture of a narrow sign.
        return 0.3
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.15
    return _WIDTHS.get(character, 0.78 if character.isupper() else 0.7)


def text_width(text: str, size: float, bold: bool = True) -> float:
    return sum(map(_ems, _SKIN_OR_JOINED.sub("", text))) * size * (1 if bold else 0.89)


@lru_cache(maxsize=256)
def _measured(text: str, break_words: bool) -> tuple[list[str], list[float], list[float]]:
    """The text's pieces, and in ems where each begins and where its last letter ends.

    Fitting wraps the same text at size after size, so it is measured only once.
    """
    pieces = list(unbreakable_pieces(text))
    if break_words:
        pieces = [each for p in pieces for each in (smallest_pieces(p) if len(p) > _LONGEST_WORD else [p])]
    starts = [0.0, *accumulate(text_width(piece, 1) for piece in pieces)]
    return (
        pieces,
        starts,
        [start + text_width(p.rstrip(), 1) for start, p in zip(starts, pieces, strict=False)],
    )


@lru_cache(maxsize=256)
def _has_leftward_letters(text: str) -> bool:
    return any(map(right_to_left, set(text)))


def wrap(text: str, size: float, room: float, bold: bool = True) -> list[str]:
    """
    >>> wrap("Roll the die again", 10, 80)
    ['Roll the die', 'again']
    """
    ems = room / size / (1 if bold else 0.89)
    pieces, starts, ends = _measured(text, False)
    if max(map(sub, ends, starts), default=0) > ems:
        pieces, starts, ends = _measured(text, True)
    lines, first = [], 0
    while first < len(pieces):
        after = max(first + 1, bisect(ends, starts[first] + ems))
        lines.append("".join(pieces[first:after]).rstrip())
        first = after
    if not _has_leftward_letters(text):
        return lines or [""]
    # Each line is set by itself, so one that begins with a word of the other direction needs to be told.
    is_rtl = right_to_left(text)
    mark = _RIGHT_TO_LEFT_MARK if is_rtl else _LEFT_TO_RIGHT_MARK
    return [line if right_to_left(line) == is_rtl else mark + line for line in lines]


def fit(text: str, width: float, height: float, largest: float, bold: bool = True) -> tuple[list[str], float]:
    """The lines and the largest size at which the text fits the space."""
    size = largest
    while True:
        lines = wrap(text, size, width, bold)
        widest = max(text_width(line, size, bold) for line in lines)
        if widest <= width and len(lines) * size * LEADING <= height:
            return lines, size
        size *= 0.95


def paragraph(
    text: str,
    x: float,
    y: float,
    width: float,
    height: float,
    largest: float,
    color: str = INK,
    bold: bool = True,
    anchor: Anchor = "middle",
) -> list[Text]:
    """Text that fills at most `width` by `height`, with its middle at the height `y`."""
    lines, size = fit(text, width, height, largest, bold)
    first = y - (len(lines) - 1) * size * LEADING / 2 + size * 0.36
    return [
        Text(line, x, first + row * size * LEADING, size, color, anchor, bold, width)
        for row, line in enumerate(lines)
    ]


def headline(text: str, x: float, y: float, width: float, height: float, largest: float = 80) -> list[Item]:
    """A game's name in fat yellow letters, like a sticker. It is left out where it would be tiny."""
    lines = paragraph(text, x, y, width, height, largest, YELLOW)
    rims = [line._replace(color=WHITE, halo=(WHITE, line.size * 0.46)) for line in lines]
    letters = (line._replace(halo=(INK, line.size * 0.24)) for line in lines)
    return [Label(*rims, *letters, instead=()).at(0, 0)]
