"""Odds in a made-up game with two dice, which can end in a draw."""

from itertools import count

import pytest

from companion.bots.odds.course import sampled_course
from companion.bots.odds.duel import explore
from companion.bots.odds.sampling import sample
from companion.bots.odds.work import finish
from companion.rules.board import parse_board
from companion.rules.game import TWO_DICE
from companion.rules.race import Race


class Sevens(Race):
    """A 7 wins (6 rolls of 36), a 2 or a 12 is a draw (2 of 36), and any other roll passes the dice."""

    throws = TWO_DICE

    def roll(self, position, faces, events=None):
        total = sum(faces)
        if total in (2, 7, 12):
            return position._replace(turn=None, ranking=(position.turn,) if total == 7 else ())
        return position._replace(turn=1 - position.turn)


@pytest.fixture
def rules():
    return Sevens("sevens", parse_board({"name": "Sevens", "length": 10}), 2)


# A quarter of the games are draws, and the first player has 36 of every 36 + 28 wins.
WIN = [3 / 4 * 36 / 64, 3 / 4 * 28 / 64]


def test_the_solver_gives_what_can_be_worked_out_by_hand(rules):
    equations = finish(explore(rules))
    found = finish(equations.solve()).chances(rules.start())
    assert (found["win"], found["draw"]) == (pytest.approx(WIN, abs=1e-11), pytest.approx(1 / 4, abs=1e-11))
    assert finish(equations.mean_rolls()) == pytest.approx(36 / 8, abs=1e-10)


def test_sampling_agrees(rules):
    found = finish(sample(rules, rules.start(), lambda: 0))
    assert [*found["win"], found["draw"]] == pytest.approx([*WIN, 1 / 4], abs=1.5 * found["margin"])


def test_the_chart_of_a_drawn_game_ends_with_no_winner_and_no_turning_roll(rules):
    positions = [rules.start()]
    for throw in ((1, 2), (1, 3), (6, 6)):
        positions.append(rules.roll(positions[-1], throw))
    chart = finish(sampled_course(rules, positions, count(0, 0.001).__next__))
    assert chart["win"][0] == pytest.approx(WIN, abs=1.5 * chart["margin"])
    assert (chart["win"][-1], chart["turning_roll"]) == ([0, 0], None)
