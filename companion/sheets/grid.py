"""The template for cutting by hand the grid of walls that gives each LED its own cell.

`companion.sheets.machines` makes the same grid for a laser cutter and a 3D printer.
"""

from companion.art import colors as c
from companion.art.drawing import Item, box, line
from companion.base.text import Phrase
from companion.sheets.paper import pitch_named
from companion.sheets.pdf import to_pdf
from companion.sheets.tiling import Artwork, tiled

_END = 10.0  # Beyond the middle of the outer slot, so that the corners hold.


def grid_pdf(*, paper: str, pitch: str, language: str) -> bytes:
    """The strips lie in pairs, slot to slot, so that one hole makes two slots."""
    base = pitch_named(pitch)
    walls, thickness, height = base.leds + 1, base.wall_thickness, base.wall_height
    length, depth = base.leds * base.step + 2 * _END, 2 * walls * height
    slots = [_END + slot * base.step - thickness / 2 for slot in range(walls)]
    items: list[Item] = []
    for pair in range(walls):
        top = 2 * pair * height
        items += [
            box(0, top, length, 2 * height, 0, None, c.INK, 0.3),
            line(f"M0 {top + height}H{length}", c.INK, 0.3),
            *(box(x, top + height / 2, thickness, height, 0, c.PINK, c.INK, 0.2) for x in slots),
        ]
    title = Phrase(
        f"sheet.grid.title.{base.wall_material}",
        count=2 * walls,
        length=round(length),
        height=round(height),
        thickness=round(thickness),
    ).say(language)
    note = Phrase("sheet.grid.note", half=walls).say(language)
    return to_pdf(tiled(Artwork(length, depth, items, title, note), paper, language), title, language)
