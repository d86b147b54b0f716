"""Pictures from life at home, for any board. Each fills a square from -50 to 50."""

from companion.art import colors as c
from companion.art.drawing import (
    Figure,
    Oval,
    Paint,
    box,
    disc,
    dot,
    group,
    line,
    oval,
    polar,
    shape,
    through,
    tube,
)
from companion.art.pictures.details import BUBBLE, DAISY, LAUGH, POSY, POUT, SMILE, SPARKLE, die

PAPER_ROLL = Figure(
    "paper-roll",
    shape("M14-24q16 9 31 2v54q-15 8-31-2z", "#eaf7ff"),
    line("M33-13v42", c.BLUE, 2, (2, 6)),
    shape("M-42-29V29c0 18 62 18 62 0V-29z", c.WHITE),
    line("M-35 27q24 14 48 0", c.PINK, 3.5, (0.1, 8)),
    oval(-11, -29, 31, 13, c.WHITE),
    oval(-11, -29, 11, 4.5, c.TAN),
    LAUGH.at(-11, 3, 1.25),
)

BALCONY = Figure(
    "balcony",
    box(-31, -36, 62, 70, 4, c.SKY),
    *tube("M8 12L24-2L27-11", c.DARK_SKIN, 6, 2.5),
    shape("M-20 34V18q0-12 15-12t15 12v16z", c.YELLOW),
    disc(-5, -7, 15, c.DARK_SKIN),
    shape("M-20-9q0-15 15-15t15 15q-10-2-14-8q-5 7-16 8z", c.INK),
    SMILE.at(-5, -5, 0.7),
    shape("M-33-47h66l9 15q-8 10-17 0q-8 10-17 0q-8 10-16 0q-9 10-17 0q-9 10-17 0z", c.RED),
    shape("M-20-45h12L-9-33q-7 8-15 0zM8-45h12L24-33q-8 8-15 0z", c.WHITE, None),
    line("M-38 20v20M-25 20v20M-13 20v20M0 20v20M13 20v20M25 20v20M38 20v20"),
    box(-43, 16, 86, 6, 3, c.WHITE),
    box(-46, 38, 92, 9, 3, c.ORANGE),
    POSY.at(-37, 8, 0.8),
    POSY.at(38, 9, 0.7),
)

RIBBON = Figure(
    "ribbon",
    shape("M-8-4L-34 36l15-2l6 12L4 0zM8-4L34 36l-15-2l-6 12L-4 0z", "#ff8fb0"),
    shape("M0-10C-20-44-46-42-46-14C-46 16-20 12 0-6z", c.PINK),
    shape("M0-10C20-44 46-42 46-14C46 16 20 12 0-6z", c.PINK),
    line("M-10-12q-8-7-16-7M-10-5q-8 2-15 0M10-12q8-7 16-7M10-5q8 2 15 0", c.INK, 2.4),
    *(dot(x * side, y, 2.8, c.WHITE) for side in (-1, 1) for x, y in ((35, -25), (37, -11), (31, 0))),
    box(-10, -20, 20, 24, 8, c.YELLOW),
)

_FOOT = Figure(
    "foot",
    shape("M-7-5q7-7 14 0q2 8-2 18q-4 6-9 1q-1-8-3-19z", c.WHITE, None),
    *(dot(x, y, 2.5, c.WHITE) for x, y in ((-6, -12), (0, -14), (6, -12))),
)
SCALE = Figure(
    "scale",
    box(-42, -42, 84, 86, 20, "#8fe3d9"),
    shape("M-25-22q25-24 50 0L16-5H-16z", c.WHITE),
    line("M-16-22l2 3M-6-27l1 4M6-27l-1 4", c.INK, 2),
    line("M0-7L14-22", c.RED, 4),
    dot(0, -6, 3.5),
    _FOOT.at(-27, 21, 1, -8),
    _FOOT.at(27, 21, 1, 8),
    SMILE.at(0, 14, 0.9),
)

DICE = Figure(
    "dice",
    die(4, c.YELLOW).at(21, -20, 0.92, 17),
    die(5, c.WHITE, "#e5486b").at(-19, 19, 1.02, -13),
    line("M-38-24q4-12 17-15M-28-21q2-6 9-8M40 25q-3 11-16 15", c.VIOLET),
)

POOP = Figure(
    "poop",
    *tube("M-45 46L42-42", c.TAN, 5),
    line("M-36-12q-7-7 0-14t0-14M43 4q-7-7 0-14t0-14", "#8fce5a", 4),
    shape(
        "M-29 44c-19 0-19-27-3-29c-7-13 0-24 11-25c-3-11 5-17 14-19q9-3 8-15c14 4 24 18 19 34"
        "c12 1 18 12 12 25c17 2 17 29-3 29z",
        "#d6a171",
    ),
    line("M-21-10q14 3 28-1M-32 15l7 1M32 15l-7 1", c.INK, 2.5),
    dot(-11, 9, 8.5, c.WHITE),
    dot(11, 9, 8.5, c.WHITE),
    dot(-9, 10, 4),
    dot(9, 10, 4),
    shape("M-13 24h26q-2 12-13 12t-13-12z", c.WHITE, c.INK, 2.5),
)

_FINGERS = "M-17 14L-24-20M-6 10L-8-31M6 10L8-30M15 14L23-19M-12 28L-35 8"
HAND_WASHING = Figure(
    "hand-washing",
    line(_FINGERS, c.INK, 17),
    oval(0, 18, 22, 23, c.SKIN),
    line(_FINGERS, c.SKIN, 11),
    SMILE.at(0, 12, 0.85),
    shape("M-20 46c-11-2-8-16 2-14c3-8 14-7 17-1c5-7 16-5 17 2c12-3 14 12 4 13z", c.WHITE, "#4a9be0"),
    BUBBLE.at(36, 10, 1.1),
    BUBBLE.at(-38, -35, 0.9),
    BUBBLE.at(38, 35, 0.7),
    BUBBLE.at(-38, 33, 0.7),
    shape("M35-47q-9 13-9 18q1 8 9 8t9-8q0-5-9-18z", c.BLUE, c.INK, 2.5),
)

JAIL = Figure(
    "jail",
    box(-44, -42, 88, 86, 10, c.SILVER),
    shape("M-34 34V-8c0-34 68-34 68 0v42z", "#fff6c9"),
    shape("M-20 34q0-18 20-18t20 18z", c.WHITE),
    line("M-13 23h26M-17 29h34"),
    disc(0, 0, 18, c.SKIN),
    shape("M-17-7q3-13 17-13t17 13q-17-6-34 0z", c.ORANGE),
    POUT.at(0, 1, 0.8),
    *tube("M-18-28V33M18-28V33", c.GREY, 3, 1.5),
    disc(-19, 18, 5, c.SKIN, c.INK, 2),
    disc(19, 18, 5, c.SKIN, c.INK, 2),
    line("M33 25v-4q5-9 10 0v4"),
    box(28, 25, 20, 18, 4, c.YELLOW),
    dot(38, 34, 2.6),
)

_SPOKES = [22.5 + 45 * spoke for spoke in range(8)]
VIRUS = Figure(
    "virus",
    *tube("".join(through([(0, 0), polar(40, angle)]) for angle in _SPOKES), c.LIME, 5, 2.5),
    *(disc(*polar(43, angle), 6.5, c.PINK) for angle in _SPOKES),
    disc(0, 0, 30, c.LIME),
    *(dot(x, y, r, "#8fce5a") for x, y, r in ((0, -22, 3.5), (-21, 9, 3), (22, 6, 2.5))),
    disc(-10, -4, 7, c.WHITE, c.INK, 2),
    disc(10, -4, 7, c.WHITE, c.INK, 2),
    dot(-8, -3, 3.2),
    dot(8, -3, 3.2),
    line("M-18-16l13 5M18-16l-13 5"),
    shape("M-13 9q13 5 26 0q-3 13-13 13t-13-13z", c.INK, None),
    shape("M-7 10l3 6l3-5zM7 10l-3 6l-3-5z", c.WHITE, None),
)

_FRUIT = Figure(
    "roll-fruit",
    shape("M5-5q4 2 8 0v13q-4 2-8 0z", "#eaf7ff", c.INK, 1.6),
    shape("M-10-7V7c0 5 17 5 17 0V-7z", c.WHITE, c.INK, 1.6),
    Oval(-1.5, -7, 8.5, 3.6, Paint(c.WHITE, c.INK, 1.6)),
    oval(-1.5, -7, 3.4, 1.4, c.BROWN, None),
    SMILE.at(-1.5, 2, 0.38),
)
GARDEN = Figure(
    "garden",
    shape("M-46 46q6-17 46-17t46 17z", c.LIME),
    shape("M-9 37q4-14 3-32H6q-1 18 3 32q-9 3-18 0z", c.TAN),
    shape(
        "M-26 12c-24 2-27-28-10-32c-3-18 14-25 24-20c8-11 26-8 30 2c14-3 23 8 19 19c17 8 10 34-11 31"
        "c-8 8-18 6-26 3c-8 4-20 4-26-3z",
        "#8fe0a0",
    ),
    *(_FRUIT.at(x, y, 0.88, x / 3) for x, y in ((-27, -5), (-13, -25), (14, -24), (27, -4), (0, 0))),
    POSY.at(-28, 34, 0.75),
    DAISY.at(24, 38, 0.55),
    POSY.at(37, 34, 0.6),
    SPARKLE.at(41, -40, 0.8),
    SPARKLE.at(-42, -39, 0.6),
)

HEART_OUTLINE = "M0 42C-60 4-48-38-22-38Q-7-38 0-22Q7-38 22-38C48-38 60 4 0 42z"
HOUSE = Figure(
    "house",
    box(18, -40, 13, 26, 2, c.ORANGE),
    shape("M-35-6L0-34L35-6V44H-35z", "#fff3c4"),
    shape("M-47-4L0-45L47-4l-7 8L0-30L-40 4z", c.RED),
    group([shape(HEART_OUTLINE, c.RED, None)], 0, -9, 0.2),
    shape("M-25 44V20c0-14 22-14 22 0v24z", c.BLUE),
    dot(-8, 29, 2),
    box(6, 10, 21, 20, 3, c.SKY),
    line("M16.5 10v20M6 20h21", c.INK, 2),
    shape("M20 45c-3-10 6-13 10-10c4-9 16-4 13 3q6 3 3 7z", c.GREEN),
)
