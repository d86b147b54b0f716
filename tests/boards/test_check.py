import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.boards.board_file import BUILT_IN, built_in_boards
from companion.boards.report import check_board
from companion.bots.games import people_match
from companion.games.race.check import Unplayable, check_playable
from companion.rules.board import FINISHES, parse_board
from companion.rules.race import Race


def board(*spaces, length=30, **keys):
    return parse_board({"name": "Test", "length": length, "space": list(spaces), **keys})


def wall(first, go_to, size=6, **keys):
    return {"at": list(range(first, first + size)), "go_to": go_to, **keys}


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_boards_that_ship_are_playable_and_use_every_space(name):
    assert check_board(built_in_boards()[name]).unvisited == ()


def test_the_report_says_how_long_a_game_takes():
    report = check_board(built_in_boards()["stay-at-home"]).to_json()
    alone, two, four = report["games"]
    assert (alone["players"], two["players"], four["players"]) == (1, 2, 4)
    assert two["rolls"] == pytest.approx(43.0, abs=2)
    assert four["rolls"] == pytest.approx(59.5, abs=3)
    assert 3 <= two["minutes"] <= four["minutes"] <= 10


def test_six_jumps_back_in_a_row_hide_the_finish():
    with pytest.raises(Unplayable, match=r"finish \(30\) cannot be reached.*space 9 ends on spaces 10 to 15"):
        check_playable(board(wall(10, 2)))


def test_five_in_a_row_can_be_passed():
    assert check_playable(board(wall(10, 2, size=5))) > check_playable(board())


@pytest.mark.parametrize("again", [False, True])
def test_a_trap_is_found_although_the_finish_can_be_reached(again):
    with pytest.raises(Unplayable, match="A piece on space 9 is in a loop that never ends") as caught:
        check_playable(board({"at": 3, "go_to": 20}, wall(10, 9, roll_again=again)))
    assert caught.value.space == 10


def test_a_swap_is_no_way_out_because_it_traps_the_other_player():
    with pytest.raises(Unplayable, match="never ends"):
        check_playable(board({"at": 3, "go_to": 20}, {"at": 9, "swap": True}, wall(10, 9)))


def test_a_jump_to_the_finish_that_rolls_again_is_not_a_win():
    with pytest.raises(Unplayable, match="rolls again, so it does not win"):
        check_playable(board(wall(24, 30, roll_again=True)))


def test_two_spaces_that_jump_to_each_other_are_no_loop():
    assert check_playable(board({"at": [6, 12], "go_to": [12, 6], "roll_again": True})) < 30


def test_a_trap_that_nobody_can_reach_is_only_pointed_out():
    assert check_board(board(wall(2, 22), wall(12, 11))).unvisited == (12, 13, 14, 15, 16, 17)


def test_a_board_that_would_take_for_ever_is_refused():
    with pytest.raises(Unplayable, match=r"all but never end.*spaces 2 to 6, 8 to 12"):
        check_playable(board(*(wall(first, 1, size=5) for first in range(2, 138, 6)), length=144))


EFFECTS = st.sampled_from([{}, {"roll_again": True}, {"miss": 2}])
SPACES = st.builds(dict.__or__, EFFECTS, st.just({"swap": True}) | st.builds(dict, go_to=st.integers(1, 16)))


@pytest.mark.slow
@given(st.dictionaries(st.integers(1, 15), SPACES, min_size=8), st.sampled_from(FINISHES), st.integers(2, 4))
def test_every_game_ends_on_a_board_that_passes(spaces, finish, players):
    entries = [{"at": at, **space} for at, space in spaces.items() if space.get("go_to") != at]
    made = board(*entries, length=16, finish=finish)
    with contextlib.suppress(Unplayable):
        check_playable(made)
        rules = Race("test", made, players, {"play_on": True})
        assert len(people_match(rules, 1).play(rules.start()).ranking) == players
