"""Puts words of mixed directions in their order on the page, by FriBiDi, which Pillow also needs."""

import ctypes
import unicodedata
from ctypes.util import find_library
from functools import cache

_FIRST_STRONG_LETTER_DECIDES = 0x40  # FRIBIDI_PAR_ON


@cache
def _fribidi() -> ctypes.CDLL | None:
    name = find_library("fribidi") or find_library("fribidi-0") or find_library("libfribidi-0")
    return ctypes.CDLL(name) if name else None


def runs_leftwards(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL", "AN", "RLE", "RLO", "RLI")


def levels_and_places(text: str) -> tuple[list[int], list[int]] | None:
    """Each character's level, which is odd where the text runs leftwards, and its place from the left.

    None if the text has both directions and the library is not installed.
    """
    count = len(text)
    if not any(map(runs_leftwards, text)):
        return [0] * count, list(range(count))
    if (library := _fribidi()) is None:
        return None
    levels, places = (ctypes.c_int8 * count)(), (ctypes.c_int * count)()
    direction = ctypes.c_uint32(_FIRST_STRONG_LETTER_DECIDES)
    codes = (ctypes.c_uint32 * count)(*map(ord, text))
    library.fribidi_log2vis(codes, count, ctypes.byref(direction), None, places, None, levels)
    return list(levels), list(places)
