"""The picture editor changes a file's text, and nothing in it that was not asked for."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.boards.board_file import BUILT_IN, built_in_boards, built_in_file, read_board
from companion.boards.editing import with_keys, with_space
from companion.boards.sketch import sketch_of
from companion.errors import Mistake
from companion.games.screen import board_svg, picture_svg
from companion.rules.board import Space
from companion.rules.race import Race

PLAIN = dict.fromkeys(
    ("go_to", "move", "swap", "miss", "roll_again", "name", "picture", "saying", "activity")
)
SMALL = 'name = "Ours"\nlength = 20\n'
WORDS = st.text('a"\\#=“é[🦄', min_size=1, max_size=9)


@given(st.sampled_from(BUILT_IN), st.lists(st.tuples(st.integers(2, 62), st.none() | WORDS), max_size=5))
def test_a_change_reaches_one_space_and_keeps_every_comment(name, edits):
    text = original = built_in_file(name).read_text(encoding="utf-8")
    expected = dict(built_in_boards()[name].spaces)
    for number, saying in edits:
        text = with_space(text, number, {"saying": saying} if saying else PLAIN)
        if saying:
            expected[number] = replace(expected.get(number, Space()), saying=saying)
        else:
            expected.pop(number, None)
    assert read_board(text).spaces == expected
    assert [comment for comment in re.findall("#.*", original) if comment not in text] == []


def test_a_file_typed_on_a_phone_or_written_as_one_list_can_be_edited_too():
    typed = "Name: “Léa’s”\r\nLength = 20 # short\r\n[Space]\r\nAt = 4, 6\r\nGo to = 9, 2  # mine\r\n"
    listed = SMALL + "space = [{at = [4, 6], go_to = [9, 2]}]  # mine\n"
    for text in (typed, listed):
        text = with_space(text, 6, {"go_to": None, "move": -2})
        assert read_board(text).spaces == {4: Space(go_to=9), 6: Space(go_to=4)}
        assert "# mine" in text


def test_a_new_length_takes_the_finish_along_and_finds_a_layout_that_fits():
    text = with_keys(built_in_file("stay-at-home").read_text(encoding="utf-8"), {"length": 144})
    board = read_board(text)
    assert (board.layout, board.spaces[144].picture, 63 in board.spaces) == ("rows", "garden", False)
    assert "# the finish" in text


def test_a_board_with_mistakes_is_still_drawn_with_each_on_its_space():
    text = with_space(SMALL, 18, {"move": 3, "picture": "rocket"})
    sketch = sketch_of(text, 3, {"picture": "unicorn"})
    assert [flaw.space for flaw in sketch.flaws] == [18, 3]
    assert sketch.board.spaces == {18: Space(picture="rocket")}
    assert sketch_of("length = ").board is None


def test_a_space_may_move_a_piece_by_a_number_and_show_an_emoji():
    board = read_board(SMALL + '[[space]]\nat = [4, 9]\nmove = [3, -2]\npicture = "👩🏽‍🚀"\n')
    assert {at: space.go_to for at, space in board.spaces.items()} == {4: 7, 9: 7}
    assert "👩🏽‍🚀" in board_svg(Race("ours", board, 2), "en")
    assert "🦄" in picture_svg("🦄")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("move = 17", "line 5: Space 4 jumps to 21"),
        ("move = 0", "jumps to itself"),
        ("move = 2\ngo_to = 9", "both 'move' and 'go_to'"),
        ('picture = "🦄🦄"', "single emoji"),
    ],
)
def test_a_wrong_move_or_picture_is_named(lines, cause):
    with pytest.raises(Mistake, match=cause):
        read_board(f"{SMALL}[[space]]\nat = 4\n{lines}\n")
