"""Pictures of toys and signs, for any board. Each fills a square from -50 to 50."""

from companion.art import colors as c
from companion.art.drawing import Figure, box, disc, dot, group, line, oval, polar, shape, spikes, tube
from companion.art.pictures.details import LAUGH, SMILE, SPARKLE
from companion.art.pictures.home import HEART_OUTLINE

WOOD = "#ffd48a"

LADDER = Figure(
    "ladder",
    group(
        [
            *tube("M-16-28h32M-16-9h32M-16 10h32M-16 29h32", WOOD, 5),
            *tube("M-17-41v82M17-41v82", c.ORANGE, 6),
        ],
        turn=14,
    ),
    SPARKLE.at(-35, -28),
    SPARKLE.at(37, 24, 0.8),
)


def snake_head(name: str, skin: str) -> Figure:
    """Seen from the front, 44 units wide."""
    return Figure(
        name,
        line("M0 12v13l-4 5M0 25l4 5", "#e5486b"),
        oval(0, 0, 22, 17, skin),
        disc(-9, -11, 8, c.WHITE, c.INK, 2.5),
        disc(9, -11, 8, c.WHITE, c.INK, 2.5),
        dot(-8, -10, 3.6),
        dot(8, -10, 3.6),
        dot(-15, 3, 3.4, c.PINK),
        dot(15, 3, 3.4, c.PINK),
        line("M-9 5q9 9 18 0", c.INK, 2.4),
    )


_COIL = "M-16-22C20-40 44-10 10 4C-40 14-36 40-4 38Q26 36 38 22"
SNAKE = Figure(
    "snake",
    *tube(_COIL, c.LIME, 14),
    line(_COIL, c.FOREST, 6, (0.1, 15)),
    snake_head("", c.LIME).at(-20, -26, 1, 12),
)

STAR = Figure(
    "star",
    group([line(spikes(5, 43, 23), c.INK, 12), shape(spikes(5, 43, 23), c.YELLOW, c.YELLOW, 6)], 0, 4),
    LAUGH.at(0, 2, 1.1),
)

HEART = Figure(
    "heart",
    shape(HEART_OUTLINE, "#ff8a9b"),
    line("M-34-14q1-12 11-14", c.WHITE, 4),
    LAUGH.at(0, -2, 1.25),
)

ROCKET = Figure(
    "rocket",
    group(
        [
            shape("M-11 26Q-14 44 0 57Q14 44 11 26z", c.ORANGE),
            shape("M-5 28q-1 10 5 17q6-7 5-17z", c.YELLOW, None),
            shape("M-16 0Q-34 12-31 36L-12 24zM16 0Q34 12 31 36L12 24z", c.RED),
            shape("M0-56C24-36 24 0 14 27H-14C-24 0-24-36 0-56z", c.WHITE),
            shape("M0-56Q12-46 16-32H-16Q-12-46 0-56z", c.RED),
            disc(0, -11, 10, c.SKY),
            line("M0 13v20", c.INK, 5),
        ],
        turn=42,
    ),
    SPARKLE.at(-32, -30),
    SPARKLE.at(35, 33, 0.8),
)

FLAG = Figure(
    "flag",
    shape("M-46 46q6-16 26-16t30 16z", c.LIME),
    shape("M-22-36q16-9 32 0t34-2L35-15L44 4Q26 14 10 5T-22 5z", c.RED),
    group([shape(spikes(5, 14, 6.5), c.YELLOW, None)], 6, -14),
    *tube("M-23-38V34", c.WHITE, 4),
    disc(-23, -42, 5.5, c.YELLOW),
    SPARKLE.at(30, 30),
)

CLOCK = Figure(
    "clock",
    line("M-20 32l-9 13M20 32l9 13M0-30v-10M-6-41h12", c.INK, 5),
    shape("M-41-17C-52-36-26-52-13-37zM41-17C52-36 26-52 13-37z", c.YELLOW),
    disc(0, 5, 36, c.BLUE),
    disc(0, 5, 27, c.WHITE),
    group([dot(*polar(21, 30 * hour), 1.5 if hour % 3 else 2.4) for hour in range(12)], 0, 5),
    line("M0-12V5l11 7", c.INK, 4),
    dot(0, 5, 4, c.RED),
)

ROBOT = Figure(
    "robot",
    line("M0-26v-12"),
    disc(0, -41, 6, c.RED),
    shape("M-26 47q0-21 26-21t26 21z", c.BLUE),
    dot(0, 39, 4, c.YELLOW),
    box(-45, -10, 90, 20, 6, c.ORANGE),
    box(-36, -28, 72, 56, 16, c.SILVER),
    box(-27, -19, 54, 38, 11, "#d6fbf4"),
    SMILE.at(0, -4, 1.35),
)

_QUESTION_MARK = Figure(
    "question-mark",
    line("M-12-13C-12-31 13-31 13-14C13-4 0-5 0 6", c.LILAC.deep, 9),
    dot(0, 21, 5.8, c.LILAC.deep),
)
QUESTION = Figure(
    "question",
    shape("M-22-42H22q22 0 22 22V8q0 22-22 22H-6L-28 46l4-16q-20-2-20-22V-20q0-22 22-22z", c.WHITE),
    _QUESTION_MARK.at(0, -5, 0.95),
    SPARKLE.at(41, -40),
    SPARKLE.at(36, 40, 0.7),
)
QUESTION_BADGE = Figure(
    "question-badge", disc(0, 0, 44, c.WHITE, c.LILAC.deep, 7), _QUESTION_MARK.at(0, 2, 1.05)
)
"""For a space that asks, and has a picture of its own."""
