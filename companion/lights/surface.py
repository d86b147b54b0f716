"""One game's board as LEDs, so that a picture is drawn once for the grid and for a strip along the track."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from companion.art.layout import Cell, Layout
from companion.lights.colors import Canvas, Rgb
from companion.lights.ledmap import LedMap
from companion.rules.board import GRID

Leds = tuple[int, ...]


def fill(canvas: Canvas, leds: Iterable[int], color: Rgb) -> None:
    for led in leds:
        canvas[led] = color


class Surface:
    """`dice`, `lamps` and `zombies` are the layout's spare cells. A strip along the track has none."""

    def __init__(self, layout: Layout, led_map: LedMap) -> None:
        self.count = led_map.count
        self.cells = led_map.cells
        self.mapped = led_map.spaces  # Each space's own LEDs, with none borrowed.
        self.spaces = dict(led_map.spaces)
        for way in layout.ways:  # A space with no LED borrows the one before it, so a piece stays in sight.
            for before, name in pairwise(way):
                self.spaces[name] = self.spaces[name] or self.spaces[before]
        self.track: Leds = tuple(led for name, leds in self.spaces.items() if name.isdigit() for led in leds)
        self.dice = tuple(self.at(die) for die in layout.dice) if self.cells else ()
        self.second_die = self.at(layout.second_die)
        self.lamps = self.at(layout.lamps)
        self.zombies = self.at(cell for patch in layout.countdown for cell in patch.cells)
        self._layout = layout
        self._rings: dict[tuple[str, int], Leds] = {}

    def at(self, cells: Iterable[Cell]) -> Leds:
        return tuple(self.cells[cell] for cell in cells if cell in self.cells)

    def die_of(self, player: int) -> Leds:
        return self.dice[self._layout.die_of[player]] if self.dice else ()

    def dice_of(self, player: int) -> tuple[Leds, ...]:
        """The player's die, and the second die in a game that has two."""
        return tuple(filter(None, (self.die_of(player), self.second_die)))

    def along(self, space: str, way: int) -> Iterator[Leds]:
        """The LEDs of the track's spaces after this one (`way` is 1) or before it (-1), nearest first."""
        track = self._layout.track[::way]
        if space in track:
            here = track.index(space)
            onward = track[here + 1 :] + (track[:here] if self._layout.is_ring else ())
            yield from (self.spaces[name] for name in onward)

    def ring(self, space: str, radius: int) -> Leds:
        """The LEDs that lie `radius` cells from a space, or that far along the strip."""
        if (space, radius) not in self._rings:
            self._rings[space, radius] = self._ring(space, radius)
        return self._rings[space, radius]

    def _ring(self, space: str, radius: int) -> Leds:
        if self.cells:
            middle = self._layout.spaces[space][:2]
            return self.at(cell for cell in self.cells if round(math.dist(cell, middle)) == radius)
        leds = self.spaces[space] or self.spaces[self._layout.beside.get(space, space)]
        ends = (min(leds) - radius, max(leds) + radius) if leds else ()
        return tuple(led for led in ends if 0 <= led < self.count)

    def near(self, space: str, offsets: Sequence[Cell]) -> Leds:
        """A small figure beside a space. On a strip, which has no sideways, it is the two neighbours."""
        if not self.cells:
            return self.ring(space, 1)
        top, left = self._layout.spaces[space][:2]
        return self.at((top + down, left + right) for down, right in offsets)

    def flight(self, source: str, target: str) -> list[Leds]:
        """The way from one space to another as the crow flies, or along the strip."""
        first, last = self.spaces[source], self.spaces[target]
        between: list[Leds] = []
        if self.cells:
            (top, left), (bottom, right) = (self._layout.spaces[name][:2] for name in (source, target))
            hops = max(abs(bottom - top), abs(right - left))
            for share in (hop / hops for hop in range(1, hops)):
                cell = round(top + (bottom - top) * share), round(left + (right - left) * share)
                between.append((self.cells[cell],))
        elif first and last:
            way = 1 if last[0] > first[0] else -1
            between = [(led,) for led in range(first[0] + way, last[0], way) if led not in first + last]
        return [first, *between, last]

    def frames(self) -> list[Leds]:
        """The whole board in six bands, from the outside in."""
        bands = GRID // 2
        if not self.cells:
            return [tuple(range(band, self.count, bands)) for band in range(bands)]
        depth = {cell: min(*cell, GRID - 1 - cell[0], GRID - 1 - cell[1]) for cell in self.cells}
        return [self.at(cell for cell in depth if depth[cell] == band) for band in range(bands)]
