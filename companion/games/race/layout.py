"""Where a race's spaces lie: in a spiral, or in rows. They are named by their numbers.

On the 12×12 strip each space is one cell. On a panel they fill the sheet, each with as many LEDs as fit.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise

from companion.art.layout import PANEL, STRIP, Cell, Layout, Patch
from companion.rules.board import Board
from companion.rules.race import MAX_PLAYERS

_OPEN_SPIRAL = (12, 11, 11, 9, 9, 7, 7, 5, 5, 3, 3, 1)  # It leaves a free lane between its turns.
_ROOMY = PANEL // 2  # So many spaces in a row still get two LEDs each.
_FEWEST_ROWS, _FEWEST_LONG_ROWS = 3, 5


def _spiral(bottom: int, runs: Iterable[int]) -> Iterator[Cell]:
    """From the left of the `bottom` row, anticlockwise and inward, with a turn after each run."""
    row, column, down, right = bottom, -1, 0, 1
    for run in runs:
        for _ in range(run):
            row, column = row + down, column + right
            yield row, column
        down, right = -right, down


def _rows(bottom: int, left: int, columns: int, start_beside: bool) -> Iterator[Cell]:
    """From the left of the `bottom` row, back and forth."""
    if start_beside:
        yield bottom, left - 1
    for turn in range(bottom + 1):
        across = range(left, left + columns)
        yield from ((bottom - turn, column) for column in (reversed(across) if turn % 2 else across))


def _shares(count: int) -> list[int]:
    """The panel's LEDs, shared out evenly between so many rows or columns.

    >>> _shares(8), _shares(10)
    ([2, 2, 2, 2, 2, 2, 2, 2], [2, 1, 2, 1, 2, 2, 1, 2, 1, 2])
    """
    return [end - start for start, end in pairwise(round(PANEL * n / count) for n in range(count + 1))]


def _panel_spiral(count: int) -> list[Patch]:
    """A spiral with no gaps. If a cell is left over after the finish, the finish takes that too."""
    columns = math.isqrt(count - 1) + 1
    rows = math.ceil(count / columns)
    runs = [run for turn in range(rows) for run in (columns - turn, rows - turn - 1)]
    cells = list(islice(_spiral(rows - 1, runs), rows * columns))
    finish = Patch(*cells[count - 1])
    for row, column in cells[count : count + 1]:
        finish = Patch(
            min(row, finish.top), min(column, finish.left), 1 + (row != finish.top), 1 + (row == finish.top)
        )
    patches = [*(Patch(*cell) for cell in cells[: count - 1]), finish]
    return [patch.stretched(_shares(rows), _shares(columns)) for patch in patches]


def _panel_rows(count: int, columns: int, has_zero: bool) -> list[Patch]:
    """A short race gets shorter rows than it asks for, where its spaces would otherwise be tall slivers.

    Space 0 lies beside the first row, unless the rows are as long as two LEDs a space, or one, allow.
    """
    if math.ceil((count - has_zero) / columns) < _FEWEST_LONG_ROWS:
        columns = min(columns, _ROOMY, math.ceil(count / _FEWEST_ROWS))
    beside = has_zero and columns not in (_ROOMY, STRIP)
    rows = math.ceil((count - beside) / columns)
    cells = islice(_rows(rows - 1, beside, columns, beside), count)
    return [Patch(*cell).stretched(_shares(rows), _shares(columns + beside)) for cell in cells]


def _on_strip(count: int, shape: str, columns: int, has_zero: bool) -> list[Patch]:
    left = (STRIP - columns + 1) // 2
    if shape == "spiral":
        cells = _spiral(STRIP - 1, _OPEN_SPIRAL)
    else:
        cells = _rows(STRIP - 1, left, columns, has_zero and left > 0)
    return [Patch(*cell) for cell in islice(cells, count)]


def _free_patch(taken: set[Cell], near: Cell, *shapes: tuple[int, int]) -> tuple[Cell, ...]:
    """Of the free patches of these shapes, the one that touches the fewest taken cells and is nearest."""
    free = [
        patch
        for height, width in shapes
        for top, left in Patch(0, 0, STRIP - height + 1, STRIP - width + 1).cells
        if taken.isdisjoint((patch := Patch(top, left, height, width)).cells)
    ]

    def cost(patch: Patch) -> tuple[int, int]:
        touching = taken.intersection(patch.grown(1).cells)
        return len(touching), (patch.top - near[0]) ** 2 + (patch.left - near[1]) ** 2

    return min(free, key=cost).cells if free else ()


def race_layout(board: Board, size: int = STRIP) -> Layout:
    return _layout(size, min(board.start, 1), board.length, board.layout, board.columns)


@lru_cache(maxsize=8)  # Every game on a board shares its layout, and so does every edit of its spaces.
def _layout(size: int, first: int, last: int, shape: str, columns: int) -> Layout:
    """The spaces from `first` to `last`. Only the shape `rows` has `columns`."""
    names = tuple(str(number) for number in range(first, last + 1))
    if size == STRIP:
        patches = _on_strip(len(names), shape, columns, first == 0)
    elif shape == "spiral":
        patches = _panel_spiral(len(names))
    else:
        patches = _panel_rows(len(names), columns, first == 0)
    track = tuple(name for name in names if name != "0")  # Space 0 is off the board, and needs no LED.
    layout = Layout(size, dict(zip(names, patches, strict=True)), track, runs=(names,), ways=(names,))
    if size == PANEL:
        return layout
    taken = {cell for patch in patches for cell in patch.cells}
    die = _free_patch(taken, (4, 2), (3, 3)) or _free_patch(taken, (0, 0), (2, 3), (1, 6))
    lamps = _free_patch(
        taken | {*die}, (4, 6), (1, MAX_PLAYERS), (MAX_PLAYERS // 2, 2), (2, MAX_PLAYERS // 2)
    )
    return layout._replace(dice=(die,) if die else (), die_of=(0,) * MAX_PLAYERS, lamps=lamps)
