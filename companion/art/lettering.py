"""Fits words into a space without opening a font, from the rough widths of a wide typeface."""

import re
import unicodedata
from collections.abc import Iterator

from companion.art.colors import INK, WHITE, YELLOW
from companion.art.drawing import Anchor, Item, Label, Text

LEADING = 1.2
_WIDTHS = {
    **dict.fromkeys("iíîïljI.,:;'’| \u00a0\u202f", 0.36),
    **dict.fromkeys("frt!¡()-", 0.47),
    **dict.fromkeys("csz", 0.6),
    **dict.fromkeys("mwMWœ%@шщжюыфШЩЖЮЫФ", 1.04),
}
_WORD = re.compile(r"[^ ]+(?: [!?:;»](?= |$))* *")  # French keeps a space before some marks.


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _joins_previous(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me", "Cf")


def text_width(text: str, size: float, bold: bool = True) -> float:
    def width(character: str) -> float:
        if _joins_previous(character):
            return 0
        if _is_wide(character):
            return 1.15
        return _WIDTHS.get(character, 0.78 if character.isupper() else 0.7)

    return sum(map(width, text)) * size * (1 if bold else 0.89)


def right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(character) for character in text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


def _pieces(text: str) -> Iterator[str]:
    """Where a line may break: after a word, or anywhere in a script that is written without spaces."""
    for word in _WORD.findall(text):
        if len(word) <= 20 and not any(map(_is_wide, word)):
            yield word
            continue
        piece = ""
        for character in word:
            starts_one = unicodedata.category(character)[0] in "LN" and (
                len(word) > 20 or _is_wide(character)
            )
            if piece and starts_one:
                yield piece
                piece = ""
            piece += character
        yield piece


def wrap(text: str, size: float, room: float, bold: bool = True) -> list[str]:
    """
    >>> wrap("Roll the die again", 10, 80)
    ['Roll the die', 'again']
    """
    lines = [""]
    for piece in _pieces(text):
        if lines[-1] and text_width((lines[-1] + piece).rstrip(), size, bold) > room:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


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
