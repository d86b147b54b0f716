"""Mud and a zombie, for any board. Each fills a square from -50 to 50."""

from companion.art import colors as c
from companion.art.drawing import Figure, box, disc, dot, group, line, oval, shape, tube

MUD = Figure(
    "mud",
    shape(
        "M-36 8c8-10 22-5 32-8c14-4 22 2 34 3c20 2 22 18 8 23c2 14-18 17-28 13c-12 8-30 6-33-3"
        "c-22 2-30-16-13-28z",
        "#d6a171",
    ),
    oval(2, 20, 27, 9, c.BROWN, None),
    group(
        [
            shape("M-16-36h25v22q1 5 9 6q14 2 14 14v4h-48z", c.YELLOW),
            box(-18, 7, 52, 8, 3, c.ORANGE),
            box(-19, -42, 31, 9, 3, c.ORANGE),
            line("M-9-26v18", c.WHITE),
        ],
        -3,
        4,
        1,
        -14,
    ),
    shape("M-24 24q1-12 10-7q7-5 13 2q8-3 12 2q9-3 14 2q-22 12-49 1z", c.BROWN, None),
    shape("M-34-6q-13-5-10-13q9-3 10 13zM31-10q1-17 10-15q4 8-10 15z", "#d6a171", c.INK, 2.5),
    line("M-34 22q2 4 7 5M18 33q6 1 10-2", "#f3d5b3"),
)

_ZOMBIE_SKIN = "#c5eba2"
ZOMBIE = Figure(
    "zombie",
    *tube("M-16 28L-36 20L-39 10M16 28L36 22L40 12", _ZOMBIE_SKIN, 8),
    shape("M-22 46l1-18q2-12 21-12t21 12l1 18l-8-5l-7 6l-7-6l-8 6l-7-6z", "#cdb9ff"),
    group(
        [
            box(-27, -28, 54, 52, 20, _ZOMBIE_SKIN),
            shape("M-26-14q0-19 20-18l3-6l4 6l7-5l1 6q16 2 17 17l-9-6l-6 5l-8-6l-9 6l-7-5z", "#7d6bb0"),
            disc(-11, -2, 9, c.WHITE, c.INK, 2.5),
            disc(12, -1, 6, c.WHITE, c.INK, 2.5),
            dot(-9, -1, 3.2),
            dot(13, -2, 2.4),
            shape("M1 14v6h6v-7z", c.WHITE, c.INK, 1.8),
            line("M-12 13q11 4 23-2M17 9l6 4M21 8l-3 6", c.INK, 2.2),
        ],
        0,
        -8,
        1,
        -7,
    ),
)
