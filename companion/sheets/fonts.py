"""Finds a font for every character of a line, and notes those that no font has, which are printed as boxes.

reportlab's own Vera covers Western European languages. For a family's text in another script, the
computer's fonts are searched. reportlab cannot join or reorder letters, nor embed colour and PostScript
fonts, so Pillow sets such text as a fine picture.
"""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import reportlab
from PIL import Image, ImageDraw, ImageFont, features
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from companion.art.lettering import right_to_left

FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts", "C:/Windows/Fonts"),
)
_OWN_FONTS = Path(reportlab.__file__).with_name("fonts")
_PIXELS = (218, 109, 160)  # To the em. Colour emoji fonts open only at one of the last two sizes.
_NO_SUCH_CHARACTER = "\uffff"
BOX_EMS = 0.7


class Run(NamedTuple):
    """Characters in one font. `embedded` is reportlab's name for the font, if it can set them as text."""

    text: str
    path: Path | None  # With no font, each character is printed as a box.
    embedded: str | None
    width: float  # In ems.


class Lettering(NamedTuple):
    """A run as a picture, with its edges in ems from the start of the baseline."""

    image: Image.Image
    left: float
    top: float
    width: float
    height: float


@cache
def _embeddable(path: Path) -> TTFont | None:
    try:
        font = TTFont(str(path), str(path))
    except (TTFError, OSError):
        return None
    pdfmetrics.registerFont(font)
    return font


def _opened(path: Path, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    for size in _PIXELS[:-1]:
        try:
            return ImageFont.truetype(str(path), size, layout_engine=layout)
        except OSError:
            continue
    return ImageFont.truetype(str(path), _PIXELS[-1], layout_engine=layout)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def _is_emoji(font: Path) -> bool:
    return "emoji" in font.name.lower()


def _needs_shaping(text: str) -> bool:
    return any(
        unicodedata.bidirectional(character) in ("R", "AL")
        or unicodedata.category(character)[0] == "M"
        or "\u0900" <= character <= "\u109f"  # From Devanagari to Myanmar.
        for character in text
        if not _is_invisible(character)
    )


def _plainness(path: Path, bold: bool) -> tuple[bool, ...]:
    """Sorts upright sans-serif fonts of the right weight first."""
    name = path.name.lower()
    fancy = any(word in name for word in ("italic", "oblique", "mono", "serif", "condensed", "light", "math"))
    return fancy, "sans" not in name, ("bold" in name) != bold


class Fonts:
    """The fonts for one document. The next one searches afresh, and so finds a font installed meanwhile."""

    def __init__(self) -> None:
        self._known: dict[tuple[Path, str], bool] = {}
        self.missing: set[str] = set()

    @cached_property
    def _installed(self) -> list[Path]:
        return sorted(
            Path(folder, name)
            for root in FONT_FOLDERS
            for folder, _, names in os.walk(os.path.expanduser(root))
            for name in names
            if name.lower().endswith((".ttf", ".otf", ".ttc")) and "lastresort" not in name.lower()
        )

    def _has(self, path: Path, character: str) -> bool:
        if _is_invisible(character):
            return True
        if character.isascii() and _is_emoji(path):
            return False  # Its digits are only parts of keycap pictures.
        if path.parent == _OWN_FONTS:
            own = _embeddable(path)
            return own is not None and ord(character) in own.face.charToGlyph
        if (path, character) not in self._known:
            try:
                font = _opened(path, ImageFont.Layout.BASIC)
                masks = [font.getmask(one) for one in (character, _NO_SUCH_CHARACTER)]
                differs = masks[0].size != masks[1].size or bytes(masks[0]) != bytes(masks[1])
                self._known[path, character] = differs or character == " "
            except OSError:
                self._known[path, character] = False
        return self._known[path, character]

    def _candidates(self, bold: bool) -> Iterator[Path]:
        yield _OWN_FONTS / ("VeraBd.ttf" if bold else "Vera.ttf")
        yield from sorted(self._installed, key=lambda path: _plainness(path, bold))

    def _split(self, text: str, bold: bool) -> list[tuple[str, Path | None]]:
        """The whole line in one font if one has it all, so that its words stay in their order."""
        for path in self._candidates(bold):
            if all(self._has(path, character) for character in text):
                return [(text, path)]
        parts: list[tuple[str, Path | None]] = []
        for character in text:
            so_far, font = parts[-1] if parts else ("", None)
            if font and self._has(font, character):
                parts[-1] = (so_far + character, font)
            else:
                fonts = (path for path in self._candidates(bold) if self._has(path, character))
                parts.append((character, next(fonts, None)))
        return parts[::-1] if right_to_left(text) else parts

    def runs(self, text: str, bold: bool) -> list[Run]:
        """A line's runs, from left to right."""
        plain = "".join(" " if character.isspace() else character for character in text)
        runs = [_run(part, path) for part, path in self._split(unicodedata.normalize("NFC", plain), bold)]
        self.missing.update(character for run in runs if run.path is None for character in run.text)
        self.missing.discard(" ")
        return runs


def _run(text: str, path: Path | None) -> Run:
    is_shaped = _needs_shaping(text)
    if path is None or (is_shaped and not features.check("raqm")):  # Unjoined, the word would be wrong.
        return Run(text, None, None, BOX_EMS * len(text))
    is_plain = not (is_shaped or _is_emoji(path)) and max(text, default="") <= "\uffff"
    if is_plain and (embedded := _embeddable(path)):
        visible = "".join(character for character in text if not _is_invisible(character))
        if all(ord(character) in embedded.face.charToGlyph for character in visible):
            return Run(visible, path, embedded.fontName, embedded.stringWidth(visible, 1))
    font = _opened(path)
    return Run(text, path, None, font.getlength(text) / font.size)


def lettering(text: str, path: Path, color: str, outline: float = 0) -> Lettering:
    """`outline` fattens the letters by so many ems on each side. Emoji are bitmaps, which have none."""
    font = _opened(path)
    fatter = 0 if _is_emoji(path) else round(outline * font.size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls", stroke_width=fatter))
    image = Image.new("RGBA", (right - left + 1, bottom - top + 1), color)
    image.putalpha(0)
    ImageDraw.Draw(image).text(
        (-left, -top), text, color, font, anchor="ls", stroke_width=fatter, embedded_color=not fatter
    )
    return Lettering(image, *(pixels / font.size for pixels in (left, top, image.width, image.height)))
