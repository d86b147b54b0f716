"""Measures how far apart the players' colours are, for full colour vision and for each kind of dichromat.

Distances are in CIELAB, where about 2 is just noticeable side by side.

On LEDs, the three dies are taken as pure 625, 522 and 470 nm at a WS2812B's usual brightnesses, seen
through paper in a lit room, and a dichromat simply lacks one cone. On screens it is the simulation of
Machado, Oliveira and Fernandes (2009) at full severity.
"""

import math
from itertools import combinations

import pytest

from companion.base.palette import COLORS, PALETTE
from companion.lights.colors import rgb

# For each die: its millicandelas, CIE 1931 x y z, and Stockman and Sharpe's (2000) 2° cones l m s.
DIES = (
    (405, (0.7514, 0.3210, 0.0001), (0.4799, 0.0856, 0.0)),
    (690, (0.0805, 0.7455, 0.0687), (0.6609, 0.8476, 0.0249)),
    (190, (0.1954, 0.0910, 1.2876), (0.0995, 0.1759, 0.6464)),
)
ROOM_LIGHT = 0.03
MACHADO = {
    "full": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.1523, 1.0526, -0.2049), (0.1145, 0.7863, 0.0992), (-0.0039, -0.0481, 1.0520)),
    "deutan": ((0.3673, 0.8606, -0.2280), (0.2801, 0.6725, 0.0474), (-0.0118, 0.0429, 0.9689)),
    "tritan": ((1.2555, -0.0767, -0.1788), (-0.0784, 0.9308, 0.1476), (0.0047, 0.6914, 0.3039)),
}
SRGB_TO_XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))


def lab(x, y, z):
    """From shares of white."""
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in (x, y, z))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def shares_of_white(matrix, levels):
    return [sum(w * level for w, level in zip(row, levels, strict=True)) / sum(row) for row in matrix]


def on_leds(code, vision):
    levels = [((value / 255) ** 2.2 + ROOM_LIGHT) / (1 + ROOM_LIGHT) for value in rgb(code)]
    rows = [[light / xyz[1] * (*xyz, *cones)[row] for light, xyz, cones in DIES] for row in range(6)]
    x, y, z, long, medium, short = shares_of_white(rows, levels)
    seen = {
        "full": (x, y, z),
        "protan": (medium, medium, short),
        "deutan": (long, long, short),
        "tritan": (long, medium, medium),
    }
    return lab(*seen[vision])


def on_screens(code, vision):
    levels = [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in rgb(code)]
    seen = [min(1, max(0, level)) for level in shares_of_white(MACHADO[vision], levels)]
    return lab(*shares_of_white(SRGB_TO_XYZ, seen))


def closest(codes, medium, vision):
    return min(math.dist(medium(a, vision), medium(b, vision)) for a, b in combinations(codes, 2))


@pytest.mark.parametrize("vision", MACHADO)
@pytest.mark.parametrize("medium", [on_leds, on_screens])
@pytest.mark.parametrize(("players", "least"), [(2, 90), (4, 30), (6, 19), (8, 15)])
def test_the_first_colours_are_far_apart_for_every_kind_of_vision(players, least, medium, vision):
    assert closest([color.hex for color in PALETTE[:players]], medium, vision) >= least


@pytest.mark.parametrize(
    ("medium", "vision", "pair"),
    [
        (on_leds, "deutan", ["#ff0000", "#00ff00"]),
        (on_leds, "protan", ["#ffff00", "#40ff00"]),
        (on_leds, "tritan", ["#00ff00", "#00ffff"]),
        (on_screens, "deutan", ["#ff0000", "#70a000"]),
        (on_screens, "protan", ["#ffff00", "#40ff00"]),
        (on_screens, "tritan", ["#00ff00", "#00ffff"]),
    ],
)
def test_the_simulation_confuses_what_dichromats_confuse(medium, vision, pair):
    assert closest(pair, medium, vision) < 25 < 50 < closest(pair, medium, "full")


@pytest.mark.parametrize("vision", MACHADO)
@pytest.mark.parametrize(("medium", "least"), [(on_leds, 60), (on_screens, 48)])
def test_red_and_pink_are_not_close(medium, least, vision):
    assert closest([COLORS["red"].hex, COLORS["pink"].hex], medium, vision) >= least


def test_every_player_has_a_shape_and_a_name_of_their_own():
    assert len({color.shape for color in PALETTE}) == len({color.name for color in PALETTE}) == 8
