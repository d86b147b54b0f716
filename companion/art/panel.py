"""The spaces of a board that is drawn for a panel, where each covers one LED or several.

What lies over an LED is nearly white, so that a piece's light keeps its colour. Colour goes on the rims.
"""

import math

from companion.art import colors as c
from companion.art.displays import Area
from companion.art.drawing import CELL, Figure, Item, Point, Text, box, disc, heading, middle_of, shape
from companion.art.layout import PANEL, Patch
from companion.art.lettering import paragraph, text_width
from companion.art.tiles import Signs, lozenge, signs_width

SIDE = PANEL * CELL
_NUMBER = 48  # Ten pixels high on a small phone.
_SMALLEST_SIGN = 1.67  # Its figure is then printed at 7 pt.
_ONWARD = Figure("chevron", shape("M-8-14L12 0L-8 14z", c.WHITE, c.INK, 3))


def area_under(patch: Patch, inset: float = 0) -> Area:
    top, left, height, width = (CELL * leds for leds in patch)
    return Area(left + inset, top + inset, width - 2 * inset, height - 2 * inset)


def slab(patch: Patch, fill: str, rim: str, inset: float = 7, pen: float = 4) -> Item:
    """A space's tile, centred on its LEDs."""
    return box(*area_under(patch, inset), 8 + 1.2 * inset, fill, rim, pen)


def spot(patch: Patch, rim: str, radius: float = 45) -> Item:
    """A round space over one LED, where one piece waits."""
    return disc(*middle_of(patch), radius, c.WHITE, rim, 4)


def gate(patch: Patch, following: Patch) -> tuple[Point, float]:
    """The middle of the edge that two spaces share, and the heading with which a piece crosses it."""
    a, b = area_under(patch), area_under(following)
    left, right = max(a.x, b.x), min(a.x + a.width, b.x + b.width)
    top, bottom = max(a.y, b.y), min(a.y + a.height, b.y + b.height)
    turn = heading((a.x, 0), (b.x, 0)) if left == right else heading((0, a.y), (0, b.y))
    return ((left + right) / 2, (top + bottom) / 2), turn


def chevron(patch: Patch, following: Patch, scale: float = 1) -> Item:
    at, turn = gate(patch, following)
    return _ONWARD.at(*at, scale, turn)


def _zoom(patch: Patch) -> float:
    """How much larger things are drawn than on a space of 2×2 LEDs."""
    return math.pow(max(1, min(patch.width, patch.height) / 2), 0.7)


def numbered(patch: Patch, number: int, inset: float = 7) -> Text:
    """In the corner, where neither a pawn nor a piece on the screen hides it."""
    area, digits = area_under(patch, inset + 5), str(number)
    size = min(_NUMBER * _zoom(patch), area.width / text_width(digits, 1))
    return Text(digits, area.x, area.y + 0.82 * size, size, c.INK, "start", halo=(c.WHITE, size / 6))


def pictured(patch: Patch, figure: Figure, size: float = 1, turn: float = 0, *, signed: bool = False) -> Item:
    """A picture in the room that the number leaves, and the signs too if the space is `signed`."""
    x, y = middle_of(patch)
    right: float
    down: float
    match patch.width, patch.height:
        case 1, 1:
            right, down, scale = (24, -2, 0.34) if signed else (12, 20, 0.46)
        case 1, _:
            right, down, scale = (0, 2, 0.76) if signed else (0, 26, 0.8)
        case _, 1:
            right, down, scale = (54, 0, 0.7) if signed else (40, 0, 0.76)
        case across, along:
            half = min(across, along) / 2
            right, down, scale = (half * each for each in ((16, -4, 0.98) if signed else (8, 14, 1.16)))
    return figure.at(x + right, y + down, scale * size, turn)


def signed(patch: Patch, signs: Signs, tint: c.Tint) -> Item:
    """At the foot of the space. A narrow one shows as many as fit, and the first is where a jump leads."""
    area, is_flat = area_under(patch, 5), patch.height == 1
    room = area.width - (78 if is_flat and patch.width > 1 else 0)
    while len(signs) > 1 and (signs_width(signs) + 10) * _SMALLEST_SIGN > room:
        signs = signs[:-1]
    largest = _SMALLEST_SIGN if is_flat else 2.1 * _zoom(patch)
    scale = max(_SMALLEST_SIGN, min(largest, room / (signs_width(signs) + 10)))
    lift = 11 * scale + (0 if min(patch.width, patch.height) == 1 else 7)
    return lozenge(signs, tint, pale=True).at(area.x + room / 2, area.y + area.height - lift, scale)


def named(patch: Patch, name: str, tint: c.Tint) -> list[Text]:
    """Beside the number, if the space is large enough to have room for its name."""
    area, zoom = area_under(patch, 22), _zoom(patch)
    if min(patch.width, patch.height) < 3:
        return []
    left = 76 * zoom
    words = paragraph(
        name,
        area.x + (area.width + left) / 2,
        area.y + 24 * zoom,
        area.width - left,
        48 * zoom,
        28 * zoom,
        tint.deep,
    )
    return (
        [word._replace(halo=(c.WHITE, 5)) for word in words] if words[0].size >= 15 * _SMALLEST_SIGN else []
    )
