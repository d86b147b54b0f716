import json
from pathlib import Path

import pytest

from companion.cli import main
from companion.lights import ledmap

MOON = 'name = "Moon"\nlength = 20\n'


@pytest.fixture
def companion(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))

    def run(words, status=0):
        assert main(words.split()) == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.slow
def test_a_family_copies_edits_adds_and_removes_a_board(companion):
    companion("board copy stay-at-home ours.toml")
    path = Path("ours.toml")
    path.write_text(
        path.read_text().replace('"Stay at Home"', '"Our House"').replace("go_to = 30", "go_to = 44")
    )
    assert "2 players need about" in companion("board check ours.toml")
    assert "Added as 'our-house'" in companion("board add ours.toml")
    assert "Our House, 63 spaces (your own)" in companion("board list")
    assert json.loads(companion("odds our-house --players 1 --json"))["mean_rolls"] < 34
    assert companion("board copy our-house") == path.read_text()
    companion("board remove our-house")
    assert "our-house" not in companion("board list --json")


def test_a_copy_never_writes_over_a_file(companion):
    Path("ours.toml").write_text(MOON)
    assert "there already" in companion("board copy stay-at-home ours.toml", status=2)
    assert Path("ours.toml").read_text() == MOON


@pytest.mark.slow
def test_replacing_needs_the_flag(companion):
    Path("a.toml").write_text(MOON)
    Path("b.toml").write_text(MOON.replace("20", "25"))
    companion("board add a.toml --data elsewhere")
    assert "--replace" in companion("board add b.toml --data elsewhere", status=2)
    companion("board add b.toml --data elsewhere --replace")
    assert json.loads(companion("board check moon --data elsewhere --json"))["length"] == 25
    assert "moon" not in companion("board list")


def test_a_check_names_the_file_and_line_and_goes_on_to_the_next(companion):
    Path("bad.toml").write_text(f"{MOON}[[space]]\nat = 4\ngo_to = 40")
    Path("good.toml").write_text(MOON)
    output = companion("board check bad.toml good.toml", status=2)
    assert "bad.toml: line 5: Space 4 jumps to 40, which is off the board (1 to 20)." in output
    assert "Moon: 20 spaces, and no mistakes." in output


def test_a_broken_file_on_the_table_is_listed_with_its_mistake_and_can_be_copied_out(companion):
    Path("d/boards").mkdir(parents=True)
    Path("d/boards/moon.toml").write_text(MOON.replace("20", "2"))
    assert "moon.toml: line 2: 'length'" in companion("board list --data d")
    assert "moon.toml: line 2: 'length'" in companion("odds moon --data d", status=2)
    assert "length = 2" in companion("board copy moon --data d")


@pytest.mark.parametrize("action", ["copy", "check"])
def test_safe_point_has_no_board_file(companion, action):
    assert "has no board file" in companion(f"board {action} safe-point", status=2)


def test_removing_a_board_removes_its_strips_map(companion):
    Path("a.toml").write_text(MOON)
    companion("board add a.toml --data here")
    maps = Path("here") / ledmap.FILE_NAME
    maps.write_text(json.dumps({"version": 1, "tracks": {"moon": {"leds": 9, "spaces": {"1": [0]}}}}))
    companion("board remove moon --data here")
    assert json.loads(maps.read_text())["tracks"] == {}
