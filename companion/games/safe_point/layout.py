"""Where Safe Point's spaces lie, on the grid and on the round map.

The ring's blocks are named by their numbers. The other spaces are `lab-SEAT-PIECE`, `corridor-SEAT-1` to
`-4`, `safe-SEAT`, and the counters `saved-SEAT-PIECE`, where a scientist rests once it is safe.
"""

import math
from functools import cache

from companion.art.layout import Cell, Layout, LooseMap, Names, Point, patch, turned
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


def _cells(seat: int) -> dict[str, Cell]:
    """One quarter of the board: that of seat 0, turned."""
    ring = [*patch(0, 6, 1, 6), *patch(1, 11, 5, 1)]
    own = {str(len(ring) * seat + index): cell for index, cell in enumerate(ring)}
    own |= {f"lab-{seat}-{piece}": cell for piece, cell in enumerate(patch(1, 6, 2, 2))}
    own |= {f"corridor-{seat}-{depth}": (depth, 5) for depth in range(1, 5)}
    own[f"safe-{seat}"] = (5, 5)
    own |= {f"saved-{seat}-{piece}": cell for piece, cell in enumerate(patch(3, 6, 2, 2))}
    return {name: turned(cell, seat) for name, cell in own.items()}


@cache
def safe_point_layout(seats: tuple[int, ...] = (0, 1, 2, 3)) -> Layout:
    """`seats` are those of the players, each of which has a die of its own."""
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
        {name: cell for seat in range(4) for name, cell in _cells(seat).items()},
        track=ring,
        is_ring=True,
        runs=tuple(runs),
        ways=tuple(ways),
        beside=beside,
        dice=tuple(tuple(sorted(turned(cell, seat) for cell in patch(1, 8, 3, 3))) for seat in range(4)),
        die_of=seats,
        zombies=tuple(turned((4, column), seat) for column in (10, 9, 8) for seat in range(4)),
        loose_maps={"round": LooseMap(ROUND_SIZE, round_points())},
    )
