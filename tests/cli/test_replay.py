import json

import pytest

from companion.cli import main
from tests.rules.cases import case

GOOD = {"game": "safe-point", "players": ["Ana", "Bo"], "options": {}, "actions": [{"roll": 6}, {"move": 0}]}


def save(tmp_path, record, name="game.json"):
    path = tmp_path / name
    path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
    return str(path)


def test_each_file_gets_one_line_and_a_bad_one_does_not_stop_the_rest(tmp_path, capsys):
    first, second = case("bounce"), case("capture")
    bad = save(tmp_path, GOOD | {"actions": [{"roll": 6}, {"move": 0}, {"move": 1}]}, "bad.json")
    files = [save(tmp_path, first["record"], "1.json"), bad, save(tmp_path, second["record"], "2.json")]
    assert main(["replay", *files, "--json"]) == 2
    output = capsys.readouterr()
    assert [json.loads(line) for line in output.out.splitlines()] == [first["expect"], second["expect"]]
    assert output.err == f"companion: {bad}: action 3: A roll is due, not a move.\n"


def test_without_json_it_tells_the_game(tmp_path, capsys):
    record = {
        "game": "stay-at-home",
        "players": ["Ana", "Bo"],
        "actions": [{"roll": n} for n in (4, 5, 1, 2)],
    }
    assert main(["replay", save(tmp_path, record)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Stay at Home, with Ana, Bo."
    assert lines[1].endswith("Ana jumps to 9. Ana rolls again.")
    assert lines[4:] == [
        "Bo rolls a 2. Bo walks to 3. Ana misses a turn, and plays next time.",
        "Bo is to roll.",
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"actions": [{"roll": True}]}, "action 1: A roll must be a whole number from 1 to 6, not true."),
        (
            {"actions": [{"roll": 1}, {"rol": 2}]},
            "action 2: An action has an unknown key 'rol'; did you mean",
        ),
        ({"actions": [{"roll": 6}, {"roll": 2}]}, "action 2: A move (0, 1, 2, 3) must be chosen"),
        ({"actions": [{"roll": 6, "move": 0}]}, "action 1: An action must have just one of"),
        (
            {"actions": [{"roll": 1}] * 3, "options": {"zombie_rounds": 1}},
            "action 3: The game is already over.",
        ),
        ({"actions": [{"roll": 1}] * 100_001}, "the limit is 100000"),
        ({"options": {"play_on": True}}, "unknown key 'play_on'"),
        ({"options": None, "optoins": {}}, "'options' must be a group of keys"),
        ({"game": "chess"}, "The game cannot be 'chess'"),
        ({"players": ["Ana"]}, "2 to 4 players"),
        ({"version": 2}, "update Companion"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_gets_one_line_with_its_cause(tmp_path, capsys, change, cause):
    assert main(["replay", save(tmp_path, GOOD | change), "--json"]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err


def test_a_misspelt_key_is_named_though_other_keys_are_allowed(tmp_path, capsys):
    assert main(["replay", save(tmp_path, GOOD | {"note": "rainy Sunday"})]) == 0
    misspelt = json.dumps(GOOD).replace("options", "optoins").encode()
    assert main(["replay", save(tmp_path, misspelt)]) == 2
    assert "'optoins'; did you mean 'options'?" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_reads_the_same_however_it_was_saved(tmp_path, capsys, encoding):
    text = json.dumps(GOOD | {"players": ["Zoé", "Bo"]}, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    text = text.replace('"roll"', '"Roll"').replace("safe-point", "Safe-Point")
    assert main(["replay", save(tmp_path, text.encode(encoding))]) == 0
    assert "Zoé brings a scientist out of the lab." in capsys.readouterr().out
