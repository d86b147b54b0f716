"""Draws any course for a panel: a road of tiles that fills the sheet, between walls that show the way."""

from itertools import cycle, pairwise, product

from companion.art import colors as c
from companion.art.drawing import CELL, Drawing, Item, Point, box, group, line, middle_of, shape, spikes
from companion.art.layout import PANEL, Patch
from companion.art.panel import SIDE, area_under, chevron, gate, named, numbered, pictured, signed, slab
from companion.art.pictures.details import SPARKLE
from companion.art.pictures.toys import QUESTION_BADGE
from companion.art.tiles import footprints
from companion.games.race.course import Course
from companion.games.race.links import drawn_links, links_of

Patches = dict[int, Patch]
_LINKS_ZOOM = 1.2


def _road_tint(number: int, patches: Patches) -> c.Tint:
    """The road changes colour as it goes on, so that one turn of a spiral differs from the next."""
    return c.RAINBOW[len(c.RAINBOW) * (number - min(patches)) // len(patches)]


def _walls(patches: Patches, color: str, width: float) -> list[Item]:
    """Along every side of a space, except where a piece goes on to the next."""
    owner = {cell: number for number, patch in patches.items() for cell in patch.cells}
    data = ""
    for row, column in product(range(PANEL + 1), repeat=2):
        here = owner.get((row, column))
        for beyond, way in (((row - 1, column), "h"), ((row, column - 1), "v")):
            there = owner.get(beyond)
            if here != there and (here is None or there is None or abs(here - there) > 1):
                data += f"M{column * CELL} {row * CELL}{way}{CELL}"
    # A path that is filled with ink stays solid on a sheet for colouring in.
    return [shape(data, c.INK, c.INK, width), line(data, color, width - 7)]


def _scenery(course: Course) -> list[Item]:
    """In the squares that the road leaves free, the largest first."""
    free = {*Patch(0, 0, PANEL, PANEL).cells}.difference(course.layout.lit)
    things = cycle(course.theme.small_scenery)
    items: list[Item] = []
    for side in (4, 3, 2, 1):
        for corner in sorted(free):
            square = Patch(*corner, side, side)
            if free.issuperset(square.cells):
                free.difference_update(square.cells)
                items.append(next(things).at(*middle_of(square), 0.72 * side))
    return items


def _finish(course: Course, patch: Patch) -> list[Item]:
    """The finish's picture on a rosette."""
    x, y = middle_of(patch)
    figure = course.figure(course.board.length)
    if min(patch.width, patch.height) == 1:
        return [pictured(patch, figure)]
    rosette: list[Item] = [
        shape(spikes(18, 84, 72), c.YELLOW),
        shape(spikes(18, 68, 68), c.WHITE, None),
        figure.at(0, -2, 1.12),
        *(SPARKLE.at(across, down, 1.1) for across, down in ((68, -68), (68, 68), (-68, 68))),
    ]
    return [group(rosette, x, y, min(patch.width, patch.height) / 2)]


def _markings(course: Course, number: int, patches: Patches, language: str) -> list[Item]:
    """The picture, name and signs of a special space, or else footprints."""
    patch, picture, signs = patches[number], course.picture(number), course.signs(number)
    tint, links = course.tint(number), links_of(course.board)
    if number == course.board.length:
        return _finish(course, patch)
    if not picture:
        if links or patch.width == patch.height == 1:
            return []
        _, onward = gate(patch, patches[number + 1])
        return [pictured(patch, footprints(_road_tint(number, patches)), 1.3, onward)]
    items: list[Item] = []
    if number in links and patch.height == 1:
        return []  # A sign would hide where the link begins.
    if number not in links:
        items.append(pictured(patch, course.figure(number), signed=bool(signs)))
        if (name := course.name(number)).key not in ("art.name.special", "space.question"):
            items += named(patch, name.say(language), tint)
    return [*items, signed(patch, signs, tint)] if signs else items


def _link_end(patch: Patch) -> Point:
    """Clear of the number, in the units in which snakes and ladders are drawn."""
    x, y = middle_of(patch)
    right, down = (0, 20) if patch.width == 1 else (40, 4)
    return (x + right) / _LINKS_ZOOM, (y + down) / _LINKS_ZOOM


def course_panel(course: Course, language: str) -> Drawing:
    patches = {int(name): patch for name, patch in course.layout.spaces.items()}
    is_roomy = all(min(patch.width, patch.height) > 1 for patch in patches.values())
    wall, inset = (26, 14) if is_roomy else (15, 8)
    items: list[Item] = [box(0, 0, SIDE, SIDE, 0, course.theme.grass, None), *_scenery(course)]
    items += [box(*area_under(patch), 0, _road_tint(n, patches).soft, None) for n, patch in patches.items()]
    for number, patch in patches.items():
        if course.picture(number):
            items.append(slab(patch, c.WHITE, course.tint(number).deep, inset, 5))
        else:
            items.append(slab(patch, c.WHITE, _road_tint(number, patches).deep, inset, 2))
    items += _walls(patches, course.theme.edge, wall)
    items += [chevron(*pair, 1.25 if is_roomy else 0.8) for pair in pairwise(patches.values())]
    ends = {number: _link_end(patch) for number, patch in patches.items()}
    items.append(group(drawn_links(course.board, ends), scale=_LINKS_ZOOM))
    for number, patch in patches.items():
        items += _markings(course, number, patches, language)
        if course.hides_question(number):
            area, scale = area_under(patch, inset), 0.3 * min(2, patch.width, patch.height)
            items.append(QUESTION_BADGE.at(area.x + 50 * scale, area.y + area.height / 2, scale))
        items.append(numbered(patch, number, inset))
    return Drawing(SIDE, tuple(items), course.theme.edge)
