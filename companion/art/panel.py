"""The parts of a board that is drawn for a panel, where a space covers one LED or several."""

from companion.art import colors as c
from companion.art.drawing import CELL, Drawing, Item, Text, box
from companion.art.layout import Layout


def plain_board(layout: Layout) -> Drawing:
    items: list[Item] = [box(0, 0, layout.size * CELL, layout.size * CELL, 0, c.INK, None)]
    for name, patch in layout.spaces.items():
        top, left, height, width = (CELL * leds for leds in patch)
        items.append(box(left + 6, top + 6, width - 12, height - 12, 16, c.CREAM))
        if name.isdigit():
            items.append(Text(name, left + 14, top + 46, 40, anchor="start"))
    return Drawing(layout.size * CELL, tuple(items))
