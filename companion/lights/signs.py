"""Pictures that cover the whole board, bold enough to be read through any sheet.

A sign is drawn in at most 8×8 cells, with a letter for each colour. A panel shows each cell on 2×2 LEDs.

>>> drawn("g. .r")
{(0, 0): (0, 255, 40), (1, 1): (255, 0, 0)}
"""

from collections.abc import Mapping, Sequence

from companion.art.layout import STRIP, Cell, Patch
from companion.lights.colors import BLUE, GOLD, GREEN, RED, WHITE, YELLOW, Rgb

Sign = Mapping[Cell, Rgb]

SIDE = 8
INKS = {"r": RED, "g": GREEN, "b": BLUE, "y": YELLOW, "w": WHITE, "o": GOLD}
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
"""For each face of a die, which of its nine places have a dot, in reading order."""
_DIGITS = (
    "www w.w w.w w.w www",
    ".w. ww. .w. .w. www",
    "www ..w www w.. www",
    "www ..w .ww ..w www",
    "w.w w.w www ..w ..w",
    "www w.. www ..w www",
    "www w.. www w.w www",
    "www ..w ..w ..w ..w",
    "www w.w www w.w www",
    "www w.w www ..w www",
)


def drawn(rows: str, top: int = 0, left: int = 0) -> dict[Cell, Rgb]:
    return {
        (top + row, left + column): INKS[ink]
        for row, inks in enumerate(rows.split())
        for column, ink in enumerate(inks)
        if ink != "."
    }


PAUSE = drawn("ww..ww " * 5)


def number(value: int, color: Rgb, left: int) -> dict[Cell, Rgb]:
    """Its last two digits, which is all that fits. Each is three cells wide and five high."""
    digits = enumerate(str(value)[-2:])
    return {cell: color for n, digit in digits for cell in drawn(_DIGITS[int(digit)], 0, left + 4 * n)}


def dice(faces: Sequence[int], color: Rgb, side: int) -> dict[Cell, Rgb]:
    """One die that is `side` cells across, or several that share that square from corner to corner.

    >>> list(dice([2], WHITE, 6))
    [(0, 4), (4, 0)]
    """
    each = side // len(faces)
    dot = (each + 2) // 5
    step = (each - dot) // 2
    return {
        cell: color
        for n, face in enumerate(faces)
        for pip in PIPS.get(face, ())
        for cell in Patch(n * each + pip // 3 * step, n * each + pip % 3 * step, dot, dot).cells
    }


def enlarged(sign: Sign, size: int) -> dict[Cell, Rgb]:
    """As large as a base of this size allows, and in its middle. The last row is left free if it can be."""
    scale = size // SIDE
    height, width = (scale * (min(line) + max(line) + 1) for line in zip(*sign, strict=True))
    top, left = max(0, (size - 1 - height) // 2), (size - width) // 2
    return {
        cell: color
        for (row, column), color in sign.items()
        for cell in Patch(top + scale * row, left + scale * column, scale, scale).cells
    }


def letter_f(size: int) -> dict[Cell, Rgb]:
    """The test of the wiring. It is solid and upright only if every LED is where the map says."""
    letter = drawn("wwwwww " * 2 + "ww.... " * 2 + "wwww.. " * 2 + "ww.... " * 4, 1, 3)
    cells = Patch(0, 0, size, size).cells
    return {(row, col): WHITE for row, col in cells if (row * STRIP // size, col * STRIP // size) in letter}
