"""Frames for the spare cells where the lights show the die and the players' lamps."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.art import colors as c
from companion.art.drawing import CELL, Figure, Item, Label, Text, box, centre, disc, line, shape
from companion.art.layout import Cell, Layout
from companion.art.lettering import paragraph, text_width
from companion.art.pictures.details import PIPS, die
from companion.art.pictures.home import DICE
from companion.base.text import Phrase

_PIP = Figure("pip", disc(0, 0, 34, c.WHITE, c.INK, 3))
_LAMP = Figure(
    "lamp",
    box(-11, 20, 22, 17, 5, c.SILVER),
    shape("M-12 23c0-13-17-15-17-33c0-35 58-35 58 0c0 18-17 20-17 33z", c.WHITE),
    line("M-19-11q1-12 12-15", c.YELLOW, 4),
)


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


def area_of(cells: Collection[Cell]) -> Area:
    rows, columns = [row for row, _ in cells], [column for _, column in cells]
    width, height = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
    return Area(min(columns) * CELL, min(rows) * CELL, width * CELL, height * CELL)


def panel(area: Area, tint: c.Tint) -> list[Item]:
    x, y, width, height = area
    return [
        box(x + 5, y + 5, width - 10, height - 10, 24, tint.soft),
        box(x + 12, y + 12, width - 24, height - 24, 17, tint.pale, None),
    ]


def tab(
    text: str, x: float, y: float, tint: c.Tint, room: float, size: float = 15, *, pale: bool = False
) -> list[Item]:
    """A word or two on a lozenge. A `pale` one lets an LED's light through."""
    size = min(size, size * (room - 1.4 * size) / max(1, text_width(text, size)))
    width, height = text_width(text, size) + 1.4 * size, 1.55 * size
    fill, ink = (c.WHITE, tint.deep) if pale else (tint.deep, c.WHITE)
    lozenge = box(-width / 2, -height / 2, width, height, height / 2, fill, ink, 2)
    return [Label(lozenge, Text(text, 0, 0.36 * size, size, ink, room=width - size)).at(x, y)]


def die_display(cells: Sequence[Cell], tint: c.Tint, language: str) -> list[Item]:
    """Nine cells are a die's face, and six are counted along."""
    area = area_of(cells)
    label = Phrase("art.die").say(language)
    if len(cells) == len(PIPS):
        faces = (
            die(face, c.WHITE, tint.deep).at(*centre(cell), 1.15) for face, cell in enumerate(cells, start=1)
        )
        return [*panel(area, tint), *faces, *tab(label, area.x + CELL, area.y + 13, tint, 90, 13)]
    pips = sorted({pip for face in PIPS.values() for pip in face})
    return [
        box(area.x + 4, area.y + 4, area.width - 8, area.height - 8, 46, tint.soft),
        *(_PIP.at(*centre(cells[pip])) for pip in pips),
        Label(*paragraph(label, 0, 0, 104, 60, 30)).at(*centre(cells[1])),
        DICE.at(*centre(cells[7]), 0.78),
    ]


def _lamp_display(cells: Sequence[Cell], language: str) -> list[Item]:
    area = area_of(cells)
    return [
        *panel(area, c.LEMON),
        *(_LAMP.at(x, y + 2, 0.8) for x, y in map(centre, cells)),
        *tab(Phrase("art.players").say(language), area.middle[0], area.y + 13, c.PEACH, 150, 14),
    ]


def dice_and_lamps(layout: Layout, language: str) -> list[Item]:
    """Those that the layout has room for."""
    items: list[Item] = []
    for cells in filter(None, (*layout.dice, layout.second_die)):
        items += die_display(cells, c.ROSE, language)
    return [*items, *_lamp_display(layout.lamps, language)] if layout.lamps else items
