"""The board for a panel."""

from companion.art.drawing import Drawing
from companion.art.layout import PANEL
from companion.art.panel import plain_board
from companion.games.ludo.layout import ludo_layout


def woodland_panel(language: str) -> Drawing:
    return plain_board(ludo_layout(PANEL))
