"""The picture editor changes a file's text, and nothing in it that was not asked for."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base import typed_files
from companion.boards.board_file import BUILT_IN, built_in_boards, built_in_file, read_board
from companion.boards.editing import with_keys, with_spaces
from companion.boards.sketch import sketch_of
from companion.errors import Mistake
from companion.games.screen import board_svg, picture_svg
from companion.rules.board import Space
from companion.rules.race import Race

PLAIN = dict.fromkeys(
    ("go_to", "move", "swap", "miss", "roll_again", "name", "picture", "saying", "activity", "ask")
)
SMALL = 'name = "Ours"\nlength = 20\n'
WORDS = st.text('a"\\#=“é[🦄', min_size=1, max_size=9)


@pytest.mark.slow
@given(st.sampled_from(BUILT_IN), st.lists(st.tuples(st.integers(2, 35), st.none() | WORDS), max_size=5))
def test_a_change_reaches_one_space_and_keeps_every_comment(name, edits):
    text = original = built_in_file(name).read_text(encoding="utf-8")
    expected = dict(built_in_boards()[name].spaces)
    for number, saying in edits:
        text = with_spaces(text, [number], {"saying": saying} if saying else PLAIN)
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
        text = with_spaces(text, [6], {"go_to": None, "move": -2})
        assert read_board(text).spaces == {4: Space(go_to=9), 6: Space(go_to=4)}
        assert "# mine" in text


def test_a_new_length_takes_the_finish_along_and_finds_a_layout_that_fits():
    text = with_keys(built_in_file("stay-at-home").read_text(encoding="utf-8"), {"length": 144})
    board = read_board(text)
    assert (board.layout, board.spaces[144].picture, 63 in board.spaces) == ("rows", "garden", False)
    assert "# the finish" in text


def test_a_board_with_mistakes_is_still_drawn_with_each_on_its_space():
    text = with_spaces(SMALL, [18], {"move": 3, "picture": "rocket"})
    sketch = sketch_of(text, [3], {"picture": "unicorn"})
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


@pytest.mark.parametrize(
    ("entries", "space", "changes"),
    [(range(2, 144), [], {"length": 7}), ([5] * 1000, [5], {"miss": 2}), ([5] * 1000, [5], PLAIN)],
)
def test_an_edit_reads_its_file_a_few_times_whatever_the_number_of_entries(
    entries, space, changes, monkeypatch
):
    text = 'name = "Big"\nlength = 144\n' + "".join(f"[[space]]\nat = {at}\nmiss = 1\n" for at in entries)
    read, tidied = [], typed_files.tidied
    monkeypatch.setattr(typed_files, "tidied", lambda text: read.append(len(text)) or tidied(text))
    assert sketch_of(text, space, changes).flaws == []
    assert 0 < sum(read) <= 3 * len(text)


def test_a_comment_stays_above_its_entry_when_the_one_before_it_changes_or_goes():
    text = SMALL + "\n[[space]]\nat = 4\nmiss = 1\n\n# The big one\n[[space]]\nat = 9\nswap = true\n"
    assert with_spaces(text, [4], {"name": "Mud"}) == text.replace("miss = 1", 'miss = 1\nname = "Mud"')
    assert with_spaces(text, [4], PLAIN) == text.replace("\n[[space]]\nat = 4\nmiss = 1\n", "")


@pytest.mark.parametrize("dash", "‐–—−")
def test_any_dash_is_a_minus(dash):
    board = read_board(f"{SMALL}[[space]]\nat = 4\nmove = {dash}2\n[[space]]\nat = 8, 9\nmove = [{dash}1, 2]")
    assert {at: space.go_to for at, space in board.spaces.items()} == {4: 2, 8: 7, 9: 11}


def test_a_picture_that_is_unknown_gets_no_list_of_english_words():
    (flaw,) = sketch_of(SMALL, [3], {"picture": "unicornio"}).flaws
    assert "rocket" not in flaw.cause.say("es")
    assert "'rocket'" in str(sketch_of(SMALL, [3], {"picture": "Rockit"}).flaws[0].cause)
