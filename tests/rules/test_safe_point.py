import pytest

from companion.errors import BadInput, IllegalAction
from companion.rules.events import CannotMove
from companion.rules.game import Choice, Roll
from companion.rules.safe_point import SafePoint

IN_LAB = (-1, -1, -1, -1)
FREE = (0, 0, 0, 0)


def position(rules, *teams, stuck=()):
    teams += (IN_LAB,) * (rules.players - len(teams))
    return rules.start()._replace(steps=teams, stuck=(*stuck, *(FREE,) * (rules.players - len(stuck))))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize("step", range(42, 48))
def test_every_roll_near_the_end_of_the_track(step, face, exact):
    rules = SafePoint(2, {"exact_finish": exact})
    after, events = rules.apply(position(rules, (step, 48, 48, 48)), Roll(face))
    if exact and step + face > 48:
        assert (after.turn, after.legal, after.steps[0][0]) == (1, (), step)
        assert events[-1] == CannotMove(0, "overshoot")
    else:
        assert rules.apply(after, Choice(0))[0].steps[0][0] == min(48, step + face)


@pytest.mark.parametrize(
    ("teams", "stuck", "why"),
    [
        ((IN_LAB,), (), CannotMove(0, "lab")),
        (((7, -1, -1, -1),), ((2, 0, 0, 0),), CannotMove(0, "mud")),
        (((20, -1, -1, -1), (0, 0, -1, -1)), (), CannotMove(0, "blockade", (22,))),
    ],
)
def test_a_roll_with_no_move_says_why(teams, stuck, why):
    rules = SafePoint(2)
    assert rules.apply(position(rules, *teams, stuck=stuck), Roll(3))[1][-1] == why


@pytest.mark.parametrize(
    ("team", "stuck", "face", "distinct"),
    [
        (IN_LAB, FREE, 6, (0,)),
        ((3, 3, -1, -1), FREE, 2, (0,)),
        ((3, -1, -1, -1), FREE, 6, (0, 1)),
        ((45, 46, 48, 48), FREE, 6, (0, 1)),
        ((7, 48, 48, 48), (2, 0, 0, 0), 6, (0, "wait")),
        ((7, 7, 48, 48), (2, 3, 0, 0), 6, (0, 1, "wait")),
    ],
)
def test_moves_that_come_to_the_same_thing_count_once(team, stuck, face, distinct):
    rules = SafePoint(2)
    assert rules.distinct_moves(rules.roll(position(rules, team, stuck=(stuck,)), (face,))) == distinct


def test_on_shared_mud_the_freed_rival_is_captured_and_the_stuck_one_stays():
    rules = SafePoint(3)
    before = position(rules, (27, -1, -1, -1), (18, -1, -1, -1), (7, -1, -1, -1), stuck=(FREE, (1, 0, 0, 0)))
    after = rules.move(rules.roll(before, (2,)), 0)
    assert [team[0] for team in after.steps] == [29, 18, -1]
    assert [team[0] for team in after.stuck] == [3, 1, 0]


def test_mud_entered_with_a_six_is_not_counted_down_in_the_same_turn():
    rules = SafePoint(2, {"six_rolls_again": True})
    in_mud = rules.move(rules.roll(position(rules, (1, -1, -1, -1)), (6,)), 0)
    after = rules.roll(in_mud, (2,))
    assert (in_mud.turn, after.turn, after.stuck[0][0]) == (0, 1, 3)


def test_an_action_out_of_turn_is_refused():
    rules = SafePoint(2)
    with pytest.raises(IllegalAction, match="A roll is due"):
        rules.apply(rules.start(), Choice(0))
    choosing = rules.roll(rules.start(), (6,))
    with pytest.raises(IllegalAction, match="must be chosen"):
        rules.apply(choosing, Roll(1))
    with pytest.raises(IllegalAction, match="wait is not legal"):
        rules.apply(choosing, Choice("wait"))


def test_three_tries_are_for_a_team_with_nobody_out():
    rules = SafePoint(2, {"three_tries": True, "scientists": 2})
    turns, now = [], rules.start()._replace(steps=((-1, 48), (-1, 7)), stuck=((0, 0), (0, 3)))
    for _ in range(5):
        now = rules.roll(now, (2,))
        turns.append(now.turn)
    assert turns == [0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    ("sizes", "cause"),
    [(0, "from 1 to 4, not 0"), ([2, 5], "from 1 to 4, not 5"), ([2], "one for each of the 2 players")],
)
def test_a_wrong_team_size_is_named(sizes, cause):
    with pytest.raises(BadInput, match=cause):
        SafePoint(2, {"scientists": sizes})
