"""The players' colours. Each comes with a shape, so that colour is never the only sign."""

from typing import NamedTuple


class Color(NamedTuple):
    name: str
    hex: str
    shape: str


# Handed out in this order, so that a small table gets the colours that colour-blind players tell apart best.
PALETTE = (
    Color("red", "#ff0000", "circle"),
    Color("blue", "#0030ff", "square"),
    Color("yellow", "#fff000", "triangle"),
    Color("pink", "#ff40b0", "heart"),
    Color("cyan", "#00d0ff", "diamond"),
    Color("green", "#00a040", "star"),
    Color("white", "#ffffff", "hexagon"),
    Color("orange", "#ffb010", "cross"),
)
COLORS = {color.name: color for color in PALETTE}
