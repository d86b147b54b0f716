"""The picture guide's signs: lights as they look, and presses of the buttons. Each is about its middle."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.art import colors as c
from companion.art.drawing import Item, Text, box, disc, dot, group, line, polar, shape, through
from companion.art.layout import Cell, Patch
from companion.lights.colors import Rgb

_NIGHT, _UNLIT = "#211a3d", "#8d89a3"


class Sign(NamedTuple):
    """A picture, and the width that it needs in a line of them."""

    width: float
    items: Sequence[Item]


def lights(
    lit: Mapping[Cell, Rgb], rows: int, columns: int, pitch: float, spaces: Iterable[Patch] = ()
) -> Sign:
    """A brighter light is drawn larger, so that the guide also works in black and white."""
    width, height, rim = columns * pitch, rows * pitch, 10
    items: list[Item] = [box(-rim, -rim, width + 2 * rim, height + 2 * rim, 18, _NIGHT, None)]
    for top, left, down, across in spaces:
        items.append(box(left * pitch, top * pitch, across * pitch, down * pitch, 12, _NIGHT, _UNLIT, 4))
    for (row, column), color in lit.items():
        # An LED that is turned down keeps its hue, where ink would turn muddy.
        level = max(color) / 255
        ink = bytes(round(part / level**0.6) for part in color)
        x, y = (column + 0.5) * pitch, (row + 0.5) * pitch
        items.append(dot(x, y, pitch * (0.06 + 0.42 * level), f"#{ink.hex()}"))
    return Sign(width + 2 * rim, [group(items, -width / 2, -height / 2)])


def _arrow(y: float, reach: float) -> Item:
    return line(f"M{-reach} {y}H{reach}m-20-18l20 18l-20 18", c.INK, 8)


def by_turns(one: Sign, other: Sign) -> Sign:
    """Two pictures that take turns, one above the other."""
    there = line(f"M{one.width / 2 + 8} -52q44 52 0 104m4-24l-4 24l24-4", c.INK, 6)
    items: list[Item] = [group(one.items, 0, -58), group(other.items, 0, 58), there, group([there], turn=180)]
    return Sign(one.width + 70, items)


def press(seconds: float = 0, *, menu: bool = False, onward: bool = True) -> Sign:
    """A finger on a button. A tap has sparks round it, and a hold has a stopwatch with its seconds."""
    cap: list[Item] = [box(-30, 8, 60, 26, 8, c.INK), box(-17, -2, 34, 14, 5, c.SILVER)]
    if not menu:
        cap = [shape("M-44 20q0-30 44-30t44 30z", c.RED), box(-54, 18, 108, 18, 7, c.SILVER)]
    fingers = "M-9-62v48q9 14 18 0v-34q8 11 16-1q8 9 15-3q8 7 13-5v-30l-7-16h-50q-30 22-24 43q9 8 19-10z"
    knuckles = line("M9-48v-16M25-49v-15M40-52v-12", c.INK, 3)
    items: list[Item] = [*cap, shape(fingers, c.SKIN, c.INK, 4), knuckles, box(-10, -118, 62, 17, 5, c.TEAL)]
    if seconds:
        hand = [(0, 0), *(polar(27, 10 * step) for step in range(round(9 * seconds) + 1))]
        watch: list[Item] = [box(-7, -41, 14, 10, 2, c.INK), disc(0, 0, 31, c.WHITE, c.INK, 5)]
        watch += [shape(through(hand) + "Z", c.YELLOW, None), Text(f"{seconds:g}", 0, 14, 40)]
        items.append(group(watch, -68, -58))
    else:
        sparks = (through([polar(34, turn), polar(56, turn)]) for turn in (-85, -55, 55, 85))
        items.append(group([line("".join(sparks), c.ORANGE, 7)], 0, -14))
    return Sign(170, [group(items, 8, 14), _arrow(88, 56)] if onward else [group(items, 20, 40)])


PLAY = Sign(110, [disc(0, 0, 52, c.MINT.soft, c.INK, 5), shape("M-15-26L28 0L-15 26z", c.INK)])
