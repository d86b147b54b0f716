"""One game's board as LEDs, so that a picture is drawn once for a grid and for a strip along the track."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from operator import itemgetter

from companion.art.layout import Cell, Layout, Patch
from companion.lights.colors import Canvas, Rgb
from companion.lights.ledmap import LedMap

Leds = tuple[int, ...]
_BANDS_ON_A_STRIP = 6


def fill(canvas: Canvas, leds: Iterable[int], color: Rgb) -> None:
    for led in leds:
        canvas[led] = color


def _lengthwise(patch: Patch) -> Iterable[Cell]:
    """Its cells from one end to the other, so that two pieces split it along its longer side."""
    return patch.cells if patch.height > patch.width else sorted(patch.cells, key=itemgetter(1))


class Surface:
    """A strip along the track has no `cells`, and so no `dice`, `lamps` or `countdown`."""

    def __init__(self, layout: Layout, led_map: LedMap) -> None:
        self.count, self.size, self.cells = led_map.count, led_map.size, led_map.cells
        self.spaces = dict(led_map.spaces)
        if self.cells:
            self.spaces = {name: self.at(_lengthwise(patch)) for name, patch in layout.spaces.items()}
        for way in layout.ways:  # A space with no LED borrows the one before it, so a piece stays in sight.
            for before, name in pairwise(way):
                self.spaces[name] = self.spaces[name] or self.spaces[before]
        self.track: Leds = tuple(led for name in layout.track for led in self.spaces[name])
        self.dice = tuple(self.at(die) for die in layout.dice) if self.cells else ()
        self.lamps = self.at(layout.lamps)
        self.countdown = tuple(self.at(patch.cells) for patch in layout.countdown) if self.cells else ()
        self.shows_rolls_large = bool(self.cells) and not self.dice
        self._second_die = self.at(layout.second_die)
        self._layout = layout
        self._rings: dict[str, dict[int, Leds]] = {}

    def at(self, cells: Iterable[Cell]) -> Leds:
        return tuple(self.cells[cell] for cell in cells if cell in self.cells)

    def showing(self, colors: Mapping[Cell, Rgb]) -> Canvas:
        return {self.cells[cell]: color for cell, color in colors.items() if cell in self.cells}

    def dice_of(self, player: int) -> tuple[Leds, ...]:
        """The player's printed die, and the second in a game that has two."""
        if not self.dice:
            return ()
        return tuple(filter(None, (self.dice[self._layout.die_of[player]], self._second_die)))

    def ring(self, space: str, radius: int) -> Leds:
        """The LEDs that lie `radius` cells outside a space, or that far along the strip."""
        if not self.cells:
            leds = self.spaces[space] or self.spaces[self._layout.beside.get(space, space)]
            ends = (min(leds) - radius, max(leds) + radius) if leds else ()
            return tuple(led for led in ends if 0 <= led < self.count)
        if space not in self._rings:
            top, left, height, width = self._layout.spaces[space]
            rings = self._rings[space] = {}
            for (row, column), led in self.cells.items():
                down = max(top - row, 0, row - (top + height - 1))
                across = max(left - column, 0, column - (left + width - 1))
                distance = round(math.hypot(down, across))
                rings[distance] = (*rings.get(distance, ()), led)
        return self._rings[space].get(radius, ())

    def flight(self, source: str, target: str) -> list[Leds]:
        """The way from one space to another as the crow flies, or along the strip."""
        first, last = self.spaces[source], self.spaces[target]
        between: Iterable[int] = ()
        if self.cells:
            (left, top), (right, bottom) = (self._layout.spaces[name].centre for name in (source, target))
            hops = math.ceil(max(abs(bottom - top), abs(right - left)))
            shares = (hop / hops for hop in range(1, hops))
            between = self.at((int(top + (bottom - top) * s), int(left + (right - left) * s)) for s in shares)
        elif first and last:
            between = range(first[0], last[0], 1 if last[0] > first[0] else -1)
        return [first, *((led,) for led in between if led not in first + last), last]

    @cached_property
    def bands(self) -> list[Leds]:
        """The whole board in bands. On a grid they go from the edge inward, and each runs clockwise."""
        if not self.cells:
            return [tuple(range(band, self.count, _BANDS_ON_A_STRIP)) for band in range(_BANDS_ON_A_STRIP)]
        size = self.size
        return [
            self.at(
                Patch(depth, column).turned(quarter, size).cells[0]
                for quarter in range(4)
                for column in range(depth, size - 1 - depth)
            )
            for depth in range(size // 2)
        ]
