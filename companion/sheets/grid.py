"""The grid of walls that gives each LED its own cell: its measures, and the template to cut it by hand.

`companion.sheets.machines` makes the same grid for a laser cutter and a 3D printer.
"""

from typing import NamedTuple

from companion.art import colors as c
from companion.art.drawing import Item, box, line
from companion.base.text import Phrase
from companion.sheets.paper import PANEL, checked_paper, checked_pitch, leds_across, pitch_mm
from companion.sheets.pdf import to_pdf
from companion.sheets.tiling import Artwork, tiled

_END = 10.0  # Beyond the middle of the outer slot, so that the corners hold.


class Wall(NamedTuple):
    thickness: float
    height: float
    material: str


# Foam board would cover a panel's LEDs, so there the walls are card.
WALL_OF = {"30": Wall(5, 15, "foam"), "60": Wall(5, 10, "foam"), PANEL: Wall(1, 6, "card")}


def grid_pdf(*, paper: str, pitch: str, language: str) -> bytes:
    """The strips lie in pairs, slot to slot, so that one hole makes two slots."""
    paper, pitch = checked_paper(paper), checked_pitch(pitch)
    step, (thickness, height, material) = pitch_mm(pitch), WALL_OF[pitch]
    walls = leds_across(pitch) + 1
    length, depth = (walls - 1) * step + 2 * _END, 2 * walls * height
    items: list[Item] = []
    for pair in range(walls):
        top = 2 * pair * height
        items += [
            box(0, top, length, 2 * height, 0, None, c.INK, 0.3),
            line(f"M0 {top + height}H{length}", c.INK, 0.3),
        ]
        items += [
            box(
                _END + slot * step - thickness / 2, top + height / 2, thickness, height, 0, c.PINK, c.INK, 0.2
            )
            for slot in range(walls)
        ]
    title = Phrase(
        f"sheet.grid.title.{material}",
        count=2 * walls,
        length=round(length),
        height=round(height),
        thickness=round(thickness),
    ).say(language)
    note = Phrase("sheet.grid.note", half=walls).say(language)
    return to_pdf(tiled(Artwork(length, depth, tuple(items), title, note), paper, language), title, language)
