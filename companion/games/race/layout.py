"""Where a race's spaces lie on the base: in a spiral, or in rows. They are named by their numbers."""

from collections.abc import Iterator
from functools import lru_cache

from companion.art.layout import Cell, Layout, patch
from companion.rules.board import GRID, Board
from companion.rules.race import MAX_PLAYERS


def spiral() -> Iterator[Cell]:
    """From the bottom left, anticlockwise and inward, with a free lane between the turns."""
    row, column, down, right = GRID - 1, -1, 0, 1
    for run in (12, 11, 11, 9, 9, 7, 7, 5, 5, 3, 3, 1):
        for _ in range(run):
            row, column = row + down, column + right
            yield row, column
        down, right = -right, down


def _rows(board: Board) -> Iterator[Cell]:
    """From the bottom left, back and forth."""
    left = (GRID - board.columns + 1) // 2
    if board.start == 0 and left:
        yield GRID - 1, left - 1
    for turn in range(GRID):
        columns = range(left, left + board.columns)
        yield from ((GRID - 1 - turn, column) for column in (reversed(columns) if turn % 2 else columns))


def _free_patch(taken: set[Cell], near: Cell, *shapes: tuple[int, int]) -> tuple[Cell, ...]:
    """Of the free patches of these shapes, the one that touches the fewest taken cells and is nearest."""
    free = [
        (top, left, height, width)
        for height, width in shapes
        for top, left in patch(0, 0, GRID - height + 1, GRID - width + 1)
        if taken.isdisjoint(patch(top, left, height, width))
    ]

    def cost(corner_and_size: tuple[int, int, int, int]) -> tuple[int, int]:
        top, left, height, width = corner_and_size
        touching = taken.intersection(patch(top - 1, left - 1, height + 2, width + 2))
        return len(touching), (top - near[0]) ** 2 + (left - near[1]) ** 2

    return patch(*min(free, key=cost)) if free else ()


def race_layout(board: Board) -> Layout:
    numbers = range(min(board.start, 1), board.length + 1)
    cells = spiral() if board.layout == "spiral" else _rows(board)
    return _layout_of(tuple(zip(numbers, cells, strict=False)))


@lru_cache(maxsize=8)  # Every game on a board shares its layout, and so does every edit of its spaces.
def _layout_of(cells: tuple[tuple[int, Cell], ...]) -> Layout:
    spaces = {str(number): cell for number, cell in cells}
    taken = set(spaces.values())
    die = _free_patch(taken, (4, 2), (3, 3)) or _free_patch(taken, (0, 0), (2, 3), (1, 6))
    taken.update(die)
    lamps = _free_patch(taken, (4, 6), (1, MAX_PLAYERS), (MAX_PLAYERS // 2, 2), (2, MAX_PLAYERS // 2))
    track = tuple(name for name in spaces if name != "0")  # Space 0 is off the board, and needs no LED.
    return Layout(
        spaces,
        track=track,
        runs=(tuple(spaces),),
        ways=(tuple(spaces),),
        dice=(die,) if die else (),
        die_of=(0,) * MAX_PLAYERS,
        lamps=lamps,
    )
