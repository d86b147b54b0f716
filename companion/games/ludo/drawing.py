"""Ludo's board, which is a cross of paths through a wood, and its printed rules."""

from itertools import cycle, product

from companion.art import colors as c
from companion.art.displays import area_of, dice_and_lamps, panel, tab
from companion.art.drawing import CELL, Drawing, Figure, Item, Point, box, centre, disc, heading
from companion.art.layout import Cell, Patch
from companion.art.leaflet import Leaflet, card
from companion.art.lettering import headline
from companion.art.pictures import scenery
from companion.art.pictures.details import die
from companion.art.story.spaces import explained
from companion.art.tiles import arrow, footprints, number_on_tile, tile
from companion.base.text import Phrase, board_text
from companion.games.ludo import pictures
from companion.games.ludo.layout import CROSS, ludo_layout
from companion.rules.board import GRID
from companion.rules.ludo import RING, Ludo

BARK = c.Tint("bark", "#fffaf0", "#e2cba4", "#7a5a32")
MOSS = "#bfe3a4"
EDGE = "#3d7a4f"
TURN_IN = arrow("turn-in", BARK)
_WOOD = (scenery.PINE, scenery.MUSHROOM, scenery.APPLE_TREE, scenery.FLOWERS, scenery.BUTTERFLY)
_TITLE_CELLS = Patch(CROSS, 4, 1, 5).cells


def _field(field: int, points: dict[str, Point], small: bool) -> list[Item]:
    x, y = here = points[str(field)]
    seat, step = divmod((field + 1) % RING, RING // 4)
    below = y + (16 if small else 9)
    if step == 0:
        tint, mark = BARK, TURN_IN.at(x, below, 0.9, heading(here, points[f"home-{seat}-1"]))
    elif step == 1:
        tint, mark = BARK, pictures.ANIMALS[seat].at(x + 5, below, 0.6)
    else:
        tint, mark = c.LEMON, footprints(c.PEACH).at(x, below, 0.9, heading(here, points[str(field + 1)]))
    return [tile(tint, step < 2).at(x, y), mark, *number_on_tile(field, here, tint, small)]


def _team(seat: int, cells: dict[str, Cell], language: str) -> list[Item]:
    yard = [cells[f"yard-{seat}-{piece}"] for piece in range(4)]
    items = panel(area_of(yard), BARK)
    items += [pictures.ANIMALS[seat].at(*centre(cell), 0.62) for cell in yard]
    items += tab(Phrase("ludo.yard").say(language), *area_of(yard).middle, BARK, 170, 17)
    for depth in range(1, 5):
        x, y = centre(cells[f"home-{seat}-{depth}"])
        items += [tile(BARK, True).at(x, y), pictures.BURROW.at(x, y, 0.95)]
        items.append(pictures.ANIMALS[seat].at(x, y + 15, 0.26))
    return items


def woodland(language: str, small: bool) -> Drawing:
    layout, size = ludo_layout(GRID), GRID * CELL
    cells = {name: patch.cells[0] for name, patch in layout.spaces.items()}
    points = {name: centre(cell) for name, cell in cells.items()}
    middle = (CROSS // 2, CROSS // 2)
    used = {*layout.lit, *_TITLE_CELLS, middle}
    free = [cell for cell in product(range(GRID), range(GRID)) if cell not in used]
    items: list[Item] = [box(0, 0, size, size, 0, MOSS, None)]
    items += [thing.at(*centre(cell), 0.72) for cell, thing in zip(free, cycle(_WOOD))]
    items += [item for field in range(RING) for item in _field(field, points, small)]
    items += [item for seat in range(4) for item in _team(seat, cells, language)]
    title = area_of(_TITLE_CELLS)
    items += [
        disc(*centre(middle), 48, c.LEMON.soft, c.INK, 2.5),
        pictures.OAK.at(*centre(middle), 0.78),
        *dice_and_lamps(layout, language),
        *headline(board_text(Ludo.title).say(language), *title.middle, title.width - 44, 84, 120),
    ]
    return Drawing(size, tuple(items), EDGE)


def ludo_leaflet(language: str) -> Leaflet:
    starts = ", ".join(map(str, range(0, RING, RING // 4)))
    return Leaflet(
        color=MOSS,
        ends=(pictures.RABBIT, pictures.HEDGEHOG),
        ready=Phrase("ludo.sheet.ready"),
        turn=Phrase("ludo.sheet.turn"),
        win=Phrase("ludo.sheet.win"),
        heading=Phrase("sheet.rules.on_the_way"),
        cards=[
            card(explained("ludo.yard"), pictures.RABBIT, c.MINT, language),
            card(explained("ludo.start"), pictures.SNAIL, c.AZURE, language, starts),
            card(explained("ludo.ring"), pictures.OWL, c.ROSE, language),
            card(explained("ludo.sheet.six"), Figure("", die(6).at(0, 0, 1.5, -8)), c.LILAC, language),
            card(explained("ludo.home"), pictures.BURROW, c.LEMON, language),
        ],
    )
