import math
from itertools import combinations, pairwise

import pytest

from companion.games.registry import kind_of
from companion.games.safe_point.layout import ROUND_SIZE, round_points
from companion.rules.safe_point import SAFE, SafePoint


@pytest.mark.parametrize("player", range(4))
def test_a_scientists_whole_way_is_one_pitch_a_step(player):
    points = round_points()
    way = [points[kind_of(SafePoint(4)).space_name(player, 0, step)] for step in range(SAFE + 1)]
    assert [math.dist(*step) for step in pairwise(way)] == pytest.approx([1] * SAFE, abs=0.001)


def test_the_ring_runs_clockwise_from_the_top():
    points, middle = round_points(), ROUND_SIZE / 2
    assert points["43"][0] == middle < points["0"][0]
    assert points["43"][1] < middle == points["10"][1]


def test_no_two_spaces_crowd_and_all_lie_on_the_sheet():
    points = round_points().values()
    assert min(math.dist(*pair) for pair in combinations(points, 2)) > 0.98
    assert all(0.5 < value < ROUND_SIZE - 0.5 for point in points for value in point)
