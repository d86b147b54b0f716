"""Cuts a line of text into runs: stretches in one font and one direction, in their order on the page.

reportlab cannot join or reorder letters, nor embed colour and PostScript fonts. Pillow sets such runs as
fine pictures, in `bitmaps`.
"""

import ctypes
import re
import unicodedata
from ctypes.util import find_library
from functools import cache, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import features
from reportlab.pdfbase import pdfmetrics

from companion.art.scripts import clusters
from companion.sheets.fonts import Fonts, embeddable, is_emoji_font, opened, visible

BOX_EMS = 0.7
_MEASURING_PIXELS = 256
_THAI_OR_LAO = re.compile("[ \u0e00-\u0eff]+")  # Their letters do not join, though marks sit on them.
_FIRST_STRONG_LETTER_DECIDES = 0x40  # FRIBIDI_PAR_ON


class Run(NamedTuple):
    """Characters in one font. `embedded` is reportlab's name for the font, if it can set them as text."""

    text: str
    path: Path | None  # With no font, each character is printed as a box.
    embedded: str | None = None
    direction: Literal["ltr", "rtl"] | None = None


@lru_cache(maxsize=4096)
def ems(run: Run) -> float:
    """How wide the run is."""
    if run.path is None:
        return BOX_EMS * len(run.text)
    if run.embedded:
        return pdfmetrics.stringWidth(run.text, run.embedded, 1)
    font = opened(run.path, _MEASURING_PIXELS)
    return font.getlength(run.text, direction=run.direction) / font.size


def runs_in(text: str, bold: bool, fonts: Fonts) -> list[Run]:
    """A line's runs, from left to right. Each emoji is a run of its own."""
    line = unicodedata.normalize("NFC", re.sub(r"\s", " ", text))
    signs = clusters(line)
    paths, starts = fonts.for_each(signs, bold), [0, *accumulate(map(len, signs))]
    if (order := _levels_and_places(line)) is None:  # Boxes are better than words in the wrong order.
        paths = [None if _runs_leftwards(sign[0]) else path for sign, path in zip(signs, paths, strict=True)]
    levels, places = order or ([0] * len(line), range(len(line)))

    def kind(index: int) -> tuple[Path | None, int, int | None]:
        path = paths[index]
        return path, levels[starts[index]], index if path and is_emoji_font(path) else None

    by_place = {}
    for (path, level, _), group in groupby(range(len(signs)), kind):
        indexes = list(group)
        part = "".join(signs[index] for index in indexes)
        if visible(part):
            by_place[places[starts[indexes[0]]]] = _runs_in_one_font(part, path, level % 2 == 1)
    return [run for place in sorted(by_place) for run in by_place[place]]


@lru_cache(maxsize=1024)
def _runs_in_one_font(text: str, path: Path | None, leftwards: bool) -> list[Run]:
    """Pillow is slow, so its text is cut into the least that can be set alone, and each is set only once."""
    shown, can_shape = visible(text), features.check_feature("raqm")
    boxes = [Run(shown, None)]  # Unjoined, a word or an emoji would be wrong.
    if path is None:
        return boxes
    if is_emoji_font(path):
        return [Run(text if can_shape else shown, path)] if can_shape or len(shown) == 1 else boxes
    if any(map(_needs_shaping, shown)) or (leftwards and any(map(unicodedata.mirrored, shown))):
        pieces = clusters(text) if _THAI_OR_LAO.fullmatch(text) else re.split("( )", text)
        runs = [Run(piece, path, direction="rtl" if leftwards else "ltr") for piece in pieces if piece]
        return boxes if not can_shape else runs[::-1] if leftwards else runs
    embedded = embeddable(path)
    if embedded and all(ord(character) in embedded.face.charToGlyph for character in shown):
        return [Run(shown[::-1] if leftwards else shown, path, embedded.fontName)]
    return [Run(shown, path)]


@cache
def _needs_shaping(character: str) -> bool:
    return (
        (_runs_leftwards(character) and not "א" <= character <= "ת")  # Hebrew's letters do not join.
        or unicodedata.category(character)[0] == "M"
        or "\u0900" <= character <= "\u11ff"  # From Devanagari to the parts of Korean syllables.
        or character > "\uffff"
    )


def _runs_leftwards(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL", "AN", "RLE", "RLO", "RLI")


@cache
def _fribidi() -> ctypes.CDLL | None:
    """The library that puts words of mixed directions in order. Pillow needs it too."""
    name = find_library("fribidi") or find_library("fribidi-0") or find_library("libfribidi-0")
    return ctypes.CDLL(name) if name else None


def _levels_and_places(text: str) -> tuple[list[int], list[int]] | None:
    """Each character's level, which is odd where the text runs leftwards, and its place from the left.

    None if nothing runs leftwards, or if the library is not installed.
    """
    if not any(map(_runs_leftwards, text)) or (library := _fribidi()) is None:
        return None
    count = len(text)
    levels, places = (ctypes.c_int8 * count)(), (ctypes.c_int * count)()
    direction = ctypes.c_uint32(_FIRST_STRONG_LETTER_DECIDES)
    codes = (ctypes.c_uint32 * count)(*map(ord, text))
    library.fribidi_log2vis(codes, count, ctypes.byref(direction), None, places, None, levels)
    return list(levels), list(places)
