"""Sets as a picture what reportlab cannot set as text: joined letters, and emoji."""

from functools import reduce
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from companion.art.colors import INK, WHITE
from companion.sheets.fonts import opened
from companion.sheets.runs import Run, ems

_EDGE = 36  # Of 255. A step in colour as large as this is a line in an emoji's outline.
_MARGIN = 4


class Bitmap(NamedTuple):
    """A picture, and where its top left corner lies from the start of the baseline. `em` is in its pixels."""

    image: Image.Image
    left: int
    top: int
    em: float


def letters(run: Run, pixels: int, rim_ems: float) -> Bitmap:
    """The letters in one bit a pixel, at so many pixels to the em. A rim fattens them on each side."""
    assert run.path
    font, rim = opened(run.path, pixels), round(rim_ems * pixels)
    left, top = -pixels - rim, -3 * pixels // 2 - rim  # Marks and flourishes reach well beyond the line.
    image = Image.new("1", (round(ems(run) * pixels) - 2 * left, pixels + rim - top))
    ImageDraw.Draw(image).text(
        (-left, -top), run.text, 1, font, "ls", direction=run.direction, stroke_width=rim
    )
    inked = image.getbbox() or (0, 0, 1, 1)
    return Bitmap(image.crop(inked), left + inked[0], top + inked[1], pixels)


def emoji(run: Run, *, outline: bool) -> Bitmap:
    """In colour as a phone shows it, or in lines alone."""
    assert run.path
    font = opened(run.path, 0)
    left, top, right, bottom = map(int, font.getbbox(run.text, anchor="ls"))
    left, top = left - _MARGIN, top - _MARGIN
    image = Image.new("RGBA", (right - left + _MARGIN, bottom - top + _MARGIN), (255, 255, 255, 0))
    ImageDraw.Draw(image).text((-left, -top), run.text, INK, font, anchor="ls", embedded_color=True)
    if not outline:
        return Bitmap(image, left, top, font.size)
    large = image.resize((2 * image.width, 2 * image.height), Image.Resampling.BICUBIC)  # For finer lines.
    return Bitmap(_outlined(large), 2 * left, 2 * top, 2 * font.size)


def _outlined(image: Image.Image) -> Image.Image:
    """Ink wherever the colour or the opacity changes sharply, and white inside to be coloured in."""
    flat = Image.alpha_composite(Image.new("RGBA", image.size, WHITE), image)
    flat.putalpha(image.getchannel("A"))
    steps = [
        ImageChops.difference(ImageChops.offset(flat, x, y), ImageChops.offset(flat, -x, -y))
        for x, y in ((1, 0), (0, 1), (1, 1), (1, -1))
    ]
    change = reduce(ImageChops.lighter, reduce(ImageChops.lighter, steps).split())
    lines = change.point(lambda step: 255 * (step >= _EDGE)).filter(ImageFilter.SMOOTH)
    drawn = Image.composite(Image.new("RGB", image.size, INK), Image.new("RGB", image.size, WHITE), lines)
    drawn.putalpha(ImageChops.lighter(image.getchannel("A"), lines))
    return drawn
