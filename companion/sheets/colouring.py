"""Turns a drawing into its outlines, which take little ink and which a child can colour in."""

from collections.abc import Iterable, Iterator

from companion.art.colors import INK, WHITE
from companion.art.drawing import Box, Figure, Item, Oval, Paint, Path, Placed, Text

_PEN = 1.6
_THICKEST_LINE = 4  # A thicker line is really a shape, such as a ladder's rail, and is drawn hollow.


def _is_whitish(color: str) -> bool:
    return color == WHITE or (len(color) == 7 and min(bytes.fromhex(color[1:])) >= 0xE4)


def _text(text: Text) -> Text:
    """Fat letters with a rim become hollow, and all others become ink."""
    if text.halo is None:
        return text._replace(color=INK)
    rim, width = text.halo
    if rim == INK:
        return text._replace(color=WHITE, halo=(INK, min(width, 3 * _PEN)))
    return text._replace(color=WHITE if text.color == WHITE else INK, halo=(WHITE, width))


def _shape(item: Path | Oval | Box) -> Iterator[Item]:
    fill, stroke, width, dash = item.paint
    if fill == INK:  # An eye, or a pip.
        yield item
    elif fill:
        # A pale patch with no edge of its own only covers what lies under it.
        has_edge = stroke or not _is_whitish(fill)
        yield item._replace(paint=Paint(WHITE, INK if has_edge else None, _PEN))
    elif width <= _THICKEST_LINE:
        yield item._replace(paint=Paint(None, INK, min(width, _PEN), dash))
    else:
        yield item._replace(paint=Paint(None, INK, width, dash))
        yield item._replace(paint=Paint(None, WHITE, width - 2 * _PEN, dash))


def outlined(items: Iterable[Item]) -> list[Item]:
    figures: dict[Figure, Figure] = {}

    def redrawn(items: Iterable[Item]) -> Iterator[Item]:
        last_line = None
        for item in items:
            if isinstance(item, Text):
                yield _text(item)
            elif isinstance(item, Placed):
                if item.figure not in figures:
                    figures[item.figure] = Figure(item.figure.name, *redrawn(item.figure.items))
                yield item._replace(figure=figures[item.figure])
            elif not isinstance(item, Path) or item.paint.fill or item.data != last_line:
                yield from _shape(item)  # A line that is drawn again only colours the inside of the first.
            last_line = item.data if isinstance(item, Path) and item.paint.fill in (None, INK) else None

    return list(redrawn(items))
