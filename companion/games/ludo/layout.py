"""Ludo's 11×11 cross, in the base's top left. The spare row and column make room for the die and the lamps.

The ring's fields are named by their numbers. The others are `yard-SEAT-PIECE` and `home-SEAT-1` to `-4`.
"""

from functools import cache

from companion.art.layout import Cell, Layout, Names, patch, turned
from companion.rules.ludo import RING

CROSS = 11


def _cells(seat: int) -> dict[str, Cell]:
    """One quarter of the board: that of seat 0, turned."""
    ring = [*patch(0, 6, 5, 1), *patch(4, 7, 1, 4), (5, 10)]
    own = {str(len(ring) * seat + index): cell for index, cell in enumerate(ring)}
    own |= {f"yard-{seat}-{piece}": cell for piece, cell in enumerate(patch(2, 7, 2, 2))}
    own |= {f"home-{seat}-{depth}": (depth, 5) for depth in range(1, 5)}
    return {name: turned(cell, seat, CROSS) for name, cell in own.items()}


@cache
def ludo_layout() -> Layout:
    ring = tuple(str(field) for field in range(RING))
    runs: list[Names] = [ring]
    ways: list[Names] = []
    beside: dict[str, str] = {}
    for seat in range(4):
        start = RING // 4 * seat
        yard = tuple(f"yard-{seat}-{piece}" for piece in (0, 1, 3, 2))  # A strip turns back through a yard.
        home = tuple(f"home-{seat}-{depth}" for depth in range(1, 5))
        runs += [yard, home]
        ways.append((ring[start - 1], *home))
        beside |= dict.fromkeys(yard, ring[start])
    return Layout(
        {name: cell for seat in range(4) for name, cell in _cells(seat).items()},
        track=ring,
        is_ring=True,
        runs=tuple(runs),
        ways=tuple(ways),
        beside=beside,
        dice=(patch(9, 9, 3, 3),),
        die_of=(0,) * 4,
        lamps=patch(CROSS, 0, 1, 4),
    )
