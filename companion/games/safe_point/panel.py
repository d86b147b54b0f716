"""The board for a panel."""

from companion.art.drawing import Drawing
from companion.art.layout import PANEL
from companion.art.panel import plain_board
from companion.games.safe_point.layout import safe_point_layout


def night_panel(language: str) -> Drawing:
    return plain_board(safe_point_layout(PANEL))
