"""What a drawing is made of. The y axis points down, and a board's cell is `CELL` units wide."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from companion.art.colors import INK
from companion.art.layout import Patch

CELL = 100

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]


class Paint(NamedTuple):
    """Lines have round ends and corners. `dash` is the length of a dash and of a gap."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 3
    dash: tuple[float, float] | None = None


class Path(NamedTuple):
    """`data` is SVG path data, with the commands M, L, H, V, C, Q, T and Z in either case."""

    data: str
    paint: Paint


class Oval(NamedTuple):
    x: float
    y: float
    rx: float
    ry: float
    paint: Paint


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float
    paint: Paint


class Text(NamedTuple):
    """One line on the baseline `y`. It shrinks to fit `room`; `halo` is an outline's colour and width."""

    text: str
    x: float
    y: float
    size: float
    color: str = INK
    anchor: Anchor = "middle"
    bold: bool = True
    room: float | None = None
    halo: tuple[str, float] | None = None


class Figure:
    """Shapes about their own origin. One with a name holds no text, and is stored once in a file."""

    def __init__(self, name: str, *items: "Item") -> None:
        self.name = name
        self.items = items

    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> "Placed":
        return Placed(self, x, y, scale, turn)


class Label(Figure):
    """Words with their lozenge or bubble, which a sheet never prints too small to read.

    It enlarges the label about its origin or, if there is something to show `instead`, shows that.
    """

    def __init__(self, *items: "Item", instead: "Iterable[Item] | None" = None) -> None:
        super().__init__("", *items)
        self.instead = None if instead is None else tuple(instead)


class Placed(NamedTuple):
    """A figure, turned clockwise by `turn` degrees."""

    figure: Figure
    x: float
    y: float
    scale: float
    turn: float


Item = Path | Oval | Box | Text | Placed


class Drawing(NamedTuple):
    """A square picture from (0, 0). `edge` is the colour that a printed border round it takes."""

    size: float
    items: tuple[Item, ...]
    edge: str = INK


def group(items: Iterable[Item], x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> Placed:
    return Figure("", *items).at(x, y, scale, turn)


def shape(data: str, fill: str, stroke: str | None = INK, width: float = 3) -> Path:
    return Path(data, Paint(fill, stroke, width))


def line(data: str, color: str = INK, width: float = 3, dash: tuple[float, float] | None = None) -> Path:
    return Path(data, Paint(None, color, width, dash))


def tube(data: str, color: str, width: float, edge: float = 3) -> tuple[Path, Path]:
    """A thick line with an outline."""
    return line(data, INK, width + 2 * edge), line(data, color, width)


def oval(x: float, y: float, rx: float, ry: float, fill: str, stroke: str | None = INK) -> Oval:
    return Oval(x, y, rx, ry, Paint(fill, stroke))


def disc(x: float, y: float, r: float, fill: str | None, stroke: str | None = INK, width: float = 3) -> Oval:
    return Oval(x, y, r, r, Paint(fill, stroke, width))


def dot(x: float, y: float, r: float, fill: str = INK) -> Oval:
    return disc(x, y, r, fill, None)


def box(
    x: float,
    y: float,
    w: float,
    h: float,
    radius: float,
    fill: str | None,
    stroke: str | None = INK,
    width: float = 3,
) -> Box:
    return Box(x, y, w, h, radius, Paint(fill, stroke, width))


def through(points: Iterable[Point], digits: int = 0) -> str:
    """Path data for straight lines through the points.

    >>> through([(0, 0), (10.26, 5)], 1)
    'M0 0L10.3 5'
    """
    return "M" + "L".join(f"{round(x, digits) + 0:g} {round(y, digits) + 0:g}" for x, y in points)


def polar(radius: float, degrees: float) -> Point:
    """The point at an angle measured clockwise from straight up."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def heading(source: Point, target: Point) -> float:
    """The turn that makes a figure which points right point from `source` to `target`."""
    return math.degrees(math.atan2(target[1] - source[1], target[0] - source[0]))


def spikes(count: int, outer: float, inner: float) -> str:
    """Path data for a star."""
    return through(polar(inner if i % 2 else outer, 180 * i / count) for i in range(2 * count)) + "Z"


def centre(cell: tuple[int, int]) -> Point:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL


def middle_of(patch: Patch) -> Point:
    return patch.centre[0] * CELL, patch.centre[1] * CELL
