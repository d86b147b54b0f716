"""Safe Point's board for a panel. Each team has a lab, a row of medals and a lane of zombies, well apart."""

from companion.art import colors as c
from companion.art.displays import Area, tab
from companion.art.drawing import (
    CELL,
    Drawing,
    Figure,
    Item,
    Point,
    box,
    group,
    line,
    middle_of,
    shape,
    spikes,
)
from companion.art.layout import PANEL, Layout, Patch
from companion.art.panel import SIDE, area_under, chevron, gate, numbered, pictured, slab, spot
from companion.art.pictures import hazards
from companion.art.pictures.details import SPARKLE
from companion.art.tiles import footprints
from companion.base.text import Phrase
from companion.games.safe_point import pictures
from companion.games.safe_point.drawing import ARROW, EDGE, EMBLEMS, NIGHT, STEEL, zombie_lane
from companion.games.safe_point.layout import safe_point_layout
from companion.rules.safe_point import FULL_TEAM, MUD_BLOCKS, RING

_MIDDLE = SIDE / 2
_TWILIGHT = "#d3caf7"  # Night would swallow the pictures that the lights draw over the whole board.
_STAR = Figure("star-outline", shape(spikes(5, 30, 15), c.WHITE, "#d9a400", 3))

# What follows is seat 0's quarter, about the board's middle. The others are the same, turned.
_GROUNDS = Figure(
    "",
    box(-196, -606, 192, 420, 14, STEEL.deep, None),
    shape("M22-412V-556q0-18 18-18H30V-610H96v36H478q18 0 18 18V-412q0 16-16 16H38q-16 0-16-16z", STEEL.soft),
    line("M96-450H78q-15 0-15-15V-545", STEEL.deep, 7, (0.1, 15)),
    ARROW.at(63, -578, 1.05, -90),
    # The medals have white all round them, because a blue light is the very colour of the lilac ground.
    box(22, -386, 478, 184, 18, c.WHITE, c.LEMON.deep, 4),
    SPARKLE.at(62, -346, 1.5),
    SPARKLE.at(56, -250, 1.1),
    SPARKLE.at(464, -350, 1.2),
    *zombie_lane(Area(510, -592, 82, 384), 9),
)


def _turned(x: float, y: float, seat: int) -> Point:
    """Where a point of seat 0's quarter lies in another's."""
    at = complex(x, y) * 1j**seat
    return _MIDDLE + at.real, _MIDDLE + at.imag


def _block(block: int, layout: Layout) -> list[Item]:
    patch, following = (layout.spaces[str(each % RING)] for each in (block, block + 1))
    seat, step = divmod((block + 1) % RING, RING // len(EMBLEMS))
    fill, rim = STEEL.pale, STEEL.soft
    if block in MUD_BLOCKS:
        fill, rim, mark = c.WHITE, c.ORANGE, pictured(patch, hazards.MUD)
    elif step == 0:
        mark = pictured(patch, ARROW, 1.5, gate(patch, layout.spaces[f"corridor-{seat}-1"])[1])
    elif step == 1:
        mark = pictured(patch, EMBLEMS[seat], 0.9)
    else:
        fill, rim = c.CREAM, c.VIOLET
        mark = pictured(patch, footprints(c.LILAC), 1.3, gate(patch, following)[1])
    return [slab(patch, fill, rim), mark, numbered(patch, block)]


def _team(seat: int, layout: Layout, language: str) -> list[Item]:
    def label(key: str, x: float, y: float, tint: c.Tint) -> Item:
        words = tab(Phrase(key).say(language), 0, 0, tint, 230, 34, pale=True)
        return group(words, *_turned(x, y, seat), turn=(0, 90, 0, -90)[seat])

    items: list[Item] = [_GROUNDS.at(_MIDDLE, _MIDDLE, 1, 90 * seat)]
    for depth in range(1, 5):
        patch = layout.spaces[f"corridor-{seat}-{depth}"]
        at = middle_of(patch)
        mark = EMBLEMS[seat].at(*at, 0.72) if depth == 1 else ARROW.at(*at, 1.1, 90 * seat + 90)
        items += [slab(patch, STEEL.pale, STEEL.soft, 9), mark]
    for piece in range(FULL_TEAM):
        lab, saved = layout.spaces[f"lab-{seat}-{piece}"], layout.spaces[f"saved-{seat}-{piece}"]
        items += [spot(lab, STEEL.deep), pictures.SCIENTISTS[piece].at(*middle_of(lab), 0.66)]
        items += [spot(saved, c.LEMON.deep, 41), _STAR.at(*middle_of(saved))]
    for index, patch in enumerate(layout.countdown[seat :: len(EMBLEMS)]):
        items.append(hazards.ZOMBIE.at(*middle_of(patch), 0.56 + 0.05 * index, 8 - 5 * index))
    items += [EMBLEMS[seat].at(*_turned(x, -536, seat), 0.6) for x in (150, 450)]
    return [*items, label("space.lab", 300, -536, STEEL), label("art.saved", 300, -346, c.LEMON)]


def _safe_point(layout: Layout, language: str) -> list[Item]:
    items: list[Item] = [box(*area_under(Patch(6, 6, 4, 4)), 44, c.YELLOW, c.INK, 5)]
    for seat, emblem in enumerate(EMBLEMS):
        items.append(slab(layout.spaces[f"safe-{seat}"], c.WHITE, c.LEMON.deep, 15))
        items.append(emblem.at(*_turned(-1.22 * CELL, -1.22 * CELL, seat), 0.8))
    return [
        *items,
        pictures.SAFE_POINT.at(_MIDDLE, _MIDDLE - 22, 1.5),
        *tab(Phrase("space.safe").say(language), _MIDDLE, _MIDDLE + 52, c.PEACH, 330, 28),
    ]


def night_panel(language: str) -> Drawing:
    layout = safe_point_layout(PANEL)
    ring = [layout.spaces[name] for name in layout.track]
    items: list[Item] = [
        box(0, 0, SIDE, SIDE, 0, NIGHT, None),
        box(*area_under(Patch(2, 2, 12, 12)), 0, _TWILIGHT, c.INK, 8),
    ]
    items += [item for seat in range(len(EMBLEMS)) for item in _team(seat, layout, language)]
    items += [item for block in range(RING) for item in _block(block, layout)]
    items += [chevron(patch, ring[(block + 1) % RING], 0.85) for block, patch in enumerate(ring)]
    return Drawing(SIDE, (*items, *_safe_point(layout, language)), EDGE)
