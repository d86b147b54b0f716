"""Ludo's 11×11 cross. On the 12×12 strip, the spare row and column make room for the die and the lamps.

The ring's fields are named by their numbers. The others are `yard-SEAT-PIECE` and `home-SEAT-1` to `-4`.
"""

from functools import cache

from companion.art.layout import PANEL, Layout, Names, Patch
from companion.rules.ludo import RING

CROSS = 11
_LEDS_A_LINE = (1, 1, 1, 2, 2, 2, 2, 2, 1, 1, 1)  # On a panel, for each row and each column of the cross.
_PANEL_YARD = ((1, 12), (1, 14), (3, 12), (3, 14))  # Apart, so that the waiting pieces can be counted.


def _quarter(seat: int, size: int) -> dict[str, Patch]:
    """One quarter of the board: that of seat 0, turned."""
    ring = [*Patch(0, 6, 5, 1).cells, *Patch(4, 7, 1, 4).cells, (5, 10)]
    lines, yard = (_LEDS_A_LINE, _PANEL_YARD) if size == PANEL else ((1,) * CROSS, Patch(2, 7, 2, 2).cells)
    own = {str(len(ring) * seat + n): Patch(*cell).stretched(lines, lines) for n, cell in enumerate(ring)}
    own |= {f"yard-{seat}-{piece}": Patch(*cell) for piece, cell in enumerate(yard)}
    own |= {f"home-{seat}-{depth}": Patch(depth, 5).stretched(lines, lines) for depth in range(1, 5)}
    return {name: patch.turned(seat, sum(lines)) for name, patch in own.items()}


@cache
def ludo_layout(size: int) -> Layout:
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
        size,
        {name: patch for seat in range(4) for name, patch in _quarter(seat, size).items()},
        track=ring,
        is_ring=True,
        runs=tuple(runs),
        ways=tuple(ways),
        beside=beside,
        dice=() if size == PANEL else (Patch(9, 9, 3, 3).cells,),
        die_of=(0,) * 4,
        lamps=() if size == PANEL else Patch(CROSS, 0, 1, 4).cells,
    )
