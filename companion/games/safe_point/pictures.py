"""The pictures of Safe Point. Each fills a square from -50 to 50."""

from companion.art import colors as c
from companion.art.drawing import Figure, Oval, Paint, box, disc, dot, group, line, shape, spikes, tube
from companion.art.pictures.details import BUBBLE, LAUGH, SMILE, SPARKLE

FLASK = Figure(
    "flask",
    shape("M-10-34v22L-35 30q-6 14 9 14h52q15 0 9-14L10-12v-22z", c.WHITE),
    shape("M-21 8q11-6 21 0t21 0L35 30q6 14-9 14h-52q-15 0-9-14z", "#8fe8b8"),
    box(-15, -40, 30, 8, 4, c.WHITE),
    SMILE.at(0, 23),
    BUBBLE.at(1, -8, 0.45),
    BUBBLE.at(28, -30, 0.8),
    BUBBLE.at(-27, -22, 0.55),
)

ATOM = Figure(
    "atom",
    *(group([Oval(0, 0, 45, 17, Paint(None, "#7048c9", 4.5))], turn=turn) for turn in (30, 90, 150)),
    disc(0, 0, 10, c.PINK),
    *(disc(x, y, 6, c.YELLOW) for x, y in ((0, -43), (38, 22), (-38, 22))),
)

MAGNET = Figure(
    "magnet",
    shape("M-36-24h24V8c0 16 24 16 24 0v-32h24V8c0 50-72 50-72 0z", c.RED),
    shape("M-36-24h24v16h-24zM12-24h24v16H12z", c.WHITE),
    line("M-28-46l7 6l-7 3l6 6M20-46l7 6l-7 3l6 6", "#e8a200", 3.5),
    line("M-28 8q1 14 10 21", c.WHITE, 3.5),
)

PLANET = Figure(
    "planet",
    group(
        [
            *tube("M-44 0c0-15 88-15 88 0", c.YELLOW, 4),
            disc(0, 0, 29, "#8fcaff"),
            *tube("M-44 0c0 21 88 21 88 0", c.YELLOW, 4),
            SMILE.at(0, -9, 0.95),
        ],
        turn=-16,
    ),
    SPARKLE.at(-33, -35),
    SPARKLE.at(33, 35, 0.8),
)

LAB = Figure(
    "lab",
    group([box(-8, -34, 16, 68, 8, c.WHITE), shape("M-8-4h16v30c0 11-16 11-16 0z", c.PINK)], 34, 4, 1, 10),
    group([box(-11, -37, 22, 7, 3, c.WHITE)], 34, 4, 1, 10),
    FLASK.at(-10, 2, 0.98),
)


def scientist(name: str, skin: str, hair: str, hairdo: str) -> Figure:
    return Figure(
        name,
        shape("M-30 46q0-30 30-30t30 30z", c.WHITE),
        shape("M-9 17L0 36L9 17z", c.SKY, c.INK, 2.5),
        line("M0 36v10M13 36h9", c.INK, 2.5),
        shape(hairdo, hair),
        disc(0, -6, 24, skin),
        shape("M-23-13q3-19 23-19t23 19q-14-1-20-10q-9 10-26 10z", hair),
        dot(-16, 6, 3.6, c.PINK),
        dot(16, 6, 3.6, c.PINK),
        disc(-10, -4, 8.5, c.WHITE, c.INK, 2.5),
        disc(10, -4, 8.5, c.WHITE, c.INK, 2.5),
        dot(-9, -4, 3),
        dot(9, -4, 3),
        line("M-5 9q5 5 10 0", c.INK, 2.4),
    )


SCIENTISTS = (
    scientist(
        "scientist",
        c.SKIN,
        "#f1f3f8",
        "M-22 4l-15-5l8-7l-11-10l12-2l-5-15l14 3l3-13l11 7l8-9l6 10l13-5l-1 13l14 1l-7 12l11 9l-12 4l5 8z",
    ),
    scientist(
        "scientist-bunches",
        "#e8b98c",
        "#a9765a",
        "M-14-26c0-26-36-18-26 4q6 9 18 4zM14-26c0-26 36-18 26 4q-6 9-18 4z",
    ),
    scientist("scientist-bob", c.SKIN, "#ffc078", "M-31 16C-38-50 38-50 31 16z"),
    scientist("scientist-bun", "#f3cba0", "#9d94c2", "M-10-29c-10-24 30-24 20 0z"),
)

SAFE_POINT = Figure(
    "safe-point",
    shape("M0-46Q18-33 40-34C44 8 30 34 0 47C-30 34-44 8-40-34Q-18-33 0-46z", "#8fe3d9"),
    shape("M0-36Q14-27 32-26C33 6 22 27 0 38C-22 27-33 6-32-26Q-14-27 0-36z", c.WHITE, None),
    group([shape(spikes(5, 28, 16), c.YELLOW)], 0, 0),
    LAUGH.at(0, -1, 0.75),
)
