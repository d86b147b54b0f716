"""The grid of walls as a file for a laser cutter (SVG) or a 3D printer (STL). Lengths are millimetres.

The four outer walls run on to the edge of the printed sheet, and end there in raised stops. These fence the
sheet in, so that it lies right without any measuring. The other walls end early, to leave room for wires.
"""

import math
import struct
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise, product

from companion.art.drawing import Point, through
from companion.base.text import Phrase
from companion.errors import BadInput
from companion.sheets.paper import PANEL, Pitch, pitch_named

SLACK = 0.5
"""The room between a sheet and the stops, on each side."""
_STOP_LENGTH, _STOP_HEIGHT = 3.0, 1.5
_CLIP_WIDTH = 18.0
_STUB = 6.0  # How far an inner strip goes on past the outer wall, so that its slot holds.
_PRINTED_WALL = 1.6
_PRINTER_BED = 200.0
_APART = 3.0

Span = tuple[float, float]
Corner = tuple[float, ...]


class _Grid:
    """Places along a wall count from the middle of the first wall that crosses it."""

    def __init__(self, base: Pitch, thickness: float) -> None:
        self.leds, self.step, self.height = base.leds, base.step, base.wall_height
        middles = [wall * base.step for wall in range(base.leds + 1)]
        self.crossings = [(middle - thickness / 2, middle + thickness / 2) for middle in middles]
        near, far = -base.border - SLACK, middles[-1] + base.border + SLACK
        self.stops = (near - _STOP_LENGTH, near), (far, far + _STOP_LENGTH)
        # The clips of each row of a strip's LEDs pass through arches in the left and right walls.
        half = min(_CLIP_WIDTH, base.step - thickness - 4) / 2
        rows = [(row + 0.5) * base.step for row in range(base.leds) if base != PANEL]
        self.arches = [(row - half, row + half) for row in rows]
        self.arch_height = 0.4 * base.wall_height


def _strip(grid: _Grid, *, slots_up: bool, is_outer: bool) -> list[Point]:
    """The outline of one wall, as places along it and heights above the floor."""

    def edge(level: float, gaps: list[Span], to: float) -> list[Point]:
        return [point for a, b in gaps for point in ((a, level), (a, to), (b, to), (b, level))]

    (start, near), (far, end) = grid.stops
    height, peak = grid.height, grid.height + _STOP_HEIGHT
    if slots_up:
        top = edge(height, grid.crossings, height / 2)
        bottom = edge(0, grid.arches if is_outer else [], grid.arch_height)
    else:
        top, bottom = [], edge(0, grid.crossings, height / 2)
    if not is_outer:
        start, end = -_STUB, grid.leds * grid.step + _STUB
        return [(start, 0), (start, height), *top, (end, height), (end, 0), *reversed(bottom)]
    first, last = [(start, 0), (start, peak), (near, peak), (near, height)], [(far, height), (far, peak)]
    return [*first, *top, *last, (end, peak), (end, 0), *reversed(bottom)]


def grid_svg(pitch: str, thickness: float | None = None) -> bytes:
    """A strip for each wall, in red hairlines, which is how most laser cutters are told to cut."""
    base = pitch_named(pitch)
    thickest = base.wall_thickness + (base != PANEL)
    thickness = min(3, thickest) if thickness is None else thickness
    if not 0.3 <= thickness <= thickest:
        raise BadInput(Phrase("error.print.thickness", most=round(thickest)))
    grid = _Grid(base, thickness)
    (start, _), (_, end) = grid.stops
    lane = grid.height + _STOP_HEIGHT + _APART
    paths, walls = [], grid.leds + 1
    for index in range(2 * walls):
        outline = _strip(grid, slots_up=index < walls, is_outer=index % walls in (0, grid.leds))
        points = ((x - start + _APART, (index + 1) * lane - z) for x, z in outline)
        paths.append(f'<path d="{through(points, 2)}Z"/>\n')
    width, height = f"{end - start + 2 * _APART:g}", f"{2 * walls * lane + _APART:g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" fill="none" stroke="#f00" stroke-width="0.1">\n'
        f"<title>Companion's grid, pitch {base.name}, for sheet material {thickness:g} mm thick</title>\n"
        f"{''.join(paths)}</svg>\n"
    ).encode()


def _is_solid(grid: _Grid, x: float, y: float, z: float) -> bool:
    def within(at: float, spans: Iterable[Span]) -> bool:
        return any(start < at < end for start, end in spans)

    walls = grid.crossings
    outer, square = [walls[0], walls[-1]], [(walls[0][0], walls[-1][1])]
    ways = ((x, y), (y, x))
    if z > grid.height:
        return any(within(across, outer) and within(along, grid.stops) for across, along in ways)
    if z < grid.arch_height and within(x, outer) and within(y, grid.arches):
        return False
    return any(within(across, walls if within(along, square) else outer) for across, along in ways)


def _slices(edges: list[float], seams: list[float]) -> list[tuple[float, float, float | None]]:
    """Each slice between two edges: where it starts and ends in the file, and its middle in the grid.

    At each seam an empty slice, which has no middle, parts one piece from the next.
    """
    parts: list[tuple[float, float | None]] = []
    for start, end in pairwise(sorted({*edges, *seams})):
        parts += [(_APART, None)] * (start in seams) + [(end - start, (start + end) / 2)]
    places = accumulate((length for length, _ in parts), initial=0.0)
    return [(*span, middle) for span, (_, middle) in zip(pairwise(places), parts, strict=True)]


def _faces(grid: _Grid) -> Iterator[tuple[Corner, list[Corner]]]:
    """The grid is sliced into bricks, and each side that a solid brick shows to the air is a face."""
    (start, _), (_, end) = grid.stops
    pieces = math.ceil((end - start) / _PRINTER_BED)
    # Each seam runs down the middle of a wall.
    seams = [grid.leds * piece // pieces * grid.step for piece in range(1, pieces)]
    across = [edge for span in (*grid.crossings, *grid.stops) for edge in span]
    axes = (
        _slices(across, seams),
        _slices([*across, *(edge for arch in grid.arches for edge in arch)], seams),
        _slices([0, grid.arch_height, grid.height, grid.height + _STOP_HEIGHT], []),
    )
    solid = {
        (i, j, k)
        for (i, (*_, x)), (j, (*_, y)), (k, (*_, z)) in product(*map(enumerate, axes))
        if x is not None and y is not None and z is not None and _is_solid(grid, x, y, z)
    }
    for brick, axis, side in product(sorted(solid), range(3), (0, 1)):
        normal = [(2 * side - 1) * (other == axis) for other in range(3)]
        if tuple(at + step for at, step in zip(brick, normal, strict=True)) in solid:
            continue
        corners = []
        for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))[:: 2 * side - 1]:  # Anticlockwise, seen from outside.
            ends = {axis: side, (axis + 1) % 3: a, (axis + 2) % 3: b}
            corners.append(tuple(axes[each][brick[each]][:2][ends[each]] for each in range(3)))
        yield tuple(normal), corners


def grid_stl(pitch: str) -> bytes:
    """Binary STL. A grid too large for a 200 mm bed is in pieces, which lie side by side as they belong."""
    base = pitch_named(pitch)
    grid = _Grid(base, min(_PRINTED_WALL, base.wall_thickness))
    triangles = [
        struct.pack("<12fH", *normal, *a, *second, *third, 0)
        for normal, (a, b, c, d) in _faces(grid)
        for second, third in ((b, c), (c, d))
    ]
    header = f"Companion's grid, pitch {base.name}, in millimetres".encode().ljust(80)
    return header + struct.pack("<I", len(triangles)) + b"".join(triangles)
