"""Faces and other small things that several pictures share."""

from companion.art.colors import INK, PINK, WHITE, YELLOW
from companion.art.drawing import Figure, box, disc, dot, line, polar, shape

_EYES = (dot(-8, 0, 3), dot(8, 0, 3), dot(-7, -1, 1, WHITE), dot(9, -1, 1, WHITE))
_CHEEKS = (dot(-14, 6, 3.6, PINK), dot(14, 6, 3.6, PINK))
SMILE = Figure("smile", *_CHEEKS, *_EYES, line("M-5 6q5 6 10 0", INK, 2.4))
LAUGH = Figure("laugh", *_CHEEKS, *_EYES, shape("M-5 5h10q0 8-5 8t-5-8z", "#e5486b", INK, 2))
POUT = Figure("pout", *_CHEEKS, *_EYES, line("M-4 10q4-5 8 0", INK, 2.4))
SPARKLE = Figure("sparkle", shape("M0-10Q2-2 10 0Q2 2 0 10Q-2 2-10 0Q-2-2 0-10z", YELLOW, None))
BUBBLE = Figure("bubble", disc(0, 0, 10, "#eaf7ff", "#4a9be0", 2.5), line("M-5-1q0-4 4-4", WHITE, 2.5))

PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


def die(face: int, fill: str = WHITE, pips: str = INK) -> Figure:
    """A die 48 units wide."""
    spots = (dot(12 * (pip % 3 - 1), 12 * (pip // 3 - 1), 4.4, pips) for pip in PIPS[face])
    return Figure("", box(-24, -24, 48, 48, 11, fill), *spots)


def blossom(name: str, color: str) -> Figure:
    petals = (dot(*polar(7.5, 72 * petal), 5.5, color) for petal in range(5))
    return Figure(name, *petals, dot(0, 0, 4.2, "#ffb52e"))


DAISY = blossom("daisy", WHITE)
POSY = blossom("posy", "#ff8fb0")
