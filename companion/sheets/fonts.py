"""Finds a font for every character of a line, and notes those that no font has, which are printed as boxes.

reportlab's own Vera covers Western European languages. For a family's text in another script, the
computer's fonts are searched. reportlab cannot join or reorder letters, nor embed colour and PostScript
fonts, so Pillow sets such text as a fine picture.
"""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache, cached_property, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import Literal, NamedTuple

import reportlab
from PIL import ImageFont, features
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from uniseg.emoji import emoji_presentation

from companion.art.scripts import clusters
from companion.sheets.directions import levels_and_places, runs_leftwards

FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts"),
)
BOX_EMS = 0.7
_OWN_FONTS = Path(reportlab.__file__).with_name("fonts")
_VERA = {True: _OWN_FONTS / "VeraBd.ttf", False: _OWN_FONTS / "Vera.ttf"}  # By whether it is bold.
_EMOJI_PIXELS = (109, 160)  # To the em. A font of emoji bitmaps opens only at one of these sizes.
_NO_SUCH_CHARACTER = "\uffff"
_AS_EMOJI, _AS_TEXT, _KEYCAP = "\ufe0f", "\ufe0e", "\u20e3"
_MOST_VAIN_SEARCHES = 20
_THAI_OR_LAO = re.compile("[ \u0e00-\u0eff]+")  # Their letters do not join, though marks sit on them.


class Run(NamedTuple):
    """Characters in one font. `embedded` is reportlab's name for the font, if it can set them as text."""

    text: str
    path: Path | None  # With no font, each character is printed as a box.
    embedded: str | None = None
    direction: Literal["ltr", "rtl"] | None = None


@cache
def _embeddable(path: Path) -> TTFont | None:
    try:
        font = TTFont(str(path), str(path))
    except (TTFError, OSError):
        return None
    pdfmetrics.registerFont(font)
    return font


@lru_cache(maxsize=32)
def opened(path: Path, pixels: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    """At so many pixels to the em, or at the one size that a font of emoji has."""
    *sizes, last = _EMOJI_PIXELS if is_emoji_font(path) else (pixels,)
    for size in sizes:
        try:
            return ImageFont.truetype(str(path), size, layout_engine=layout)
        except OSError:
            continue
    return ImageFont.truetype(str(path), last, layout_engine=layout)


@cache
def is_emoji_font(path: Path) -> bool:
    return "emoji" in path.name.lower() or path.name.lower() == "seguiemj.ttf"


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def _visible(text: str) -> str:
    return text if text.isascii() else "".join(each for each in text if not _is_invisible(each))


def _is_emoji(cluster: str) -> bool:
    """Whether a phone shows it as a picture."""
    return _AS_TEXT not in cluster and any(
        c in (_AS_EMOJI, _KEYCAP) or emoji_presentation(c) for c in cluster
    )


@cache
def _needs_shaping(character: str) -> bool:
    return not _is_invisible(character) and (
        (runs_leftwards(character) and not "א" <= character <= "ת")  # Hebrew's letters do not join.
        or unicodedata.category(character)[0] == "M"
        or "\u0900" <= character <= "\u11ff"  # From Devanagari to the parts of Korean syllables.
        or character > "\uffff"
    )


def _plainness(path: Path, bold: bool) -> tuple[bool, ...]:
    """Sorts upright sans-serif fonts of the right weight first."""
    name = path.name.lower()
    fancy = any(word in name for word in ("italic", "oblique", "mono", "serif", "condensed", "light", "math"))
    return fancy, "sans" not in name, ("bold" in name) != bold


def _draws(path: Path, character: str) -> bool:
    """Whether a font draws the character as something other than its sign for one that it lacks."""
    if path.parent == _OWN_FONTS:
        own = _embeddable(path)
        return own is not None and ord(character) in own.face.charToGlyph
    try:
        font = opened(path, 16, ImageFont.Layout.BASIC)
        if font.getbbox(character) != font.getbbox(_NO_SUCH_CHARACTER) or character == " ":
            return True
        return bytes(font.getmask(character)) != bytes(font.getmask(_NO_SUCH_CHARACTER))
    except OSError:
        return False


class Fonts:
    """The fonts for one document. The next one searches afresh, and so finds a font installed meanwhile."""

    def __init__(self) -> None:
        self.missing: set[str] = set()
        self._served: dict[tuple[str, bool], list[Path]] = defaultdict(list)
        self._vain_searches: Counter[str] = Counter()
        self._draws, self._font_for = cache(_draws), cache(self._search)

    @cached_property
    def _installed(self) -> list[Path]:
        return sorted(
            Path(folder, name)
            for root in FONT_FOLDERS
            for folder, _, names in os.walk(os.path.expanduser(root))
            for name in names
            if name.lower().endswith((".ttf", ".otf", ".ttc")) and "lastresort" not in name.lower()
        )

    @cached_property
    def _emoji_fonts(self) -> list[Path]:
        return sorted(
            filter(is_emoji_font, self._installed), key=lambda path: "color" not in path.name.lower()
        )

    def _has(self, path: Path, text: str) -> bool:
        return all(self._draws(path, character) for character in _visible(text))

    def _search(self, cluster: str, bold: bool) -> Path | None:
        """A computer has hundreds of fonts, so those that have served the same script are tried first."""
        script = unicodedata.name(cluster[0], "").partition(" ")[0]  # Such as CJK or THAI.
        served = self._served[script, bold]
        likely = [*(self._emoji_fonts if _is_emoji(cluster) else ()), _VERA[bold], *served]
        if found := next((path for path in likely if self._has(path, cluster)), None):
            return found
        if self._vain_searches[script] >= _MOST_VAIN_SEARCHES:
            return None
        fonts = sorted(self._installed, key=lambda path: (is_emoji_font(path), _plainness(path, bold)))
        if found := next((path for path in fonts if self._has(path, cluster)), None):
            served.append(found)
        else:
            self._vain_searches[script] += 1
        return found

    def _fonts_of(self, signs: list[str], bold: bool) -> list[Path | None]:
        """A font for each sign. Letters, digits and spaces keep to the font before them where they can."""
        own = _VERA[bold]
        needed = [self._font_for(sign, bold) for sign in signs]
        foreign = {
            sign: path
            for sign, path in zip(signs, needed, strict=True)
            if path and path is not own and not is_emoji_font(path)
        }
        # A change of font would part letters that join, so a font that has them all comes first.
        others = list(dict.fromkeys(foreign.values())) or [own]
        current = next((path for path in others if self._has(path, "".join(foreign))), others[0])
        fonts = []
        for sign, path in zip(signs, needed, strict=True):
            if path and not is_emoji_font(path):
                path = current = current if path is current or self._has(current, sign) else path
            fonts.append(path)
        return fonts

    def runs(self, text: str, bold: bool) -> list[Run]:
        """A line's runs, from left to right. Each emoji is a run of its own."""
        line = unicodedata.normalize("NFC", "".join(" " if each.isspace() else each for each in text))
        signs = clusters(line)
        fonts, starts = self._fonts_of(signs, bold), [0, *accumulate(map(len, signs))]
        if (order := levels_and_places(line)) is None:  # In the wrong order, the words would be wrong.
            fonts = [
                None if runs_leftwards(sign[0]) else font for sign, font in zip(signs, fonts, strict=True)
            ]
        levels, places = order or ([0] * len(line), list(range(len(line))))

        def kind(index: int) -> tuple[Path | None, int, int | None]:
            font = fonts[index]
            return font, levels[starts[index]], index if font and is_emoji_font(font) else None

        placed = []
        for (font, level, _), group in groupby(range(len(signs)), kind):
            indexes = list(group)
            part = "".join(signs[index] for index in indexes)
            if _visible(part):
                placed.append((places[starts[indexes[0]]], _runs_of(part, font, level % 2 == 1)))
        runs = [run for _, some in sorted(placed, key=lambda each: each[0]) for run in some]
        self.missing.update(each for run in runs if run.path is None for each in run.text if each != " ")
        return runs


def own_font() -> str:
    font = _embeddable(_VERA[False])
    assert font
    return font.fontName


@lru_cache(maxsize=1024)
def _runs_of(text: str, path: Path | None, leftwards: bool) -> list[Run]:
    """Text in one font and one direction, from left to right.

    Pillow is slow, so its text is cut into the least that can be set alone, and each is set only once.
    """
    visible, can_shape = _visible(text), features.check_feature("raqm")
    boxes = [Run(visible, None)]  # Unjoined, a word or an emoji would be wrong.
    if path is None:
        return boxes
    if is_emoji_font(path):
        return [Run(text if can_shape else visible, path)] if can_shape or len(visible) == 1 else boxes
    if any(map(_needs_shaping, visible)) or (leftwards and any(map(unicodedata.mirrored, visible))):
        pieces = clusters(text) if _THAI_OR_LAO.fullmatch(text) else re.split("( )", text)
        runs = [Run(piece, path, direction="rtl" if leftwards else "ltr") for piece in pieces if piece]
        return boxes if not can_shape else runs[::-1] if leftwards else runs
    embedded = _embeddable(path)
    if embedded and all(ord(character) in embedded.face.charToGlyph for character in visible):
        return [Run(visible[::-1] if leftwards else visible, path, embedded.fontName)]
    return [Run(visible, path)]
