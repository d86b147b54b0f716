"""A page of pawns to cut out and fold, in every player's colour. Lengths are millimetres.

A pawn is a three-sided tower with no floor or roof. On a panel it stands between the four LEDs of a 20 mm
space, so their light shows all round it. Over a single LED it glows like a lantern.
"""

from functools import cache

from companion.art import colors as c
from companion.art.drawing import Figure, Item, Text, box, disc, group, line, shape, spikes
from companion.art.pictures.details import SMILE
from companion.base.palette import PALETTE, Color
from companion.base.text import Phrase
from companion.sheets.paper import Page, paper_size
from companion.sheets.words import small_print

FACE, HEIGHT = 12.0, 22.0
_TAB, _GAP, _MARGIN, _TOP = 5.0, 3.5, 14.0, 62.0
_A_ROW = 4
_UNIT = 0.2  # A face is drawn in these, so that its lines are as thick as those of other pictures.
_SHAPES = {
    "circle": "M-15 0C-15-20 15-20 15 0C15 20-15 20-15 0z",
    "square": "M-13-13H13V13H-13z",
    "triangle": "M0-17L15 11H-15z",
    "heart": "M0 15C-28-3-10-23 0-9C10-23 28-3 0 15z",
    "diamond": "M0-18L15 0L0 18L-15 0z",
    "star": spikes(5, 19, 9),
    "hexagon": "M-8-14H8L16 0L8 14H-8L-16 0z",
    "cross": "M-6-16H6V-6H16V6H6V16H-6V6H-16V-6H-6z",
}


@cache
def _face(color: Color) -> Figure:
    """The shape tells the colours apart for a player who cannot, and on a page in outlines."""
    width, height = FACE / _UNIT, HEIGHT / _UNIT
    return Figure(
        f"pawn-{color.name}",
        box(-width / 2, -height / 2, width, height, 0, color.hex, c.INK, 1),
        disc(0, -25, 23, c.CREAM, c.INK, 2),
        SMILE.at(0, -27, 1.05),
        group([shape(_SHAPES[color.shape], c.WHITE, c.INK, 2)], 0, 26, 1.15),
    )


def _flat(color: Color) -> list[Item]:
    """Three faces and the tab, from their top left."""
    tab = shape(f"M{3 * FACE:g} 0l{_TAB:g} 3V{HEIGHT - 3:g}l-{_TAB:g} 3z", c.SILVER, c.INK, 0.2)
    return [tab, *(_face(color).at((side + 0.5) * FACE, HEIGHT / 2, _UNIT) for side in range(3))]


def _how_to() -> list[Item]:
    """A flat pawn, and then the same one standing in the light of its space."""
    color = PALETTE[0]
    standing: list[Item] = [
        shape("M-15 9L0 2L15 9L0 16z", c.ROSE.soft, c.INK, 0.3),
        shape("M-6-13L4-16L6-13z", c.CREAM, c.INK, 0.25),
        _face(color).at(0, -2, _UNIT),
    ]
    arrow = line("M27 9h7m-2.5-2.5l2.5 2.5l-2.5 2.5", c.INK, 0.7)
    return [group(_flat(color), 0, 2.5, 0.6), arrow, group(standing, 48, 9, 0.8)]


def pawns_page(each: int, paper: str, language: str) -> Page:
    """`each` is the number of pawns in every colour."""
    width, height = paper_size(paper)
    across = 3 * FACE + _TAB + _GAP
    items: list[Item] = [
        Text(Phrase("sheet.pawns.title").say(language), _MARGIN, 22, 7, anchor="start"),
        *small_print(Phrase("sheet.pawns.how").say(language), _MARGIN, 39, 112, 26, 3.8),
        group(_how_to(), width - _MARGIN - 62, 26),
    ]
    for index, color in enumerate(color for color in PALETTE for _ in range(each)):
        row, column = divmod(index, _A_ROW)
        items.append(group(_flat(color), _MARGIN + column * across, _TOP + row * (HEIGHT + _GAP)))
    return Page(width, height, items)
