"""Words on paper: setting them in lines, finding where they lie, and keeping them large enough to read."""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.art.drawing import Item, Label, Placed, Text, group
from companion.art.lettering import paragraph, text_width, wrap
from companion.art.scripts import right_to_left

SMALLEST_MM = 7.05 * 25.4 / 72
"""Nothing is printed under 7 pt. The little extra keeps rounding from taking a size below it."""
LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
"""How much of a line lies to the left of its `x`."""


def small_print(text: str, left: float, y: float, width: float, height: float, size: float) -> list[Text]:
    """A paragraph in thin letters, flush left, with its middle at the height `y`."""
    return paragraph(text, left, y, width, height, size, bold=False, anchor="start")


def lines_below(
    top: float, text: str, left: float, room: float, size: float, leading: float, bold: bool
) -> list[Text]:
    """A paragraph that hangs from `top`, along the side from which it is read."""
    first = Text("", left, top + size, size, anchor="start", bold=bold, room=room)
    if right_to_left(text):
        first = first._replace(x=left + room, anchor="end")
    lines = wrap(text, size, room, bold)
    return [first._replace(text=line, y=first.y + row * size * leading) for row, line in enumerate(lines)]


class Word(NamedTuple):
    """A line of text in its place. A point p of its own figure lies at `origin + factor * p`."""

    text: Text
    origin: complex
    factor: complex

    @property
    def size(self) -> float:
        return self.text.size * abs(self.factor)

    @property
    def width(self) -> float:
        """In its own figure's units, and on the wide side."""
        text = self.text
        return min(1.05 * text_width(text.text, text.size, text.bold), text.room or math.inf)

    def may_cross(self, point: complex, way: complex) -> bool:
        """A quick first look at whether it comes near the line through a point."""
        start = self.origin + self.factor * complex(self.text.x, self.text.y)
        return abs(((start - point) / way).imag) < self.width * abs(self.factor) + self.size + 1

    def is_near(self, point: complex, reach: float) -> bool:
        """Whether any of its letters may lie within `reach` of the point, along or across the line."""
        text, reach = self.text, reach / abs(self.factor)
        at = (point - self.origin) / self.factor
        if not text.y - text.size - reach < at.imag < text.y + 0.3 * text.size + reach:
            return False
        left = text.x - self.width * LEFT_OF_ANCHOR[text.anchor]
        return left - reach < at.real < left + self.width + reach


def words_in(items: Iterable[Item], origin: complex = 0, factor: complex = 1) -> Iterator[Word]:
    for item in items:
        if isinstance(item, Text):
            yield Word(item, origin, factor)
        elif isinstance(item, Placed) and not item.figure.name:
            turned = factor * cmath.rect(item.scale, math.radians(item.turn))
            yield from words_in(item.figure.items, origin + factor * complex(item.x, item.y), turned)


def legible(item: Item, scale: float = 1) -> Item:
    """The item, to be printed at `scale` millimetres to the unit, with no label too small to read."""
    if not isinstance(item, Placed) or item.figure.name:
        return item
    figure, x, y, own_scale, turn = item
    scale *= own_scale
    if not isinstance(figure, Label):
        return group((legible(part, scale) for part in figure.items), x, y, own_scale, turn)
    lacking = SMALLEST_MM / min((word.size * scale for word in words_in(figure.items)), default=math.inf)
    if lacking <= 1:
        return item
    if figure.instead is None:
        return item._replace(scale=own_scale * lacking)
    return group(figure.instead, x, y, own_scale, turn)
