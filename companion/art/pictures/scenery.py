"""What fills the room between the spaces. Each fills a square from -50 to 50."""

from companion.art import colors as c
from companion.art.drawing import Figure, Placed, box, disc, dot, group, line, oval, shape, spikes, tube
from companion.art.pictures.details import DAISY, POSY, SMILE

_CROWN = "M-20 16c-20 0-23-24-9-29c-3-17 11-25 21-22c10-13 32-5 31 10c18 4 18 24 8 29c-2 14-16 14-22 12z"


def _tree(name: str, leaves: str, fruit: str) -> Figure:
    fruits = (dot(x, y, 4, fruit) for x, y in ((-19, 0), (-12, -20), (10, -24), (20, -3), (0, -4)))
    return Figure(name, shape("M-7 43q3-14 2-32H5q-1 18 2 32z", c.BROWN), shape(_CROWN, leaves), *fruits)


APPLE_TREE = _tree("apple-tree", c.GREEN, c.RED)
CHERRY_TREE = _tree("cherry-tree", "#ffc2d4", c.WHITE)
PINE = Figure(
    "pine",
    box(-5, 28, 10, 15, 1, c.BROWN),
    shape("M0-44L19-16H11L27 8H17L33 31H-33L-17 8H-27L-11-16H-19z", "#43b58a"),
    line("M-8-12q8 5 14 0M-12 12q12 6 22 0", "#9be8c4"),
)


def _cottage(name: str, wall: str, roof: str) -> Figure:
    return Figure(
        name,
        box(14, -37, 11, 20, 2, c.WHITE),
        box(-33, -4, 66, 46, 2, wall),
        shape("M-42 0L-26-28H26L42 0z", roof),
        line("M-22-17q5 6 11 0q5 6 11 0q5 6 11 0q5 6 11 0", c.WHITE, 2),
        shape("M7 42V20c0-12 18-12 18 0v22z", roof),
        box(-25, 10, 22, 19, 3, "#fff6c9"),
        line("M-14 10v19M-25 19.5h22", c.INK, 2),
    )


def _flats(name: str, wall: str, roof: str) -> Figure:
    windows = (box(x, y, 15, 15, 3, "#fff6c9", c.INK, 2.4) for x in (-20, 5) for y in (-22, -1))
    return Figure(
        name,
        box(-28, -30, 56, 73, 2, wall),
        shape("M-33-29L0-47L33-29z", roof),
        *windows,
        dot(-12.5, -12, 4, c.DARK_SKIN),
        dot(12.5, 9, 4, c.ORANGE),
        shape("M-8 43V29c0-11 16-11 16 0v14z", c.WHITE),
    )


PINK_COTTAGE = _cottage("pink-cottage", "#ffd0dc", c.VIOLET)
CREAM_COTTAGE = _cottage("cream-cottage", "#fff3c4", c.RED)
BLUE_FLATS = _flats("blue-flats", "#9dd5ff", c.ORANGE)
PEACH_FLATS = _flats("peach-flats", "#ffc58a", c.TEAL)

FLOWERS = Figure(
    "flowers",
    line("M0 34V-8M-24 34q2-14-2-24M24 34q-2-12 2-20", c.FOREST),
    shape("M0 26q2-16 15-17q0 15-15 17zM0 20q-2-13-13-14q0 12 13 14z", c.FOREST, None),
    POSY.at(0, -14, 1.3),
    DAISY.at(-26, 6),
    DAISY.at(27, 10, 0.9),
)
TUFT = Figure("tuft", line("M-7 4l-4-9M0 4V-9M7 4l4-9", "#5fbf72"))
MUSHROOM = Figure(
    "mushroom",
    shape("M-11 0q-6 34 0 34h22q6 0 0-34z", c.CREAM),
    shape("M-33 4c0-46 66-46 66 0q-33 9-66 0z", c.RED),
    *(dot(x, y, r, c.WHITE) for x, y, r in ((-17, -7, 5), (2, -18, 6), (18, -4, 4.5))),
    SMILE.at(0, 18, 0.6),
)
CAT = Figure(
    "cat",
    *tube("M14 36q24 2 18-22", c.ORANGE, 6),
    shape("M-22 40q-4-38 18-38t20 38z", c.ORANGE),
    shape("M-26-14l-1-24l14 9q9-3 18 0l14-9l-1 24c4 30-48 30-44 0z", c.ORANGE),
    SMILE.at(-4, -12, 0.95),
    line("M-24-7l-10-2M-23-2l-10 3M16-7l10-2M15-2l10 3M-9 28v12M2 28v12", c.INK, 2),
)
POND = Figure(
    "pond",
    oval(0, 21, 44, 19, "#9dd5ff", c.WHITE),
    shape("M-26 2q10 6 22 2h20q8 22-16 22q-24 0-26-24z", c.YELLOW),
    shape("M20-12l13 3l-13 6z", c.ORANGE, c.INK, 2.4),
    disc(10, -9, 12, c.YELLOW),
    dot(13, -11, 2.3),
    line("M-11 12q6 8 14 1", c.INK, 2.2),
    line("M22 28q6 1 11-3", c.WHITE),
)
BUTTERFLY = Figure(
    "butterfly",
    shape("M0 0C-20-42-50-14-14 2C-36 22-8 36 0 6C8 36 36 22 14 2C50-14 20-42 0 0z", c.VIOLET),
    dot(-19, -11, 4, c.YELLOW),
    dot(19, -11, 4, c.YELLOW),
    line("M0-10v24", c.INK, 6),
    line("M0-10l-6-14M0-10l6-14", c.INK, 2),
)
CLOUD = Figure(
    "cloud", shape("M-28 16c-20 0-20-26-1-25c3-20 30-21 36-6c12-7 25 2 22 11c15 2 14 20 0 20z", c.WHITE, None)
)
RAINBOW = Figure(
    "rainbow",
    *(
        line(f"M{-r} 18c0 {-1.4 * r:g} {2 * r} {-1.4 * r:g} {2 * r} 0", color, 7.5)
        for r, color in ((38, c.RED), (31, c.YELLOW), (24, c.TEAL), (17, c.VIOLET))
    ),
    CLOUD.at(-28, 21, 0.5),
    CLOUD.at(28, 21, 0.5),
)
SUN = Figure("sun", shape(spikes(12, 46, 33), c.ORANGE, None), disc(0, 0, 28, c.YELLOW), SMILE.at(0, -2, 1.2))
BALLOON = Figure(
    "balloon",
    line("M-9 20l3 14M9 20l-3 14", c.INK, 2),
    shape("M-10 21C-56-14-24-45 0-45C24-45 56-14 10 21z", c.RED),
    shape("M-4 21C-24-14-10-45 0-45C10-45 24-14 4 21z", c.CREAM, c.INK, 2.4),
    box(-9, 32, 18, 13, 3, c.TAN),
)
BIRD = Figure(
    "bird",
    shape("M24-9l13 4l-13 6z", c.ORANGE, c.INK, 2.4),
    shape("M-36-8q14 6 28 2c2-24 36-20 34 4c0 32-56 36-62-6z", c.YELLOW),
    shape("M4 6Q-16 8-18-24Q2-18 4 6z", c.ORANGE, c.INK, 2.4),
    dot(15, -8, 2.6),
)


def _neighbour(skin: str, hair: str, shirt: str) -> Figure:
    """Waving, to be seen from the chest up."""
    return Figure(
        "",
        *tube("M12 28L29 12L31 0", skin, 7, 3.5),
        shape("M-20 36q0-20 20-20t20 20z", shirt, c.INK, 4),
        disc(0, -2, 21, skin, c.INK, 4),
        shape("M-21-5q1-19 21-19t21 19q-14-2-19-11q-7 10-23 11z", hair, c.INK, 4),
        SMILE.at(0, 2, 1),
    )


def _window(x: float, y: float, inside: Placed) -> Placed:
    pane = box(-13, -13, 26, 25, 4, "#fff6c9", c.INK, 1.8)
    return group([pane, inside, box(-15, 10, 30, 4, 2, c.WHITE, c.INK, 1.6)], x, y)


FULL_HOUSE = Figure(
    "full-house",
    box(22, -48, 9, 18, 1, c.ORANGE, c.INK, 1.8),
    box(-45, -22, 90, 72, 2, "#ffd9a8", c.INK, 1.8),
    shape("M-52-21L0-52L52-21z", c.RED, c.INK, 1.8),
    disc(0, -34, 9.5, c.SKY, c.INK, 1.8),
    RAINBOW.at(0, -35, 0.17),
    _window(-22, -4, _neighbour(c.SKIN, c.SILVER, c.VIOLET).at(-1, -1, 0.34)),
    _window(22, -4, _neighbour(c.DARK_SKIN, c.INK, c.TEAL).at(-1, -1, 0.34)),
    _window(-27, 28, CAT.at(1, 0, 0.28)),
    _window(27, 28, _neighbour(c.SKIN, c.ORANGE, c.BLUE).at(-1, 1, 0.29)),
    shape("M-9 50V27c0-12 18-12 18 0v23z", c.BLUE, c.INK, 1.8),
    dot(5, 36, 1.4),
    *(
        flower.at(x, 49, 0.4)
        for flower, x in ((POSY, -44), (DAISY, -34), (POSY, -24), (DAISY, 31), (POSY, 42))
    ),
)

TOWN = (
    *(PINK_COTTAGE, APPLE_TREE, BLUE_FLATS, FLOWERS, CREAM_COTTAGE, PINE, CAT, PEACH_FLATS, CHERRY_TREE),
    *(POND, APPLE_TREE, RAINBOW, BLUE_FLATS, PINE, BUTTERFLY, CREAM_COTTAGE, CHERRY_TREE, MUSHROOM, FLOWERS),
)
WOODS = (APPLE_TREE, FLOWERS, PINE, MUSHROOM, CHERRY_TREE, BUTTERFLY, POND)
LARGE = (FULL_HOUSE, APPLE_TREE, POND, CHERRY_TREE, BLUE_FLATS, PINE, PINK_COTTAGE)
HEAVENS = (CLOUD, BALLOON, CLOUD, RAINBOW, BIRD, CLOUD, BUTTERFLY)

_BALLOONS = Figure(
    "balloons",
    line("M-22 6Q-14 30 0 46M22 8Q12 30 0 46M0-6V46", c.GREY, 2),
    *(oval(x, y, 17, 21, fill) for x, y, fill in ((-23, -13, c.PINK), (23, -11, c.TEAL), (0, -25, c.YELLOW))),
    line("M-9-29q1-8 7-10", c.WHITE),
)
_KITE = Figure(
    "kite",
    line("M0 16q-22 4-18 16t-22 12", c.GREY, 2.5),
    shape("M26-44L42-6L0 16L-8-28z", c.BLUE),
    shape("M26-44L17-17L42-6zM0 16L17-17L-8-28z", c.YELLOW, c.INK, 2),
    *(shape(f"M{x} {y}l-8-6v12l16-12v12z", c.PINK, c.INK, 2) for x, y in ((-17, 27), (-32, 43))),
)
_CONFETTI = Figure(
    "confetti",
    line("M-34 8q6-16 14-6t14-8", c.BLUE, 5),
    line("M10 34q14 4 12-8t14-8", c.PINK, 5),
    group([shape(spikes(5, 17, 8), c.YELLOW, c.INK, 2)], 20, -20, 1, 12),
    *(dot(x, y, 5, fill) for x, y, fill in ((-24, -28, c.ORANGE), (-16, 30, c.TEAL), (6, 8, c.VIOLET))),
)
_PINWHEEL = Figure(
    "pinwheel",
    line("M0-10V46", c.BROWN, 4),
    *(
        group([shape("M0 0V-34Q24-26 17-8z", fill, c.INK, 2.5)], 0, -12, 1, 20 + 90 * blade)
        for blade, fill in enumerate((c.PINK, c.YELLOW, c.TEAL, c.VIOLET))
    ),
    disc(0, -12, 4, c.WHITE, c.INK, 2),
)
PARTY = (_BALLOONS, _CONFETTI, _KITE, CLOUD, _PINWHEEL, _CONFETTI, RAINBOW)
