import re
import tomllib
import unicodedata
from pathlib import Path

import pytest

from companion.base.reading import decode, parse_toml
from companion.base.settings import as_keyed_in, load_settings
from companion.boards.board_file import built_in_boards, built_in_file, read_board
from companion.boards.files import find_rules
from companion.boards.library import BoardLibrary, slug_of
from companion.errors import BadInput, Mistake
from companion.sheets.board import board_pdf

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
        ("length = 30", "length = 30\nversion = 2", "line 3: The board is of version 2"),
        ("miss = 1", 'finish = "wasted"', "line 11: 'finish' is about the whole board"),
        ("[[space]]\nname", "name", "line 9: 'at' stands twice: here and on line 5. Is a [[space]]"),
        ("at = 12\nmiss = 1", "at = [20,21,22,23,24,25]\ngo_to = 2", "line 11: The finish (30) cannot be"),
        ('"Moon"', "“Moon", "line 1: The words in 'name' start with a quotation mark"),
        ('"Moon"', '"\u200b"', "line 1: The board's 'name' is empty."),
        ("at = 12", "at = [12, 13", "line 10: The list in 'at' needs a ] at its end"),
        ("miss = 1", "miss =", "line 11: 'miss' has nothing after its =."),
        ("miss = 1", "miss a turn", "line 11: This line needs a word, then =, then its value."),
        ("[[space]]\nname", "[[square]]\nname", "line 8: This file has only these headings"),
        ("length = 30", "length = 30\nspace = 4", "line 3: Each space starts with a line that says"),
        ("[[space]]\nat = 5", "at = 5", "line 4: Each space starts with a line that says [[space]]."),
        (GOOD, "\n", "The file is empty."),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_mistake_is_named_with_its_line(old, new, message, newline):
    with pytest.raises(BadInput, match=re.escape(message)):
        read_board(GOOD.replace(old, new).replace("\n", newline))


@pytest.mark.parametrize(
    ("old", "new", "line", "space", "key"),
    [
        ("go_to = 9", "Go to = 99", 6, 5, "go_to"),
        ("miss = 1", "miss = 10", 11, 12, "miss"),
        ("miss = 1", "mis = 1", 11, 12, "mis"),
        ("at = 12", "at = [7, 5]", 10, 5, "at"),
        ("at = 12", "at = 30", 11, 30, "miss"),
        ("at = 12\nmiss = 1", "at = [20,21,22,23,24,25]\ngo_to = 2", 11, 20, "go_to"),
        ("length = 30", "length = 3", 2, None, "length"),
        ("length = 30", "", None, None, "length"),
    ],
)
def test_a_mistake_carries_its_line_space_and_key(old, new, line, space, key):
    with pytest.raises(Mistake) as caught:
        read_board(GOOD.replace(old, new))
    assert (caught.value.line, caught.value.space, caught.value.key) == (line, space, key)


KEYBOARDS = {
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
    "German quotes": lambda text: re.sub(r'"(.*?)"', r"„\1“", text),
    "French quotes": lambda text: re.sub(r'"(.*?)"', "«\u00a0\\1\u00a0»", text),
    "single quotes": lambda text: re.sub(r'"(.*?)"', r"‘\1’", text),
    "no quotes": lambda text: text.replace('"', ""),
    "quoted numbers": lambda text: re.sub(r"= (\d+|true)", r"= “\1”", text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "unseen spaces": lambda text: text.replace("\n", "\u200b\n\u200b"),
    "capitals": lambda text: re.sub(r"(?m)^\[*\w|true|spiral|bounce", lambda word: word[0].title(), text),
    "spaces in keys": lambda text: text.replace("go_to", "go to").replace("roll_again", "Roll\u00a0again"),
    "long dashes": lambda text: text.replace("paper-roll", "paper–roll"),
    "yes": lambda text: text.replace("true", "Yes"),
    "colons": lambda text: re.sub(" +=", ":", text),
    "full stops": lambda text: re.sub(r'(?m)([\d"e])$', r"\1. ", text),
    "fewer brackets": lambda text: re.sub(r"\[([\w, ]+)\]", r"\1", text),
    "pasted from a chat": lambda text: f"```toml\n{text}```\n",
}


@pytest.mark.parametrize("keyboard", KEYBOARDS)
def test_a_board_reads_the_same_whatever_the_keyboard_did(keyboard):
    clean = built_in_file("stay-at-home").read_text("utf-8")
    typed = KEYBOARDS[keyboard](clean)
    assert typed != clean
    assert read_board(typed) == built_in_boards()["stay-at-home"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("“Léa’s “big” race”  # or “small”", "Léa’s “big” race"),
        ('"Léa’s “big” race"', "Léa’s “big” race"),
        ("We are #1, yes # a note", "We are #1, yes"),
        ('"Atchoum\u00a0!"', "Atchoum\u00a0!"),
        ("1984", "1984"),
        ("No", "No"),
        ("[Draft] Moon", "[Draft] Moon"),
        ('"""\nMoon \\\n  = \\u00e9"""', "Moon = é"),
    ],
)
def test_a_familys_own_words_stay_as_they_are(typed, name):
    assert read_board(GOOD.replace('"Moon"', typed)).name == name


@pytest.mark.parametrize("key", ["{} = 1", "[{}]", "space = [{{{} = 1}}]"])
def test_a_key_of_thousands_of_parts_never_reaches_the_toml_parser(key, monkeypatch):
    parsed, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(len(text)) or loads(text[:200]))
    for read in (read_board, parse_toml):
        with pytest.raises(BadInput):
            read(key.format(".".join("a" * 12_000)))
    assert max(parsed, default=0) < 200


def test_dots_in_words_and_numbers_are_no_deep_key():
    assert parse_toml(f"a = '{'.' * 40}' # {'.' * 40}\nb = {[1.5] * 40}")["b"] == [1.5] * 40


@pytest.mark.parametrize("name", ["Léa", "Лена"])
def test_mixed_encodings_are_mended_once_in_a_stored_board_and_named_in_a_new_one(name, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_bytes(GOOD.replace("Moon", name).encode().replace(b"Crater", b"Bo\x92s"))
    with pytest.raises(BadInput, match="mixes two encodings: it is UTF-8, but not on line 9"):
        find_rules(str(path), 2)
    board = BoardLibrary(tmp_path).boards()["ours"]
    assert (board.name, board.spaces[12].name) == (name, "Bo’s")
    assert path.read_bytes() == GOOD.replace("Moon", name).replace("Crater", "Bo’s").encode()


def test_a_settings_file_of_mixed_encodings_still_opens(tmp_path):
    (path := tmp_path / "settings.toml").write_bytes("data = 'Léa'\n".encode() + b"# Bo\x92s\n")
    assert load_settings(path).data == tmp_path / "Léa"


@pytest.mark.parametrize("text", ["«\u00a0café\u00a0»", "½ ¼ ¾ × ÷", "€€€", "Ñ"])
def test_a_few_windows_signs_are_not_taken_for_anything_else(text):
    assert decode(text.encode("cp1252")) == decode(text.encode()) == text


def test_no_long_run_of_accents_is_normalised_since_that_takes_time_by_its_square(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda how, s: lengths.append(len(s)) or normalize(how, s))
    accents = "a" + "\u0301" * 2000 + "\u0323" * 2000
    as_keyed_in(accents)
    slug_of(accents)
    with pytest.raises(BadInput):
        read_board(GOOD.replace("30", accents))
    assert 0 < max(lengths) <= 1000


def test_a_file_with_another_ending_is_read_or_named(tmp_path):
    for name in ("a.toml.txt", "b.txt", "c.toml.rtf", "d.toml~"):
        (tmp_path / name).write_text(GOOD)
    library = BoardLibrary(tmp_path)
    assert library.boards().keys() - built_in_boards().keys() == {"a"}
    assert list(library.mistakes()) == ["b.txt", "c.toml.rtf"]


def test_a_stored_board_with_nothing_to_see_in_its_words_still_opens_and_prints(tmp_path):
    unseen = GOOD.replace("Moon", "\u200b").replace("Crater", "\u200b") + 'saying = "\u2060"'
    (tmp_path / "a.toml").write_text(unseen, encoding="utf-8")
    assert board_pdf(find_rules("a", 2, folder=tmp_path)).startswith(b"%PDF")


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
    page = (Path(__file__).parents[2] / "docs/board-files.md").read_text("utf-8")
    assert read_board(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).name == "Trip to the Moon"
