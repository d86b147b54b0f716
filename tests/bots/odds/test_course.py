from itertools import count

import pytest

from companion.boards.files import find_rules
from companion.bots.games import people_match
from companion.bots.odds import course
from companion.bots.odds.course import course_of, positions_of, sampled_course
from companion.bots.odds.duel import solve
from companion.bots.odds.sampling import FEWEST_GAMES, Z_95, sample, standard_error
from companion.bots.odds.work import finish
from companion.rules.board import parse_board
from companion.rules.game import Roll
from companion.rules.race import Race
from companion.rules.record import Record
from companion.rules.safe_point import SafePoint

LADDER = parse_board(
    {"name": "Ladder", "length": 60, "finish": "overshoot-wins", "space": [{"at": 10, "go_to": 50}]}
)


def ticking(seconds):
    """A clock that gains this much each time it is read, which is once a game."""
    return count(0, seconds).__next__


UP_THE_LADDER = Record(Race("ladder", LADDER, 2), "ab", [Roll(face) for face in (6, 4, 6, 5, 6, 6, 6, 6)])


def exact_course(record):
    return finish(course_of(record, finish(solve(record.rules)), ticking(0)))


def test_the_exact_chart_marks_the_ladder_and_not_the_winning_roll():
    chart = exact_course(UP_THE_LADDER)
    assert (len(chart["win"]), chart["win"][-1], chart["turning_roll"]) == (9, [0.0, 1.0], 4)


def test_a_simulated_chart_marks_the_same_roll_and_keeps_within_its_margin():
    exact, chart = exact_course(UP_THE_LADDER), finish(course_of(UP_THE_LADDER, None, ticking(0.002)))
    assert chart["turning_roll"] == 4
    for found, true in zip(chart["win"], exact["win"], strict=True):
        assert found == pytest.approx(true, abs=1.5 * chart["margin"])
    assert all(0 < chance < 1 for row in chart["win"][:-1] for chance in row)
    assert not chart["out_of_time"]


def test_a_rise_within_the_charts_margin_is_not_marked_even_if_it_is_real(monkeypatch):
    monkeypatch.setattr(course, "SECONDS_TO_CHART", 0)
    positions = finish(positions_of(UP_THE_LADDER))
    for seed in range(8):
        chart = finish(sampled_course(UP_THE_LADDER.rules, positions, ticking(0.002), seed))
        assert chart["margin"] > 0.4
        assert chart["turning_roll"] is None


@pytest.mark.parametrize("seed", range(10))
def test_noise_is_not_marked(seed):
    rules = Race("ladder", LADDER, 3)
    chart = finish(sampled_course(rules, [rules.start()] * 20, ticking(0.01), seed))
    assert max(row[0] for row in chart["win"]) - min(row[0] for row in chart["win"]) > 0.1
    assert chart["turning_roll"] is None


@pytest.mark.slow
def test_a_safe_point_chart_has_a_point_for_each_roll():
    rules, actions = SafePoint(3), []
    match = people_match(rules, 1)
    winner = match.play(rules.start(), actions=actions).ranking[0]
    chart = finish(sampled_course(rules, finish(positions_of(Record(rules, "abc", actions))), ticking(0.005)))
    assert len(chart["win"]) == match.rolls + 1
    assert all(sum(row) == pytest.approx(1) and min(row) > 0 for row in chart["win"][:20])
    assert chart["win"][0] == pytest.approx([1 / 3] * 3, abs=chart["margin"])
    assert chart["win"][-1][winner] == 1


def test_a_computer_too_slow_for_the_chart_stops_and_owns_up_to_it():
    rules = SafePoint(2)
    chart = finish(sampled_course(rules, [rules.start()] * 500, ticking(1)))
    assert len(chart["win"]) == 500
    reached = chart["win"].index(None)
    assert 0 < reached < 20
    assert chart["win"][reached:] == [None] * (500 - reached)
    assert (chart["out_of_time"], chart["turning_roll"]) == (True, None)


def test_a_slow_computer_gives_a_wider_margin():
    rules = find_rules("stay-at-home", 3)
    slow, quick = (finish(sample(rules, rules.start(), ticking(tick))) for tick in (1, 0.001))
    assert quick["margin"] < slow["margin"] <= Z_95 * standard_error(FEWEST_GAMES / 2, FEWEST_GAMES)


def test_a_player_who_never_won_still_has_a_chance_and_a_margin():
    rules = UP_THE_LADDER.rules
    found = finish(sample(rules, rules.start()._replace(spaces=(58, 1)), ticking(1)))
    assert 0 < found["win"][1] < 0.01
    assert found["margin"] > 0.02
