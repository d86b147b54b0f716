"""Spreads a drawing at true size over pages, each with cutting marks, alignment marks and a ruler."""

from collections.abc import Sequence
from functools import partial
from itertools import count, groupby, pairwise, permutations, product
from typing import NamedTuple

from companion.art import colors as c
from companion.art.displays import Area
from companion.art.drawing import Figure, Item, Text, box, disc, group, line, through
from companion.art.lettering import wrap
from companion.base.text import Phrase
from companion.sheets.paper import ONE_SHEET, Page, Window, checked_paper, paper_size
from companion.sheets.words import Word, small_print, words_in

OVERLAP = 5.0
RULER_MM = 100
_SIDE, _TOP, _BOTTOM = 15.0, 26.0, 31.0  # Round a tile. Most printers cannot reach the outer 6 mm.
_MARGIN = 10.0
_NARROWEST = 210.0
_TARGET_REACH = 2.5
_TARGET = Figure("target", disc(0, 0, 1.3, c.WHITE, c.INK, 0.2), line("M-2 0H2M0-2V2", c.INK, 0.2))


class Artwork(NamedTuple):
    """In millimetres. Seams fall a whole number of `step`s from `inset`: on a wall, where no light shows."""

    width: float
    height: float
    items: Sequence[Item]
    title: str
    note: str
    inset: float = 0
    step: float = 1


def _seams(length: float, room: float, artwork: Artwork) -> list[float]:
    """The edges of the fewest tiles, of about one size, that fit the room."""
    steps = (length - 2 * artwork.inset) / artwork.step
    for tiles in count(1):
        inner = (artwork.inset + round(steps * tile / tiles) * artwork.step for tile in range(1, tiles))
        seams = [0, *inner, length]
        if all(end - start <= room for start, end in pairwise(seams)):
            break
    return seams


def _ruler(x: float, y: float) -> Item:
    """Millimetres above the line, and inches below it."""
    lengths = {tick: 3.2 if tick % 10 == 0 else 2.2 if tick % 5 == 0 else 1.3 for tick in range(RULER_MM + 1)}
    ticks = "".join(f"M{tick} 0v-{length}" for tick, length in lengths.items())
    inches = "".join(f"M{quarter * 6.35:g} 0v{1.2 if quarter % 4 else 2.4}" for quarter in range(13))
    marks: list[Item] = [
        line(f"M0 0H{RULER_MM}{ticks}{inches}", c.INK, 0.15),
        *(Text(f"{tick} mm", tick, -4, 2.5, bold=False) for tick in (0, RULER_MM // 2, RULER_MM)),
        *(Text(f"{inch} in", inch * 25.4 + 0.8, 3.4, 2.5, anchor="start", bold=False) for inch in (1, 2, 3)),
    ]
    return group(marks, x, y)


def _cutting_marks(tile: Area) -> Item:
    left, top, right, bottom = tile.x, tile.y, tile.x + tile.width, tile.y + tile.height
    near, length = OVERLAP + 0.5, 3
    marks = [
        f"M{x:.2f} {top - near:.2f}v-{length}M{x:.2f} {bottom + near:.2f}v{length}" for x in (left, right)
    ]
    marks += [
        f"M{left - near:.2f} {y:.2f}h-{length}M{right + near:.2f} {y:.2f}h{length}" for y in (top, bottom)
    ]
    return line("".join(marks), c.INK, 0.25)


def _is_clear(point: complex, reach: float, words: Sequence[Word]) -> bool:
    return not any(word.is_near(point, reach) for word in words)


def _scissor_lines(tile: Area, words: Sequence[Word]) -> list[Item]:
    """Just outside the edges that lie over a neighbour, so that they are cut away. They skip each word."""
    corner = complex(tile.x - 0.2, tile.y - 0.2)
    edges = [(1j, tile.height)] * (tile.x > 0) + [(1, tile.width)] * (tile.y > 0)
    data = ""
    for way, length in edges:
        points = (corner + way * at for at in range(-int(OVERLAP), int(length + OVERLAP) + 1))
        near = [word for word in words if word.may_cross(corner, way)]
        for is_clear, stretch in groupby(points, partial(_is_clear, reach=1, words=near)):
            if is_clear:
                ends = list(stretch)
                data += through(((end.real, end.imag) for end in (ends[0], ends[-1])), 2)
    return [line(data, c.WHITE, 0.4), line(data, "#000", 0.4, (2, 2))] if data else []


def _targets(xs: Sequence[float], ys: Sequence[float], artwork: Artwork, words: Sequence[Word]) -> list[Item]:
    """Two on each stretch of seam, printed on both of its pages. Each slides along it to miss the words."""
    stretches = [(complex(x, 0), 1j, ends) for x, ends in product(xs[1:-1], pairwise(ys))]
    stretches += [(complex(0, y), 1, ends) for y, ends in product(ys[1:-1], pairwise(xs))]
    targets: list[Item] = []
    for (seam, way, (start, end)), share in product(stretches, (0.2, 0.8)):
        steps = round((start + (end - start) * share - artwork.inset) / artwork.step)
        best = artwork.inset + steps * artwork.step
        places = (best + shift for shift in sorted(range(-100, 101), key=abs))
        points = (seam + way * at for at in places if start + 2 * OVERLAP < at < end - 2 * OVERLAP)
        spot = next((point for point in points if _is_clear(point, _TARGET_REACH, words)), None)
        if spot is not None:
            targets.append(_TARGET.at(spot.real, spot.imag))
    return targets


def _locator(columns: int, rows: int, here: int, right: float) -> list[Item]:
    """A little map of all the pages, with this one filled in."""
    side = min(4, 9 / rows)
    return [
        box(right - (columns - column) * side, 7 + row * side, side, side, 0, fill, c.INK, 0.2)
        for row, column in product(range(rows), range(columns))
        for fill in [c.VIOLET if row * columns + column == here else c.WHITE]
    ]


def _heading(artwork: Artwork, width: float) -> list[Text]:
    title = Text(artwork.title, _MARGIN, 10, 4, anchor="start", room=width - 80)
    notes = enumerate(wrap(artwork.note, 2.5, width - 40, bold=False))
    return [
        title,
        *(Text(note, _MARGIN, 14 + 3 * row, 2.5, anchor="start", bold=False) for row, note in notes),
    ]


def _pages(
    artwork: Artwork, width: float, height: float, xs: list[float], ys: list[float], language: str
) -> list[Page]:
    """A page for each tile. `xs` and `ys` are the edges of the tiles."""
    tiles = list(product(pairwise(ys), pairwise(xs)))
    words = list(words_in(artwork.items))
    items = (*artwork.items, *_targets(xs, ys, artwork, words))
    keys = ("sheet.scale", "sheet.join" if len(tiles) > 1 else "sheet.trim")
    advice, advice_left = " ".join(Phrase(key).say(language) for key in keys), _MARGIN + RULER_MM + 10
    pages = []
    for index, ((top, bottom), (left, right)) in enumerate(tiles):
        tile = Area(left, top, right - left, bottom - top)
        x, y = (width - tile.width) / 2, (_TOP + height - _BOTTOM - tile.height) / 2
        window = Area(x - OVERLAP, y - OVERLAP, tile.width + 2 * OVERLAP, tile.height + 2 * OVERLAP)
        marks: list[Item] = [
            *_heading(artwork, width),
            _cutting_marks(tile._replace(x=x, y=y)),
            group(_scissor_lines(tile, words), x - left, y - top),
            _ruler(_MARGIN + 2, height - 12),
            *small_print(advice, advice_left, height - 14.5, width - _MARGIN - advice_left, 17, 2.6),
        ]
        if len(tiles) > 1:
            part = Phrase("sheet.part", number=index + 1, total=len(tiles)).say(language)
            marks += _locator(len(xs) - 1, len(ys) - 1, index, width - _MARGIN)
            marks.append(Text(part, width - _MARGIN - 18, 10.5, 3, anchor="end"))
        pages.append(Page(width, height, marks, Window(window, (group(items, x - left, y - top),))))
    return pages


def tiled(artwork: Artwork, paper: str, language: str) -> list[Page]:
    """The pages in reading order, upright or on their side, whichever takes fewer."""
    if checked_paper(paper) == ONE_SHEET:
        width, height = max(_NARROWEST, artwork.width + 2 * _SIDE), artwork.height + _TOP + _BOTTOM
        return _pages(artwork, width, height, [0, artwork.width], [0, artwork.height], language)
    ways = []
    for width, height in permutations(paper_size(paper)):
        xs = _seams(artwork.width, width - 2 * _SIDE, artwork)
        ys = _seams(artwork.height, height - _TOP - _BOTTOM, artwork)
        ways.append(((len(xs) - 1) * (len(ys) - 1), width, height, xs, ys))
    _, width, height, xs, ys = min(ways)
    return _pages(artwork, width, height, xs, ys, language)
