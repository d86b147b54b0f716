"""Where a game's spaces lie on the 12×12 base. The sheet, the screen and the LED map are all drawn from this.

A cell is (row, column), counted from the top left. Families have printed sheets and laid strips to these
cells, so a space that has been released never moves.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

from companion.rules.board import GRID

Cell = tuple[int, int]
Point = tuple[float, float]
"""(x, y) from the drawing's top left, in LED pitches."""
Names = tuple[str, ...]

GRID_SHAPE = "grid"
SHAPES = (GRID_SHAPE, "round")


@dataclass(frozen=True)
class LooseMap:
    """A second drawing of a board that does not follow the grid, and is lit by a strip along its track."""

    size: float
    points: Mapping[str, Point]


@dataclass(frozen=True)
class Layout:
    """A game's spaces by name, and the spare cells that show something else."""

    spaces: Mapping[str, Cell]
    track: Names = ()
    """The spaces that must each have an LED, in order."""
    is_ring: bool = False
    """Whether the track ends where it began."""
    runs: tuple[Names, ...] = ()
    """The spaces that one piece of strip passes, in the order in which it passes them."""
    ways: tuple[Names, ...] = ()
    """Spaces in the order in which a piece walks them. One that has no LED borrows that of the one before."""
    beside: Mapping[str, str] = field(default_factory=dict)
    """For a space that may have no LED at all, the space around which to show what happens there."""
    dice: tuple[tuple[Cell, ...], ...] = ()
    """Each display for a roll: nine cells for pips, in reading order, or six to count along."""
    die_of: tuple[int, ...] = ()
    """For each player, which of the `dice` shows their rolls."""
    second_die: tuple[Cell, ...] = ()
    """In a game with two dice, the display for the second."""
    lamps: tuple[Cell, ...] = ()
    """A light for each player, if there is room."""
    zombies: tuple[Cell, ...] = ()
    """The cells that fill as the rounds run out, outermost first."""
    loose_maps: Mapping[str, LooseMap] = field(default_factory=dict)
    """The board's other drawings, by their shape."""

    @property
    def shapes(self) -> Names:
        return (GRID_SHAPE, *self.loose_maps)


def patch(top: int, left: int, height: int, width: int) -> tuple[Cell, ...]:
    """A rectangle of cells, in reading order.

    >>> patch(0, 5, 2, 2)
    ((0, 5), (0, 6), (1, 5), (1, 6))
    """
    return tuple(product(range(top, top + height), range(left, left + width)))


def turned(cell: Cell, quarters: int, size: int = GRID) -> Cell:
    """Where a cell comes to lie when a square board is turned clockwise.

    >>> turned((0, 0), 1)
    (0, 11)
    """
    for _ in range(quarters):
        cell = (cell[1], size - 1 - cell[0])
    return cell
