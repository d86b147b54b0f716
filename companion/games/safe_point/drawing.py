"""Draws Safe Point's two maps.

Players choose their own colours, so nothing of a team's is printed in one. Its lab, door, corridor and
counters are all the same grey, and carry its emblem.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

from companion.art import colors as c
from companion.art.displays import Area, area_of, die_display, panel, tab
from companion.art.drawing import (
    CELL,
    Box,
    Drawing,
    Figure,
    Item,
    Paint,
    Point,
    Text,
    box,
    centre,
    disc,
    dot,
    group,
    heading,
    line,
    middle_of,
    polar,
    shape,
    spikes,
    through,
)
from companion.art.lettering import headline, paragraph
from companion.art.pictures import hazards, scenery
from companion.art.pictures.details import DAISY, SPARKLE
from companion.art.tiles import arrow, footprints, number_on_tile, tile
from companion.base.text import Phrase, board_text
from companion.games.safe_point import pictures
from companion.games.safe_point.layout import RING_RADIUS, ROUND_SIZE, round_points, safe_point_layout
from companion.rules.board import GRID
from companion.rules.safe_point import MUD_BLOCKS, RING, TITLE

EMBLEMS = (pictures.FLASK, pictures.ATOM, pictures.MAGNET, pictures.PLANET)
STEEL = c.Tint("steel", "#f7f7f9", "#cfd0d8", "#55566a")
_DUSK = c.Tint("dusk", "#b9b1e3", "#978cd0", c.INK)
"""The dice melt into the night, so that nobody takes one for a home."""
_QUARTER = RING // len(EMBLEMS)
NIGHT = "#5b4f9e"
EDGE = "#463b85"

ARROW = arrow("arrow", STEEL)
_MEDAL = Figure(
    "medal", disc(0, 0, 35, c.WHITE, STEEL.soft, 5), shape(spikes(5, 24, 12), "#fff3b8", "#e8b500", 2.5)
)
_HAVEN = Figure("haven", disc(0, 0, 48, STEEL.soft, c.INK, 2.5), dot(0, 0, 41, c.WHITE))

Points = Mapping[str, Point]


@cache
def _stone(tint: c.Tint, special: bool) -> Figure:
    return Figure(
        f"{'special' if special else 'plain'}-stone-{tint.name}",
        disc(0, 0, 48, tint.soft if special else c.CREAM, c.INK, 2.5),
        *([disc(0, 0, 42, tint.pale, tint.deep, 1.5)] if special else []),
    )


def zombie_lane(area: Area, pen: float) -> list[Item]:
    """It is fenced with black and yellow tape."""
    return [box(*area, 20, "#f3f9e8", c.INK, pen), Box(*area, 20, Paint(None, c.YELLOW, 4, (9, 15)))]


def _crest(seat: int, x: float, y: float, size: float) -> list[Item]:
    return [disc(x, y, 56 * size, c.WHITE, STEEL.deep, 3), EMBLEMS[seat].at(x, y, size * 0.86)]


def _block(block: int, points: Points, is_round: bool, small: bool) -> list[Item]:
    x, y = here = points[str(block)]
    seat, step = divmod((block + 1) % RING, _QUARTER)
    tint, emblem = STEEL, EMBLEMS[seat]
    below = y + (16 if small else 9)
    if block in MUD_BLOCKS:
        tint, mark = c.PEACH, hazards.MUD.at(x, below, 0.62)
    elif step == 0:
        mark = ARROW.at(x, below, 0.9, heading(here, points[f"corridor-{seat}-1"]))
    elif step == 1:
        mark = emblem.at(x, below, 0.56)
    else:
        tint = c.LEMON
        mark = footprints(c.PEACH).at(
            x, below + (4 if small else -4), 0.9, heading(here, points[str((block + 1) % RING)])
        )
    special = block in MUD_BLOCKS or step < 2
    if not is_round:
        return [tile(tint, special).at(x, y), mark, *number_on_tile(block, here, tint, small)]
    number = Text(str(block), x, y - 6, 40, halo=(c.CREAM, 9)) if small else Text(str(block), x, y - 21, 18)
    return [_stone(tint, special).at(x, y), mark, number]


def _ring(points: Points, is_round: bool, small: bool) -> list[Item]:
    return [item for block in range(RING) for item in _block(block, points, is_round, small)]


def _corridor(seat: int, points: Points, is_round: bool) -> list[Item]:
    path = [points[f"corridor-{seat}-{depth}"] for depth in range(1, 5)]
    inward = heading(path[0], path[1])
    stone = (_stone if is_round else tile)(STEEL, True)
    marks = [EMBLEMS[seat].at(*path[0], 0.6), *(ARROW.at(*point, 0.8, inward) for point in path[1:])]
    return [*(stone.at(*point) for point in path), *marks]


def _square(points: Points, kind: str, seat: int) -> tuple[list[Point], Area]:
    spots = [points[f"{kind}-{seat}-{piece}"] for piece in range(4)]
    return spots, Area(min(spots)[0] - CELL / 2, min(y for _, y in spots) - CELL / 2, 2 * CELL, 2 * CELL)


def _lab(seat: int, points: Points, language: str, size: int) -> list[Item]:
    spots, area = _square(points, "lab", seat)
    door = points[str(seat * _QUARTER)]
    nearest = min(spots, key=lambda spot: abs(spot[0] - door[0]) + abs(spot[1] - door[1]))
    way_out = group([ARROW.at(52, 0, 0.55)], *nearest, turn=heading(nearest, door))
    return [
        *panel(area, STEEL),
        *(pictures.SCIENTISTS[piece].at(*spot, 0.62) for piece, spot in enumerate(spots[:size])),
        *_crest(seat, *area.middle, 0.68),
        way_out,
        *tab(Phrase("space.lab").say(language), area.middle[0], area.y + 10, STEEL, 130, 15),
    ]


def _saved(seat: int, points: Points, language: str, size: int) -> list[Item]:
    spots, area = _square(points, "saved", seat)
    return [
        *panel(area, STEEL),
        *(_MEDAL.at(*spot, 0.85) for spot in spots[:size]),
        *_crest(seat, *area.middle, 0.45),
        *tab(Phrase("art.saved").say(language), area.middle[0], area.y + 10, STEEL, 130, 15),
    ]


def grid_board(language: str, small: bool, teams: Sequence[int]) -> Drawing:
    """`teams` has the number of scientists to draw for each seat."""
    layout = safe_point_layout(GRID)
    points = {name: middle_of(patch) for name, patch in layout.spaces.items()}
    size = GRID * CELL
    items: list[Item] = [box(0, 0, size, size, 0, NIGHT, None), *_ring(points, False, small)]
    for seat, team in enumerate(teams):
        lane = [patch.cells[0] for patch in layout.countdown[seat :: len(teams)]]
        x, y, width, height = area_of(lane)
        items += [
            *die_display(layout.dice[seat], _DUSK, language),
            *zombie_lane(Area(x + 7, y + 7, width - 14, height - 14), 8),
            *(hazards.ZOMBIE.at(*centre(cell), 0.6 + 0.07 * n, 8 - 8 * n) for n, cell in enumerate(lane)),
            *_corridor(seat, points, False),
            *_saved(seat, points, language, team),
            *_lab(seat, points, language, team),
        ]
        if not small:
            items += tab(Phrase("art.zombies").say(language), x + width / 2, y + 12, c.MINT, 92, 11)
    middle = size / 2
    items.append(box(middle - 97, middle - 97, 194, 194, 30, c.YELLOW))
    items += [_HAVEN.at(*points[f"safe-{seat}"], 0.86) for seat in range(len(teams))]
    items += [
        pictures.SAFE_POINT.at(middle, middle - 10, 0.95),
        *tab(Phrase("space.safe").say(language), middle, middle + 42, c.PEACH, 150, 16),
    ]
    return Drawing(size, tuple(items), EDGE)


def _night(language: str) -> list[Item]:
    """The corners outside the ring, about the map's centre."""
    half = ROUND_SIZE * CELL / 2
    items: list[Item] = [box(-half, -half, 2 * half, 2 * half, 0, NIGHT, None)]
    for across, down in product((-1, 1), repeat=2):
        stars = ((330, 762), (470, 690), (765, 340), (690, 480), (770, 770))
        items += [SPARKLE.at(across * x, down * y, 1.3) for x, y in stars]
        horde = ((672, 672, 1.9, 0), (530, 738, 1.05, 10), (738, 530, 1.05, -10))
        if (across, down) != (-1, -1):
            items += [hazards.ZOMBIE.at(across * x, down * y, size, turn) for x, y, size, turn in horde]
    title = headline(board_text(TITLE).say(language), 0, 0, 300, 170, 66)
    return [*items, group(title, -650, -650, 1, -45)]


def round_board(language: str, small: bool, teams: Sequence[int]) -> Drawing:
    """`teams` has the number of scientists to draw for each seat."""
    points = {name: (x * CELL, y * CELL) for name, (x, y) in round_points().items()}
    middle, radius = ROUND_SIZE * CELL / 2, RING_RADIUS * CELL
    grounds: list[Item] = [
        *_night(language),
        disc(0, 0, radius + 66, c.LEMON.soft, c.INK, 5),
        disc(0, 0, radius - 58, "#b4e6a2", c.INK, 3),
    ]
    garden = (
        (scenery.APPLE_TREE, 585, 40, 1.05),
        (scenery.PINE, 580, 68, 1),
        (scenery.CHERRY_TREE, 575, 79, 0.95),
        (scenery.FLOWERS, 425, 46, 0.75),
        (scenery.MUSHROOM, 425, 76, 0.65),
        (DAISY, 500, 79, 1),
        (DAISY, 500, 39, 1),
        (scenery.TUFT, 610, 50, 1),
    )
    for seat, emblem in enumerate(EMBLEMS):
        grounds += [thing.at(*polar(r, 90 * seat + angle), size) for thing, r, angle, size in garden]
        x, y = polar(512, 90 * seat + 57)
        grounds += [
            line(through([(0, 0), polar(radius - 50, 90 * seat)]), STEEL.deep, 50),
            disc(x, y, 66, STEEL.pale, STEEL.deep, 6),
            emblem.at(x, y, 0.98),
        ]
    grounds += [
        disc(0, 0, 368, "#ffeeb0", c.INK, 3),
        shape(spikes(28, 272, 250), c.YELLOW),
        dot(0, 0, 150, c.CREAM),
        pictures.SAFE_POINT.at(0, -32, 1.9),
        *paragraph(Phrase("space.safe").say(language), 0, 86, 210, 50, 36),
    ]
    items: list[Item] = [group(grounds, middle, middle), *_ring(points, True, small)]
    for seat, emblem in enumerate(EMBLEMS):
        safe = points[f"safe-{seat}"]
        x, y = polar(268, 90 * seat + 45)
        items += [*_corridor(seat, points, True), *_lab(seat, points, language, teams[seat])]
        items += [_MEDAL.at(*points[f"saved-{seat}-{piece}"], 1.1) for piece in range(teams[seat])]
        items += [_HAVEN.at(*safe), emblem.at(*safe, 0.5)]
        label = tab(Phrase("art.saved").say(language), 0, 0, STEEL, 150, 19)
        items.append(group(label, middle + x * 0.88, middle + y * 0.88, 1, (45, -45)[seat % 2]))
    return Drawing(2 * middle, tuple(items), EDGE)
