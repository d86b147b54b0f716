"""Where Safe Point's spaces lie, on each base and on the round map.

The ring's blocks are named by their numbers. The other spaces are `lab-SEAT-PIECE`, `corridor-SEAT-1` to
`-4`, `safe-SEAT`, and the counters `saved-SEAT-PIECE`, where a scientist rests once it is safe.
"""

import math
from functools import cache
from typing import NamedTuple

from companion.art.layout import PANEL, STRIP, Layout, LooseMap, Names, Patch, Point
from companion.rules.safe_point import RING

ROUND_SIZE = 16.0
RING_RADIUS = 0.5 / math.sin(math.pi / RING)
SAVED_RADIUS = 0.5 / math.sin(math.pi / 20)  # Four counters, a pitch apart, between two corridors.
_LAB = ((1.2, -5.35), (2.2, -5.35), (1.2, -4.35), (2.2, -4.35))


def _clockwise(point: Point, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def round_points() -> dict[str, Point]:
    """The centre of every space on the round map. The last block and seat 0's corridor are on top.

    A strip laid along the track lights it, so neighbours on the ring and in a corridor are one pitch apart.
    """
    points = {str(block): _clockwise((0, -RING_RADIUS), 360 * (block + 1) / RING) for block in range(RING)}
    for seat in range(4):
        own = {f"lab-{seat}-{piece}": point for piece, point in enumerate(_LAB)}
        own |= {f"corridor-{seat}-{depth}": (0, depth - RING_RADIUS) for depth in range(1, 5)}
        own[f"safe-{seat}"] = (0, 5 - RING_RADIUS)
        own |= {f"saved-{seat}-{n}": _clockwise((0, -SAVED_RADIUS), 18 * (n + 1)) for n in range(4)}
        points |= {name: _clockwise(point, 90 * seat) for name, point in own.items()}
    middle = ROUND_SIZE / 2
    return {name: (round(middle + x, 4), round(middle + y, 4)) for name, (x, y) in points.items()}


class _Quarter(NamedTuple):
    """Seat 0's quarter of the board on one base. `lines` has the LEDs across each row and each column."""

    lines: tuple[int, ...]
    lab: list[Patch]
    saved: list[Patch]
    zombies: list[Patch]


_QUARTERS = {
    STRIP: _Quarter(
        lines=(1,) * STRIP,
        lab=[Patch(*cell) for cell in Patch(1, 6, 2, 2).cells],
        saved=[Patch(*cell) for cell in Patch(3, 6, 2, 2).cells],
        zombies=[Patch(4, column) for column in (10, 9, 8)],
    ),
    PANEL: _Quarter(
        lines=(2, 1, 1, 1, 1, 2, 2, 1, 1, 1, 1, 2),
        lab=[Patch(3, column) for column in range(9, 13)],
        saved=[Patch(5, column) for column in range(9, 13)],
        zombies=[Patch(row, 13) for row in range(2, 6)],
    ),
}


def _spaces(seat: int, size: int) -> dict[str, Patch]:
    """One quarter of the board: that of seat 0, turned."""
    lines, lab, saved, _ = _QUARTERS[size]
    ring = [*Patch(0, 6, 1, 6).cells, *Patch(1, 11, 5, 1).cells]
    own = {str(len(ring) * seat + n): Patch(*cell).stretched(lines, lines) for n, cell in enumerate(ring)}
    own |= {f"lab-{seat}-{piece}": patch for piece, patch in enumerate(lab)}
    own |= {f"corridor-{seat}-{depth}": Patch(depth, 5).stretched(lines, lines) for depth in range(1, 5)}
    own[f"safe-{seat}"] = Patch(5, 5).stretched(lines, lines)
    own |= {f"saved-{seat}-{piece}": patch for piece, patch in enumerate(saved)}
    return {name: patch.turned(seat, size) for name, patch in own.items()}


@cache
def safe_point_layout(size: int, seats: tuple[int, ...] = (0, 1, 2, 3)) -> Layout:
    """`seats` are those of the players, each of which has a die of its own on the strip."""
    ring = tuple(str(block) for block in range(RING))
    runs: list[Names] = [ring]
    ways: list[Names] = []
    beside: dict[str, str] = {}
    for seat in range(4):
        door, safe = RING // 4 * seat, f"safe-{seat}"
        lab = tuple(f"lab-{seat}-{piece}" for piece in (0, 1, 3, 2))  # A strip turns back through a lab.
        corridor = tuple(f"corridor-{seat}-{depth}" for depth in range(1, 5))
        counters = tuple(f"saved-{seat}-{piece}" for piece in range(4))
        runs += [lab, (*corridor, safe), counters]
        ways += [(ring[door - 1], *corridor), *((safe, counter) for counter in counters)]
        beside |= dict.fromkeys(lab, ring[door]) | dict.fromkeys((safe, *counters), corridor[-1])
    return Layout(
        size,
        {name: patch for seat in range(4) for name, patch in _spaces(seat, size).items()},
        track=ring,
        is_ring=True,
        runs=tuple(runs),
        ways=tuple(ways),
        beside=beside,
        dice=tuple(Patch(1, 8, 3, 3).turned(seat, size).cells for seat in range(4) if size == STRIP),
        die_of=seats,
        countdown=tuple(patch.turned(seat, size) for patch in _QUARTERS[size].zombies for seat in range(4)),
        loose_maps={"round": LooseMap(ROUND_SIZE, round_points())},
    )
