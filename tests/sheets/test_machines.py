"""The laser's and the 3D printer's files, measured as a machine would read them."""

import re
import struct
from collections import Counter
from xml.etree import ElementTree

import pytest

from companion.base.shipped_files import shipped
from companion.sheets.machines import grid_stl, grid_svg

SIZES = [("30", 1000 / 30, 440), ("60", 1000 / 60, 220), ("panel", 10, 176)]


@pytest.mark.parametrize(("pitch", "step", "sheet"), SIZES)
def test_the_strips_slot_together_at_the_pitch_and_fence_the_sheet_in(pitch, step, sheet):
    svg = ElementTree.fromstring(grid_svg(pitch, 1))
    assert svg.get("viewBox") == f"0 0 {svg.get('width')} {svg.get('height')}".replace("mm", "")
    from_above, fences, half = [], [], 8 if pitch == "panel" else 6
    for path in svg.iterfind("{*}path"):
        points = [complex(float(x), float(y)) for x, y in re.findall(r"([\d.]+) ([\d.]+)", path.get("d"))]
        levels = sorted({point.imag for point in points})
        highest = [point.real for point in points if point.imag == levels[0]]
        if has_stops := len(highest) == 4:
            fences.append(highest[2] - highest[1] - sheet)
        top, floor, middle = levels[has_stops], levels[-1], (highest[0] + highest[-1]) / 2
        ends = [index for index, point in enumerate(points) if abs(point.imag - (top + floor) / 2) < 0.01]
        slots = [wall * step + side for wall in range(-half, half + 1) for side in (-0.5, 0.5)]
        assert sorted(points[index].real - middle for index in ends) == pytest.approx(slots, abs=0.02)
        from_above.append((points[ends[0] - 1].imag == top, has_stops))
    inner = 2 * half - 1
    assert Counter(from_above) == {
        (True, True): 2,
        (True, False): inner,
        (False, True): 2,
        (False, False): inner,
    }
    assert all(0.5 <= play <= 2 for play in fences)


@pytest.mark.parametrize(("pitch", "step", "sheet"), SIZES)
def test_the_model_is_watertight_and_fits_a_bed_and_the_sheet(pitch, step, sheet):
    stl = grid_stl(pitch)
    triangles = [(t[3:6], t[6:9], t[9:12]) for t in struct.iter_unpack("<12fH", stl[84:])]
    assert struct.unpack("<I", stl[80:84]) == (len(triangles),)
    edges = Counter(edge for a, b, c in triangles for edge in ((a, b), (b, c), (c, a)))
    assert all(count == 1 == edges[b, a] for (a, b), count in edges.items())
    upward = (a[2] * ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) for a, b, c in triangles)
    assert sum(upward) > 0  # The volume is negative if the faces are inside out.
    spanned = {min(a[0], b[0]) for a, b in edges if a[0] != b[0]}
    xs = sorted({a[0] for a, _ in edges})
    piece_ends = [x for x in xs if x not in spanned]
    piece_starts = [0, *(xs[xs.index(end) + 1] for end in piece_ends[:-1])]
    widths = [end - start for start, end in zip(piece_starts, piece_ends, strict=True)]
    assert max(widths) <= 200
    peak = max(a[2] for a, _ in edges)
    stop = sorted({a[0] for a, _ in edges if a[2] == peak})[1]
    assert 0.5 <= sum(widths) - 2 * stop - sheet <= 2


@pytest.mark.parametrize(("name", "make"), [("grid.svg", grid_svg), ("grid.stl", grid_stl)])
def test_the_files_beside_the_guide_are_current(name, make):
    assert (shipped("hardware") / name).read_bytes() == make("30")
