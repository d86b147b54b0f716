"""Where a game's spaces lie on a base. The sheet, the screen and the LED map are all drawn from this.

A base is a square of LEDs, and is known by its size: a `STRIP` laid in 12 rows of 12, or a 16×16 `PANEL`.
A cell is one LED's square, as (row, column) from the top left. Families have printed sheets to these cells,
so a space that has been released never moves.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from companion.rules.board import GRID

STRIP, PANEL = GRID, 16
SIZES = (STRIP, PANEL)
GRID_SHAPE = "grid"
SHAPES = (GRID_SHAPE, "round")

Cell = tuple[int, int]
Point = tuple[float, float]
"""(x, y) from the drawing's top left, in LED pitches."""
Names = tuple[str, ...]


class Patch(NamedTuple):
    """A rectangle of cells.

    >>> Patch(0, 5, 2, 2).cells, Patch(0, 5, 2, 2).centre
    (((0, 5), (0, 6), (1, 5), (1, 6)), (6.0, 1.0))
    """

    top: int
    left: int
    height: int = 1
    width: int = 1

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(
            product(range(self.top, self.top + self.height), range(self.left, self.left + self.width))
        )

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, by: int) -> "Patch":
        return Patch(self.top - by, self.left - by, self.height + 2 * by, self.width + 2 * by)

    def turned(self, quarters: int, size: int) -> "Patch":
        """Where it comes to lie when a square board of this size is turned clockwise."""
        top, left, height, width = self
        for _ in range(quarters):
            top, left, height, width = left, size - top - height, width, height
        return Patch(top, left, height, width)

    def stretched(self, rows: Sequence[int], columns: Sequence[int]) -> "Patch":
        """The same patch on a board whose rows and columns are each so many LEDs wide.

        >>> Patch(1, 2).stretched([2, 1, 1], [1, 1, 2])
        Patch(top=2, left=2, height=1, width=2)
        """
        top, left, height, width = self
        return Patch(
            sum(rows[:top]),
            sum(columns[:left]),
            sum(rows[top : top + height]),
            sum(columns[left : left + width]),
        )


class LooseMap(NamedTuple):
    """A second drawing of a board that does not follow the grid, and is lit by a strip along its track."""

    size: float
    points: Mapping[str, Point]


class Layout(NamedTuple):
    """A game's spaces by name, and the spare cells that show something else. A panel has no dice or lamps."""

    size: int
    spaces: Mapping[str, Patch]
    track: Names = ()
    """The spaces that must each have an LED, in order."""
    is_ring: bool = False
    """Whether the track ends where it began."""
    runs: tuple[Names, ...] = ()
    """The spaces that one piece of strip passes, in the order in which it passes them."""
    ways: tuple[Names, ...] = ()
    """Spaces in the order in which a piece walks them. One that has no LED borrows that of the one before."""
    beside: Mapping[str, str] = {}
    """For a space that may have no LED at all, the space around which to show what happens there."""
    dice: tuple[tuple[Cell, ...], ...] = ()
    """Each display for a roll: nine cells for pips, in reading order, or six to count along."""
    die_of: tuple[int, ...] = ()
    """For each player, which of the `dice` shows their rolls."""
    second_die: tuple[Cell, ...] = ()
    """In a game with two dice, the display for the second."""
    lamps: tuple[Cell, ...] = ()
    """A light for each player, if there is room."""
    countdown: tuple[Patch, ...] = ()
    """What fills up as the rounds run out, outermost first."""
    loose_maps: Mapping[str, LooseMap] = {}
    """The board's other drawings, by their shape."""

    @property
    def lit(self) -> list[Cell]:
        """Every cell that shows something."""
        patches = (*self.spaces.values(), *self.countdown)
        displays = (*self.dice, self.second_die, self.lamps, *(patch.cells for patch in patches))
        return [cell for cells in displays for cell in cells]

    @property
    def shapes(self) -> Names:
        return (GRID_SHAPE, *self.loose_maps)
