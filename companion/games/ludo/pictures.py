"""The pictures of Ludo, in the browns of a wood so that none looks like a player's colour.

Each fills a square from -50 to 50.
"""

from companion.art import colors as c
from companion.art.drawing import Figure, box, disc, dot, group, line, oval, shape, spikes, tube
from companion.art.pictures.details import SMILE

_FUR, _BELLY = "#d9c3a5", "#fff3df"

RABBIT = Figure(
    "rabbit",
    *(
        group([oval(0, 0, 10, 25, _BELLY), oval(0, 2, 4, 16, c.PINK, None)], 14 * side, -22, 1, 12 * side)
        for side in (-1, 1)
    ),
    oval(0, 19, 32, 27, _BELLY),
    line("M-40 16l13 3M-40 28l13-3M40 16l-13 3M40 28l-13-3", c.INK, 2),
    box(-4, 27, 8, 8, 2, c.WHITE, c.INK, 1.8),
    SMILE.at(0, 14, 1.3),
)

HEDGEHOG = Figure(
    "hedgehog",
    shape(spikes(15, 47, 35), c.BROWN),
    *(oval(x, 38, 9, 6, _BELLY) for x in (-15, 15)),
    *(disc(x, -13, 7, _FUR) for x in (-21, 21)),
    oval(0, 8, 27, 25, _BELLY),
    SMILE.at(0, 5, 1.2),
    dot(0, 8, 3.4),
)

OWL = Figure(
    "owl",
    *tube("M-40 42H40", c.BROWN, 5, 2.5),
    shape("M-31-44l14 11q17-6 34 0l14-11c3 14 4 28 4 44c0 52-70 52-70 0c0-16 1-30 4-44z", c.TAN),
    oval(0, 21, 19, 16, _BELLY, None),
    line("M-11 17q4 5 8 0M3 17q4 5 8 0M-4 26q4 5 8 0", c.BROWN, 2.2),
    *(disc(x, -13, 13, c.WHITE, c.INK, 2.5) for x in (-14, 14)),
    *(dot(x, -12, 5.5) for x in (-12, 12)),
    *(dot(x, -14, 1.8, c.WHITE) for x in (-10, 14)),
    shape("M-5-3H5L0 7z", _FUR, c.INK, 2),
)

SNAIL = Figure(
    "snail",
    line("M24-6l-4-22M37-6l5-22"),
    *(disc(x, -30, 4.5, _BELLY, c.INK, 2.4) for x in (20, 42)),
    shape("M-47 38q14-16 40-14q20 0 21-16c0-24 33-24 33 0c0 20-8 30-28 30z", _BELLY),
    disc(-14, -1, 29, _FUR),
    line("M-14-1c6-2 8 8 0 10c-14 2-16-18-2-22c20-4 28 22 10 32", c.BROWN, 3.4),
    SMILE.at(31, 6, 0.72),
)

ANIMALS = (RABBIT, HEDGEHOG, OWL, SNAIL)
"""Players choose their own colours, so each seat's yard, start and home row are known by an animal."""

BURROW = Figure(
    "burrow",
    shape("M-36 30C-36-38 36-38 36 30z", _BELLY, c.INK, 2.5),
    shape("M-17 30C-17-10 17-10 17 30z", c.CREAM, c.INK, 2.5),
    line("M-42 30H42", c.INK, 2.5),
)

OAK = Figure(
    "oak",
    shape("M-9 44L-6 4H6l3 40z", c.BROWN),
    shape("M-30 14c-24-6-18-34 0-32c0-34 60-34 60 0c18-2 24 26 0 32c-14 8-46 8-60 0z", c.GREEN),
    SMILE.at(0, -12, 1.1),
    *(oval(x, y, 4, 5, c.TAN, None) for x, y in ((-30, -2), (30, -2), (-14, -30), (15, -30))),
)
