"""Draws any course: Stay at Home, Snakes and Ladders, the Goose, or a family's own."""

from itertools import pairwise

from companion.art import colors as c
from companion.art.displays import dice_and_lamps
from companion.art.drawing import (
    CELL,
    Drawing,
    Figure,
    Item,
    Point,
    box,
    heading,
    line,
    middle_of,
    shape,
    through,
)
from companion.art.pictures.toys import QUESTION_BADGE
from companion.art.tiles import footprints, number_on_tile, picture_on_tile, quiet_tile, signpost, tile
from companion.games.race.course import Course, Theme
from companion.games.race.links import drawn_links, links_of
from companion.games.race.surroundings import HORIZON, Surroundings
from companion.rules.board import GRID

_SIZE = GRID * CELL
_ONWARD = Figure("onward", shape("M-5-8L7 0L-5 8z", c.WHITE, c.INK, 2))


def _ground(theme: Theme) -> list[Item]:
    if not theme.has_sky:
        return [box(0, 0, _SIZE, _SIZE, 0, theme.grass, None)]
    hills = f"M0 {HORIZON * CELL - 10}q150-50 300 0t300 0t300 0t300 0V{_SIZE}H0z"
    return [box(0, 0, _SIZE, _SIZE, 0, "#aee0ff", None), shape(hills, theme.grass, None)]


def _track(course: Course, points: dict[int, Point], small: bool) -> list[Item]:
    """The tiles, and the way from each to the next."""
    items: list[Item] = [line(through(points.values()), c.INK, 70)]
    quiet = bool(links_of(course.board))
    for number, point in points.items():
        tint, special = course.tint(number), bool(course.picture(number))
        items.append((quiet_tile(tint) if quiet and not special else tile(tint, special)).at(*point))
    for (number, (x, y)), (_, following) in pairwise(points.items()):
        turn = heading((x, y), following)
        items.append(_ONWARD.at((x + following[0]) / 2, (y + following[1]) / 2, 1, turn))
        if not (small or quiet or course.picture(number)):
            items.append(footprints(course.tint(number)).at(x, y + 3, 1, turn))
    return items


def _markings(course: Course, number: int, point: Point, small: bool) -> list[Item]:
    """What lies on a tile, above any snake or ladder that crosses it."""
    x, y = point
    tint, picture = course.tint(number), course.picture(number)
    signs = [] if small else course.signs(number)
    is_link = number in links_of(course.board)
    items: list[Item] = []
    if picture and not is_link:
        items.append(picture_on_tile(course.figure(number), point, small, bool(signs)))
    if course.hides_question(number):
        items.append(QUESTION_BADGE.at(x + 29, y - 29, 0.38))
    if is_link and picture == "snake" and len(signs) == 1 and number < 100:
        items.append(signpost(signs, (x + 22, y - 33), tint, 0.86))  # Below, it would hide the neck.
    elif signs:
        items.append(signpost(signs, (x, y + 38), tint, 0.92))
    return [*items, *number_on_tile(number, point, tint, small)]


def draw_course(course: Course, language: str, small: bool) -> Drawing:
    board, layout = course.board, course.layout
    points = {int(name): middle_of(patch) for name, patch in layout.spaces.items()}
    around = Surroundings(course, language)
    finale = around.finale()
    labels = [] if small or links_of(board) else around.labels()
    items = [*_ground(course.theme), *finale, *around.title(), *around.scenery(0.72 if small else 0.86)]
    items += dice_and_lamps(layout, language)
    clear_of_numbers = {number: (x + 9, y + 6) for number, (x, y) in points.items()}
    items += [*_track(course, points, small), *drawn_links(board, clear_of_numbers)]
    for number, point in points.items():
        items += _markings(course, number, point, small)
    return Drawing(_SIZE, (*items, *labels), course.theme.edge)
