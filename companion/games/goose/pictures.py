"""The pictures of the Game of the Goose. Each fills a square from -50 to 50."""

from companion.art import colors as c
from companion.art.drawing import Figure, box, disc, dot, group, line, oval, polar, shape, tube
from companion.art.pictures import scenery
from companion.art.pictures.details import DAISY, POSY, POUT, SMILE, SPARKLE, die

_STRAW, _STONE, _WATER = "#f3cf6b", "#d5d9e6", "#8fd3ff"

GOOSE = Figure(
    "goose",
    *tube("M-8 30v14h10M8 30v14h10", c.ORANGE, 3.5, 2),
    shape("M28-38l19 6l-19 8z", c.ORANGE),
    shape(
        "M-46-4c10 6 22 2 34 0c10-2 20 2 22-4c2-8-6-16-4-27c2-16 26-14 25 2c0 8-6 10-4 19"
        "c2 10 10 14 8 28c-3 18-22 22-40 21c-24-1-40-16-41-39z",
        c.WHITE,
    ),
    shape("M-27 8q18-6 37 3q-4 15-19 13q-13-2-18-16z", "#eaf7ff", c.INK, 2.4),
    *tube("M12-14q7 4 14-1", c.BLUE, 4, 1.5),
    dot(21, -36, 2.8),
    dot(17, -28, 3.2, c.PINK),
)

BRIDGE = Figure(
    "bridge",
    shape("M-46 28q11-8 23 0t23 0t23 0t23 0v12q-46 10-92 0z", _WATER),
    line("M-42 0v-18M-22-10v-20M0-14v-20M22-10v-20M42 0v-18"),
    *tube("M-44-17Q0-50 44-17", c.RED, 4.5, 2),
    shape("M-47 32V2Q0-32 47 2v30H26C26 0-26 0-26 32z", c.TAN),
    line("M-38 10h9M29 10h9M-6-5h12M-24 0l7-3M17-3l7 3", c.BROWN, 2.5),
    line("M-12 37q6-4 12 0t12 0", c.WHITE, 2.5),
)

INN = Figure(
    "inn",
    box(-42, -10, 62, 54, 3, "#fff3d6"),
    shape("M-49-8L-33-42H11L27-8z", _STRAW),
    line("M-28-16l4-16M-11-16v-16M6-16L2-32", "#c99a2e", 2.4),
    shape("M-17 44V22c0-14 22-14 22 0v22z", c.TEAL),
    box(-36, 3, 13, 15, 3, c.YELLOW, c.INK, 2.4),
    line("M20 0h28M30 0v7M42 0v7"),
    box(24, 7, 24, 22, 5, c.WHITE),
    shape("M29 13h11v6q0 6-5.5 6T29 19z", c.RED, c.INK, 1.8),
    line("M40 15q6 2 0 6", c.INK, 1.8),
    POSY.at(-36, 38, 0.7),
)

WELL = Figure(
    "well",
    *tube("M-26 12V-26M26 12V-26", c.TAN, 5, 2.5),
    line("M0-26V-10", c.INK, 2.4),
    shape("M-9-10H9L6 4H-6z", c.BLUE, c.INK, 2.4),
    shape("M-40-22L0-47L40-22z", c.RED),
    box(-35, 10, 70, 36, 7, _STONE),
    line("M-35 22h12M23 22h12M-35 35h10M25 35h10M-23 10v12M23 10v12", c.GREY, 2.2),
    SMILE.at(0, 26, 1.05),
)

MAZE = Figure(
    "maze",
    box(-46, -46, 92, 92, 14, "#fff6d9"),
    *tube("M-8 36H-36V-36H36V36H14M-36 0h16M18 36V18H-18V-18H18V0M0-36v18", c.GREEN, 7, 2),
    POSY.at(0, 1, 0.75),
)

PRISON = Figure(
    "prison",
    shape("M-32 46V-22h-7V-45h16v9h14v-9H9v9h14v-9h16v23h-7V46z", _STONE),
    line("M-32 34h12M18 38h14M-26-24h10M14-24h12", c.GREY, 2.2),
    shape("M-21 28V2c0-26 42-26 42 0v26z", "#6b6394"),
    disc(0, 11, 15, c.WHITE, c.INK, 2),
    POUT.at(0, 8, 0.75),
    line("M-13-12V28M13-12V28M0-17V-5", c.INK, 3.4),
)

_BONE = Figure("bone", *tube("M-34 0H34", c.WHITE, 7, 2.5), *(
    disc(x, y, 6, c.WHITE, c.INK, 2.5) for x in (-38, 38) for y in (-5, 5)
))  # fmt: skip
SKELETON = Figure(
    "skeleton",
    _BONE.at(0, 24, 1, 22),
    _BONE.at(0, 24, 1, -22),
    shape("M-17 13C-42 2-38-44 0-44C38-44 42 2 17 13v9q0 6-6 6H-11q-6 0-6-6z", c.WHITE),
    *(oval(x, -11, 8, 9, c.INK, None) for x in (-13, 13)),
    *(dot(x, -14, 2.6, c.WHITE) for x in (-11, 15)),
    *(dot(x, 2, 4, c.PINK) for x in (-22, 22)),
    shape("M0 0l4 7h-8z", c.INK, None),
    line("M-11 15q11 6 22 0M-5 18v8M5 18v8", c.INK, 2.2),
    DAISY.at(22, -37, 0.9),
)

NEST = Figure(
    "nest",
    oval(0, 14, 42, 12, "#c99a2e"),
    shape("M0-42c16 0 27 26 27 42c0 30-54 30-54 0c0-16 11-42 27-42z", c.YELLOW),
    line("M-16-10q2-14 10-22", c.WHITE, 4),
    SMILE.at(2, -4, 0.95),
    shape("M-46 12q46 20 92 0q-4 34-46 34t-46-34z", _STRAW),
    line("M-32 26q12 7 24 6M6 31q14 0 26-6M-14 39q14 3 28 0", "#c99a2e", 2.4),
    SPARKLE.at(-37, -24),
    SPARKLE.at(37, -30, 1.2),
)

FARM_GATE = Figure(
    "farm-gate",
    *tube("M-36-14H36M-36 8H36M-36 30H36M-36 30L36-14", c.WHITE, 6, 2.5),
    *(shape(f"M{x - 7} 44V-24l7-10l7 10V44z", c.TAN) for x in (-39, 39)),
    *(flower.at(x, 41, 0.7) for flower, x in ((DAISY, -22), (POSY, 0), (DAISY, 22))),
)

NINE = Figure("", die(4).at(-22, -8, 0.85, -10), die(5).at(22, 12, 0.85, 10))

SPACES = (
    (FARM_GATE, c.MINT),
    (GOOSE, c.AZURE),
    (BRIDGE, c.PEACH),
    (INN, c.PEACH),
    (WELL, c.LILAC),
    (MAZE, c.MINT),
    (PRISON, c.LILAC),
    (SKELETON, c.ROSE),
    (NEST, c.LEMON),
)

_SAIL = Figure("sail", box(4, -7, 32, 12, 2, c.WHITE, c.INK, 2), line("M0 5H36M15-7V5M26-7V5", c.INK, 1.6))
_WINDMILL = Figure(
    "windmill",
    shape("M-20 46L-12-12q12-18 24 0L20 46z", c.RED, c.INK, 2.4),
    shape("M-6 46V34c0-8 12-8 12 0v12z", c.CREAM, c.INK, 2),
    *(_SAIL.at(0, -12, 1, 45 + 90 * sail) for sail in range(4)),
    dot(0, -12, 4),
)
_HAYSTACK = Figure(
    "haystack",
    shape("M-38 40C-40-10-16-26 0-26C16-26 40-10 38 40z", _STRAW, c.INK, 2.4),
    line("M-24 30l3-14M22 32l-3-14M-6-10l2-9M10-8l-2-9M0-26v-12", "#c99a2e", 2.4),
    SMILE.at(0, 10, 0.9),
)
_SUNFLOWER = Figure(
    "sunflower",
    line("M0 0V46", c.FOREST, 5),
    shape("M0 36q-22 2-24-16q20-2 24 16zM0 40q22 0 24-16q-20 0-24 16z", c.GREEN, c.INK, 2),
    group([disc(*polar(20, 36 * petal), 8, c.YELLOW, c.INK, 2) for petal in range(10)], 0, -16),
    disc(0, -16, 16, c.TAN, c.INK, 2),
    SMILE.at(0, -18, 0.7),
)
_GOSLING = Figure(
    "gosling",
    oval(0, 28, 44, 15, _WATER, None),
    shape("M27-14l14 5l-14 6z", c.ORANGE, c.INK, 2),
    shape("M-32 0q14 6 30 0c-10-30 32-34 31-8q0 8-5 12c10 30-56 38-56-4z", "#fff07a", c.INK, 2.4),
    line("M-16 12q8 9 20 2", c.INK, 2),
    dot(18, -12, 2.4),
)
_REEDS = Figure(
    "reeds",
    oval(0, 34, 40, 11, _WATER, None),
    line("M-16 36V-10M2 38V-24M20 36V-4M-8 36q-4-20-22-28M10 36q6-16 24-20", c.FOREST, 3.4),
    *(box(x - 5, y - 20, 10, 26, 5, c.BROWN, c.INK, 2) for x, y in ((-16, -6), (2, -22), (20, 0))),
)
FARM = (_GOSLING, _SUNFLOWER, _WINDMILL, _REEDS, scenery.APPLE_TREE, _HAYSTACK, scenery.FLOWERS)
