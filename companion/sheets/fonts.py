"""Finds a font for every character of a line.

reportlab's own Vera covers Western European languages. For a family's text in another script, the
computer's fonts are searched.
"""

import os
import unicodedata
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path

import reportlab
from PIL import ImageFont
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from uniseg.emoji import emoji_presentation

FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts"),
)
_OWN_FONTS = Path(reportlab.__file__).with_name("fonts")
_VERA = {True: _OWN_FONTS / "VeraBd.ttf", False: _OWN_FONTS / "Vera.ttf"}  # By whether it is bold.
_NOTO_EMOJI_PIXELS, _APPLE_EMOJI_PIXELS = 109, 160  # To the em.
_NO_SUCH_CHARACTER = "\uffff"
_AS_EMOJI, _AS_TEXT, _KEYCAP = "\ufe0f", "\ufe0e", "\u20e3"
_MOST_VAIN_SEARCHES = 20


@cache
def embeddable(path: Path) -> TTFont | None:
    try:
        font = TTFont(str(path), str(path))
    except (TTFError, OSError):
        return None
    pdfmetrics.registerFont(font)
    return font


@lru_cache(maxsize=32)
def opened(path: Path, pixels: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    """At so many pixels to the em, or at the one size that a font of emoji has."""
    if is_emoji_font(path):
        with suppress(OSError):
            return ImageFont.truetype(path, _NOTO_EMOJI_PIXELS, layout_engine=layout)
        pixels = _APPLE_EMOJI_PIXELS
    return ImageFont.truetype(path, pixels, layout_engine=layout)


@cache
def is_emoji_font(path: Path) -> bool:
    return "emoji" in path.name.lower() or path.name.lower() == "seguiemj.ttf"


def visible(text: str) -> str:
    """Without the marks that only join characters, or choose their form or direction."""
    if text.isascii():
        return text
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")


def _is_emoji(cluster: str) -> bool:
    """Whether a phone shows it as a picture."""
    return _AS_TEXT not in cluster and any(
        c in (_AS_EMOJI, _KEYCAP) or emoji_presentation(c) for c in cluster
    )


def _plainness(path: Path, bold: bool) -> tuple[bool, ...]:
    """Sorts upright sans-serif fonts of the right weight first."""
    name = path.name.lower()
    fancy = any(word in name for word in ("italic", "oblique", "mono", "serif", "condensed", "light", "math"))
    return fancy, "sans" not in name, ("bold" in name) != bold


def _draws(path: Path, character: str) -> bool:
    """Whether a font draws the character as something other than its sign for one that it lacks."""
    if path.parent == _OWN_FONTS:
        own = embeddable(path)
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
        return all(self._draws(path, character) for character in visible(text))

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

    def for_each(self, signs: list[str], bold: bool) -> list[Path | None]:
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
                if path is not current and not self._has(current, sign):
                    current = path
                path = current
            fonts.append(path)
        return fonts


def own_font() -> str:
    font = embeddable(_VERA[False])
    assert font
    return font.fontName
