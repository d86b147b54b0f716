"""One space of a board: its pale tile, its number, its picture and a wordless sign of what it does."""

from functools import cache

from companion.art import colors as c
from companion.art.drawing import Figure, Item, Label, Point, Text, box, dot, group, line, shape
from companion.art.pictures.details import die


def _signs(ink: str, prefix: str) -> dict[str, Figure]:
    drawn: dict[str, Item] = {
        "on": line("M-7 0H6M1-5.5L7 0L1 5.5", ink),
        "back": line("M-6-3H2c8 0 8 10 0 10H-2M-2-8L-7-3L-2 2", ink, 2.6),
        "swap": line("M-7-4H7L3-8M7 4H-7L-3 8", ink, 2.6),
        "miss": shape("M-5-7H5L-5 7H5z", ink, ink, 2),
        "again": die(5).at(0, 0, 0.36),
    }
    return {name: Figure(f"{prefix}-{name}", item) for name, item in drawn.items()}


SIGNS = _signs(c.WHITE, "sign")
_DARK_SIGNS = _signs(c.INK, "dark-sign")
Signs = list[tuple[str, str]]
"""Each thing that a space does, as a key of `SIGNS` and the figure that goes with it."""


@cache
def tile(tint: c.Tint, special: bool) -> Figure:
    """The colour is at the rim, over the base's walls, so that the light keeps its own."""
    return Figure(
        f"{'special' if special else 'plain'}-{tint.name}",
        box(-48, -48, 96, 96, 15, tint.soft, c.INK, 2.5),
        box(-43, -43, 86, 86, 11, tint.pale, tint.deep, 2) if special else dot(0, 0, 41, c.CREAM),
    )


@cache
def quiet_tile(tint: c.Tint) -> Figure:
    """A plain tile against which snakes and ladders stand out."""
    return Figure(
        f"quiet-{tint.name}",
        box(-48, -48, 96, 96, 15, tint.soft, c.INK, 2.5),
        box(-42, -42, 84, 84, 12, c.CREAM, None),
    )


@cache
def footprints(tint: c.Tint) -> Figure:
    """They walk to the right."""
    shoe = "c0-8 20-9 20 0c0 9-20 8-20 0zm-4-4c-12-2-12 10 0 8z"
    return Figure(f"footprints-{tint.name}", shape(f"M-11 8{shoe}M3-8{shoe}", tint.soft, None))


def arrow(name: str, tint: c.Tint) -> Figure:
    """It points to the right."""
    return Figure(name, shape("M-22-9H2v-13L25 0L2 22V9h-24z", tint.soft, tint.deep, 2.5))


def number_on_tile(number: int, at: Point, tint: c.Tint, small: bool) -> list[Item]:
    """In the corner, where neither a light nor a piece on the screen hides it."""
    (x, y), digits = at, str(number)
    if small:
        return [Text(digits, x - 42, y - 10, 39 if number < 100 else 36, c.INK, "start", halo=(c.CREAM, 9))]
    return [_plate(tint, len(digits)).at(x, y), Text(digits, x - 39.5, y - 26, 20, c.INK, "start")]


@cache
def _plate(tint: c.Tint, digits: int) -> Figure:
    return Figure(
        f"plate-{digits}-{tint.name}", box(-46.5, -46.5, 14 + 14 * digits, 27, 13.5, c.WHITE, tint.deep, 2)
    )


def picture_on_tile(figure: Figure, at: Point, small: bool, signed: bool) -> Item:
    x, y = at
    if small:
        return figure.at(x + 10, y + 14, 0.68)
    return figure.at(x + 9, y + 1, 0.57) if signed else figure.at(x + 4, y + 10, 0.62)


def signs_width(signs: Signs) -> float:
    return sum(20 + (10.8 * len(figure) + 2 if figure else 0) for _, figure in signs)


def lozenge(signs: Signs, tint: c.Tint, *, pale: bool = False) -> Figure:
    """The signs side by side, for those who cannot read yet. A `pale` one lets an LED's light through."""
    items: list[Item] = []
    for index, (sign, figure) in enumerate(signs):
        x = signs_width(signs[:index])
        items.append((_DARK_SIGNS if pale else SIGNS)[sign].at(x + 9, 0))
        if figure:
            items.append(Text(figure, x + 19, 5.4, 15, c.INK if pale else c.WHITE, "start"))
    width = signs_width(signs)
    fill, rim = (c.WHITE, tint.deep) if pale else (tint.deep, c.WHITE)
    return Label(group([box(-6, -11, width + 10, 22, 11, fill, rim, 1.5), *items], 1 - width / 2))


def signpost(signs: Signs, at: Point, tint: c.Tint, scale: float = 1) -> Item:
    """A lozenge that is no wider than a tile."""
    return lozenge(signs, tint).at(*at, scale * min(1, 78 / signs_width(signs)))
