"""The picture guide's signs: lights as they look, and what stands in for words. Each is about its middle."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.art import colors as c
from companion.art.drawing import (
    Figure,
    Item,
    Text,
    box,
    disc,
    dot,
    group,
    line,
    polar,
    shape,
    spikes,
    through,
)
from companion.art.layout import Cell
from companion.lights.colors import Rgb

_NIGHT, _UNLIT = "#211a3d", "#3a3358"


class Sign(NamedTuple):
    """A picture, and the width that it needs in a line of them."""

    width: float
    items: Sequence[Item]


def ink(color: Rgb) -> str:
    return f"#{bytes(color).hex()}"


def figure(picture: Figure, size: float = 190) -> Sign:
    return Sign(size, [picture.at(0, 0, size / 100)])


def lights(lit: Mapping[Cell, Rgb], rows: int, columns: int, pitch: float) -> Sign:
    """A brighter light is drawn larger, so that the guide also works in black and white."""
    width, height, rim = columns * pitch, rows * pitch, 10
    items: list[Item] = [box(-rim, -rim, width + 2 * rim, height + 2 * rim, 18, _NIGHT, None)]
    for row in range(rows):
        for column in range(columns):
            x, y, color = (column + 0.5) * pitch, (row + 0.5) * pitch, lit.get((row, column), (0, 0, 0))
            if level := max(color) / 255:
                # An LED that is turned down keeps its hue, where ink would turn muddy.
                red, green, blue = (round(part / level**0.6) for part in color)
                items.append(dot(x, y, pitch * (0.1 + 0.4 * level), ink((red, green, blue))))
            else:
                items.append(dot(x, y, pitch * 0.1, _UNLIT))
    return Sign(width + 2 * rim, [group(items, -width / 2, -height / 2)])


def row_of_lights(colors: Sequence[Rgb], pitch: float = 50) -> Sign:
    return lights({(0, column): color for column, color in enumerate(colors)}, 1, len(colors), pitch)


def _arrow(y: float, reach: float) -> Item:
    return line(f"M{-reach} {y}H{reach}m-20-18l20 18l-20 18", c.INK, 8)


THEN = Sign(70, [_arrow(0, 30)])
MEANS = Sign(70, [line("M-24-13h48M-24 13h48", c.INK, 9)])


def by_turns(one: Sign, other: Sign) -> Sign:
    """Two pictures that take turns, one above the other."""
    side = one.width / 2 + 6
    there = line(f"M{side} -46q44 46 0 92m4-24l-4 24l24-4", c.INK, 6)
    return Sign(
        one.width + 70, [group(one.items, 0, -46), group(other.items, 0, 46), there, group([there], turn=180)]
    )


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


def pawns(color: Rgb, count: int = 1, *, asleep: bool = False) -> Sign:
    pawn: list[Item] = [
        shape("M-38 56q4-44 24-66h28q20 22 24 66z", ink(color), c.INK, 5),
        disc(0, -32, 28, ink(color), c.INK, 5),
    ]
    items: list[Item] = [group(pawn, 66 * (index - (count - 1) / 2), 6) for index in range(count)]
    if asleep:
        items += [
            line(f"M{x} {y}h{n}l-{n} {n}h{n}", c.LILAC.deep, 6) for x, y, n in ((36, -58, 16), (58, -92, 22))
        ]
    return Sign(50 + 66 * count, items)


def crossed_out(sign: Sign) -> Sign:
    reach = sign.width * 0.36
    return Sign(sign.width, [*sign.items, line(f"M-{reach} {reach}L{reach} -{reach}", c.ROSE.deep, 10)])


PAUSE = Sign(110, [disc(0, 0, 52, c.LILAC.soft, c.INK, 5), line("M-14-20v40M14-20v40", c.INK, 14)])
CUP = Sign(
    170,
    [
        line("M-44-54h-30q0 50 44 54M44-54h30q0 50-44 54", c.INK, 7),
        shape("M-48-72h96q4 80-38 92v28h26v22h-72v-22h26v-28q-42-12-38-92z", c.YELLOW, c.INK, 5),
        group([shape(spikes(5, 26, 11), c.WHITE)], 0, -30),
    ],
)
PLAY = Sign(110, [disc(0, 0, 52, c.MINT.soft, c.INK, 5), shape("M-15-26L28 0L-15 26z", c.INK)])
