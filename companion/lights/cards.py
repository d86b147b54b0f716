"""The menus' pictures. Each is a sign that a child can know without reading, and shows through any sheet."""

from collections.abc import Mapping, Sequence

from companion.art.layout import Cell
from companion.games.kind import MenuPicture
from companion.lights.colors import GOLD, GREEN, GREY, WHITE, Canvas, Rgb, dimmed
from companion.lights.elements import FAINT, PIPS
from companion.lights.surface import Surface, fill
from companion.rules.board import GRID
from companion.table.playback import Card

_RED, _BLUE, _YELLOW = (255, 0, 0), (40, 90, 255), (255, 255, 0)
INKS = {"r": _RED, "g": GREEN, "b": _BLUE, "y": _YELLOW, "w": WHITE, "o": GOLD}

# Each drawing starts at the grid's top left. The bottom row is kept for the page dots.
_STAR = """
    .....oo.....  ...oooooo...  ....oooo....  ....o..o...."""
_BACK = """
    ............  ............  ....w.......  ...ww.......  ..wwwwwwww..
    ..wwwwwwww..  ...ww.......  ....w......."""
_UNDO = """
    ............  ...y........  ..yy........  .yyyyyyy....  ..yy....y...
    ...y.....y..  .........y..  ........y...  ....yyyy...."""
_DOOR = """
    ............  .bbbbb......  .b..........  .b.......w..  .b.......ww.
    .b..wwwwwwww  .b.......ww.  .b.......w..  .b..........  .bbbbb......"""
_POWER = """
    .....rr.....  .....rr.....  ...r.rr.r...  ..r..rr..r..  .r...rr...r.
    .r........r.  .r........r.  ..r......r..  ...r....r...  ....rrrr...."""
_PHONE = """
    ..wwwwwww...  ..w.....w...  ..w.....w...  ..w.....w...  ..w.....w...
    ..w.....w...  ..w.....w...  ..wwwwwww...  ..www.www...  ..wwwwwww..."""
_DIGITS = (
    "www w.w w.w w.w www",
    ".w. ww. .w. .w. www",
    "www ..w www w.. www",
    "www ..w .ww ..w www",
    "w.w w.w www ..w ..w",
    "www w.. www ..w www",
    "www w.. www w.w www",
    "www ..w ..w ..w ..w",
    "www w.w www w.w www",
    "www w.w www ..w www",
)


def _drawn(rows: str, top: int = 0, left: int = 0) -> dict[Cell, Rgb]:
    return {
        (top + row, left + column): INKS[ink]
        for row, inks in enumerate(rows.split())
        for column, ink in enumerate(inks)
        if ink != "."
    }


def _number(number: int, top: int) -> dict[Cell, Rgb]:
    digits = str(number)[-3:]
    cells: dict[Cell, Rgb] = {}
    for place, digit in enumerate(digits):
        cells |= _drawn(_DIGITS[int(digit)], top, (GRID - 4 * len(digits)) // 2 + 4 * place)
    return cells


def _face(face: int, top: int, left: int) -> dict[Cell, Rgb]:
    """An asking phone's face is green, so that nobody takes it for a roll."""
    return {(top + pip // 3, left + pip % 3): GREEN for pip in PIPS[face]}


def _card(icon: Mapping[Cell, Rgb], *beads: Rgb) -> Card:
    return Card(tuple(icon.items()), beads)


BACK = _card(_drawn(_BACK), WHITE)
UNDO = _card(_drawn(_UNDO), _YELLOW, _YELLOW)
LEAVE = _card(_drawn(_DOOR), *[_BLUE] * 4)
POWER_OFF = _card(_drawn(_POWER), *[_RED] * 8)
WIRING_TEST = _card(_drawn("wwwwww " * 2 + "ww.... " * 2 + "wwww.. " * 2 + "ww.... " * 4, 1, 3))


def of_game(picture: MenuPicture) -> Card:
    return _card(_drawn(picture.rows), *(INKS[ink] for ink in picture.beads))


def own_board(number: int) -> Card:
    """A star, and which of the family's boards this is."""
    return _card(_drawn(_STAR) | _number(number, 5), *[GOLD] * number)


def players(colors: Sequence[Rgb], people: int) -> Card:
    """The number of people, over a block in each seat's colour. A bot's block is half grey."""
    icon = _number(people, 0)
    for index, color in enumerate(colors):
        row, column = divmod(index, 4)
        top, left = 6 + 3 * row, (GRID - 3 * min(4, len(colors) - 4 * row) + 1) // 2 + 3 * column
        icon |= {(top + down, left + right): color for down in (0, 1) for right in (0, 1)}
        if index >= people:
            icon |= {(top + 1, left): GREY, (top + 1, left + 1): GREY}
    return _card(icon, *colors[:people])


def admit(face: int) -> Card:
    return _card(_drawn(_PHONE) | _face(face, 2, 4), *[GREEN] * face)


def draw_card(surface: Surface, card: Card, hold: float, asking: int | None) -> Canvas:
    """`hold` is how far a hold has come, from 0 to 1."""
    return _on_grid(surface, card, hold, asking) if surface.cells else _on_strip(surface, card, hold)


def _on_grid(surface: Surface, card: Card, hold: float, asking: int | None) -> Canvas:
    icon = dict(card.icon)
    if asking:
        icon = {cell: color for cell, color in icon.items() if max(cell) > 3} | _face(asking, 0, 0)
    page, pages = card.page
    if hold:
        icon |= {(GRID - 1, column): WHITE for column in range(round(hold * GRID))}
    elif 1 < pages <= GRID:
        left = (GRID - pages) // 2
        icon |= {
            (GRID - 1, left + dot): WHITE if dot == page else dimmed(WHITE, FAINT) for dot in range(pages)
        }
    return {surface.cells[cell]: color for cell, color in icon.items()}


def _on_strip(surface: Surface, card: Card, hold: float) -> Canvas:
    """The beads repeat along the strip, in groups, so that everyone round the table sees."""
    beads, canvas = card.beads, {}
    period = len(beads) + 6
    for led in range(surface.count):
        if led % period < len(beads):
            canvas[led] = beads[led % period]
    gaps = (led for led in range(round(hold * surface.count)) if led % period >= len(beads))
    fill(canvas, gaps, dimmed(WHITE, FAINT))
    return canvas
