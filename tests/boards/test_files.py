import re
from pathlib import Path

import pytest

from companion.boards.board_file import built_in_boards, built_in_file, read_board
from companion.boards.files import find_rules
from companion.boards.library import BoardLibrary
from companion.errors import BadInput
from companion.reading import decode

GOOD = """name = "Moon"
length = 30

[[space]]
at = 5
go_to = 9

[[space]]
name = "Crater"
at = 12
miss = 1
"""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("go_to = 9", "go_to = 99", "line 6: Space 5 jumps to 99, which is off the board"),
        ("at = 12", "at = 5", "line 10: Space 5 is defined twice: here and on line 5."),
        ("at = 12", "at = 31", "line 10: A space's 'at' must be a whole number from 1 to 30"),
        ("miss = 1", "mis = 1", "line 11: A space has an unknown key 'mis'; did you mean 'miss'?"),
        ("miss = 1", "Roll-Again = 1", "line 11: Space 12: 'roll_again' must be true or false"),
        ("at = 12\n", "", "line 8: A space needs the key 'at'."),
        ("length = 30", "length = 300", "line 2: 'length' must be a whole number from 7 to 144"),
        ("length = 30", 'length = "30"', "not '30'; leave out the quotes."),
        ("length = 30", "length = 30\nversion = 2", "line 3: The version of the board is 2"),
        ("length = 30", "length = 30\nlayout = rows", "line 3: Put words between double quotes"),
        ("length = 30", "length =\u00a030", "line 2: This line holds a no-break space"),
        ("length = 30", "length: 30", "line 2: Put = between"),
        ("miss = 1", "swap = True", "line 11: Write true or false"),
        ("at = 12", "at = 12, 13", "line 10: Put several numbers between square brackets"),
        ("miss = 1", 'finish = "wasted"', "line 11: 'finish' is about the whole board"),
        ("[[space]]\nname", "name", "line 9: This key stands twice; is a [[space]] line missing"),
        ("[[space]]\nname", "[space]\nname", "line 8: Each space starts with [[space]]"),
        ('"Moon"', "“Moon”", "use straight quotes"),
        ('name = "Moon"', "```toml", "line 1: Take out the lines of backticks"),
        ("at = 12\nmiss = 1", "at = [20,21,22,23,24,25]\ngo_to = 2", "line 11: The finish (30) cannot be"),
        (GOOD, "\n", "The file is empty."),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_mistake_is_named_with_its_line(old, new, message, newline):
    with pytest.raises(BadInput, match=re.escape(message)):
        read_board(GOOD.replace(old, new).replace("\n", newline))


def test_spaces_written_as_one_list_are_located_at_its_start():
    with pytest.raises(BadInput, match="line 3: Space 5 jumps to itself"):
        read_board('name = "Moon"\nlength = 30\nspace = [{at = 4}, {at = 5, go_to = 5}]')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_saved_by_notepad_reads_the_same(encoding):
    text = GOOD.replace("Moon", "Léa’s")
    assert read_board(decode(text.replace("\n", "\r\n").encode(encoding))) == read_board(text)


def test_a_copy_of_a_board_that_ships_is_the_same_board():
    assert read_board(built_in_file("stay-at-home").read_text("utf-8")) == built_in_boards()["stay-at-home"]


def test_a_game_is_found_by_path_slug_or_title(tmp_path):
    slug, board = BoardLibrary(tmp_path).add(GOOD.replace("Moon", "Moon Race"))
    for game in (str(tmp_path / f"{slug}.toml"), "moon-race", "Moon Race"):
        rules = find_rules(game, 2, folder=tmp_path)
        assert (rules.name, rules.board) == ("moon-race", board)
    with pytest.raises(BadInput, match="did you mean 'moon-race'"):
        find_rules("mon-race", 2, folder=tmp_path)


def test_the_example_in_the_manual_is_a_good_board():
    page = (Path(__file__).parents[2] / "docs/own-boards.md").read_text("utf-8")
    assert read_board(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).name == "Trip to the Moon"
