"""Ludo's board for a panel: a cross of paths, with a clearing in each corner of the wood."""

from itertools import product

from companion.art import colors as c
from companion.art.displays import tab
from companion.art.drawing import Drawing, Item, box, disc, middle_of
from companion.art.layout import PANEL, Layout, Patch
from companion.art.panel import SIDE, area_under, chevron, gate, numbered, pictured, slab, spot
from companion.art.pictures import scenery
from companion.art.pictures.details import DAISY
from companion.art.tiles import footprints
from companion.base.text import Phrase
from companion.games.ludo import pictures
from companion.games.ludo.drawing import BARK, EDGE, MOSS, TURN_IN
from companion.games.ludo.layout import ludo_layout
from companion.rules.ludo import RING

_CORNER, _ARM = Patch(0, 11, 5, 5), Patch(0, 5, 7, 6)
_HOME_WAY = Patch(1, 7, 6, 2)
_TREES = (scenery.PINE, scenery.APPLE_TREE, scenery.MUSHROOM, scenery.FLOWERS)


def _field(field: int, layout: Layout) -> list[Item]:
    patch, following = (layout.spaces[str(each % RING)] for each in (field, field + 1))
    seat, step = divmod((field + 1) % RING, RING // 4)
    if step == 0:
        mark = pictured(patch, TURN_IN, 1.5, gate(patch, layout.spaces[f"home-{seat}-1"])[1])
    elif step == 1:
        mark = pictured(patch, pictures.ANIMALS[seat])
    else:
        mark = pictured(patch, footprints(c.PEACH), 1.3, gate(patch, following)[1])
    return [slab(patch, c.CREAM, c.LIME if step > 1 else c.ORANGE, 8, 6), mark, numbered(patch, field)]


def _home(seat: int, layout: Layout) -> list[Item]:
    items: list[Item] = [box(*area_under(_HOME_WAY.turned(seat, PANEL), 2), 18, BARK.deep)]
    for depth in range(1, 5):
        patch = layout.spaces[f"home-{seat}-{depth}"]
        (x, y), scale = middle_of(patch), 0.8 * min(patch.width, patch.height)
        items += [slab(patch, BARK.pale, BARK.soft, 11), pictures.BURROW.at(x, y - 4 * scale, scale)]
        items.append(pictures.ANIMALS[seat].at(x, y + 11 * scale, 0.3 * scale))
    return items


def _yard(seat: int, layout: Layout, language: str) -> list[Item]:
    x, y = middle_of(_CORNER.turned(seat, PANEL))
    items: list[Item] = [disc(x, y, 222, "#f1e4cb", BARK.deep, 5)]
    for tree, (right, down) in zip(_TREES, product((-1, 1), repeat=2), strict=True):
        items.append(tree.at(x + 202 * right, y + 200 * down, 0.82))
    items += [
        DAISY.at(x + right, y + down, 1.3) for right, down in ((0, -178), (0, 178), (-178, 0), (178, 0))
    ]
    for piece in range(4):
        patch = layout.spaces[f"yard-{seat}-{piece}"]
        items += [spot(patch, BARK.deep, 62), pictures.ANIMALS[seat].at(*middle_of(patch), 0.86)]
    return [*items, *tab(Phrase("ludo.yard").say(language), x, y, BARK, 260, 34, pale=True)]


def woodland_panel(language: str) -> Drawing:
    layout, seats = ludo_layout(PANEL), range(4)
    ring = [layout.spaces[name] for name in layout.track]
    items: list[Item] = [box(0, 0, SIDE, SIDE, 0, MOSS, None)]
    items += [box(*area_under(_ARM.turned(seat, PANEL), -3), 16, EDGE, None) for seat in seats]
    items += [item for field in range(RING) for item in _field(field, layout)]
    items += [chevron(patch, ring[(field + 1) % RING], 0.85) for field, patch in enumerate(ring)]
    items += [item for seat in seats for item in (*_home(seat, layout), *_yard(seat, layout, language))]
    items += [disc(SIDE / 2, SIDE / 2, 104, MOSS, c.INK, 4), pictures.OAK.at(SIDE / 2, SIDE / 2, 1.7)]
    return Drawing(SIDE, tuple(items), EDGE)
