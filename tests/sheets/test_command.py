import subprocess
import sys
from unittest.mock import patch

import pytest

from companion.base.settings import load_settings
from companion.boards.board_file import built_in_file
from companion.cli import main
from companion.pi.hotspot import Hotspot
from companion.sheets import card, fonts
from companion.table.access.code import invitation
from tests.art.drawings import needs, pdf_texts, rendered


@pytest.fixture(autouse=True)
def _at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("companion.table.access.address.lan_address", lambda: "192.168.1.20")
    monkeypatch.setattr(card, "read_hotspot", lambda: None)


@pytest.fixture
def printed(tmp_path):
    def printed(*words):
        assert main(["print", *words, "--data", "data", "--out", "out.pdf"]) == 0
        return (tmp_path / "out.pdf").read_bytes()

    return printed


def scanned(pdf):
    needs("zbarimg")
    rendered(pdf, 100).save("card.png")
    words = ["zbarimg", "--quiet", "--raw", "--nodbus", "card.png"]
    return sorted(subprocess.run(words, capture_output=True, text=True, check=True).stdout.splitlines())


def test_the_plain_command_gives_six_tiles_and_the_rules(tmp_path):
    words = [sys.executable, "-m", "companion", "print", "stay-at-home", "--paper", "a4", "--out", "F.pdf"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("Wrote F.pdf. Print it at 100 %")
    *tiles, pawns, rules = pdf_texts((tmp_path / "F.pdf").read_bytes())
    assert ["For 30 LEDs a metre" in tile for tile in tiles] == [True] * 6
    assert "Pawns to fold" in pawns
    assert "How to win" in rules


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("safe-point --map round --pitch 60 --language FR", "Pour 60 LED par mètre"),
        ("Snakes-and-Ladders --paper Letter --pitch panel", "Snakes and Ladders"),
        ("strip --language es", "Entrada de datos"),
        ("strip --map round --pitch 60", "Put an LED in each circle"),
        ("grid --pitch panel", "from 1 mm card"),
    ],
)
def test_each_kind_of_sheet(printed, words, expected):
    assert expected in pdf_texts(printed(*words.split()))[0]


@pytest.mark.parametrize(("path", "game"), [("ours.toml", "ours.toml"), ("data/boards/ours.toml", "ours")])
def test_a_familys_board_by_its_file_or_its_name(printed, tmp_path, path, game):
    (tmp_path / "data/boards").mkdir(parents=True)
    (tmp_path / path).write_text(built_in_file("stay-at-home").read_text().replace('"Jail"', '"Dentist"'))
    assert "Dentist 52 Miss 3 turns." in pdf_texts(printed(game, "--pitch", "panel"))[-1]


def test_the_sheets_follow_the_tables_panel(printed, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/led-maps.json").write_text('{"grid": {"size": 16}}')
    assert "For a 16×16 panel" in pdf_texts(printed("ludo"))[0]


def test_a_sign_that_no_font_has_gets_a_warning_and_the_sheets(printed, tmp_path, capsys):
    (tmp_path / "ours.toml").write_text('name = "Go \U00013000"\nlength = 9')
    with patch.object(fonts, "FONT_FOLDERS", ()):
        assert printed("ours.toml", "--pitch", "panel", "--outline").startswith(b"%PDF")
    assert "Warning: This table cannot print U+13000" in capsys.readouterr().err


def test_the_card_scans_to_the_code_that_the_table_keeps(printed, tmp_path):
    pdf = printed("card")
    code = invitation(load_settings(None, {"data": "data"}))
    assert scanned(pdf) == [f"http://192.168.1.20:8080/#code={code}"]
    assert f"http://192.168.1.20:8080 Invitation {code}" in pdf_texts(pdf)[0]
    assert (tmp_path / "out.pdf").stat().st_mode & 0o077 == 0


def test_the_card_follows_the_settings_file(printed, tmp_path):
    (tmp_path / "table.toml").write_text('host = "192.168.7.7"\nport = 80\ncode = "a b&#"\nlanguage = "es"')
    pdf = printed("card", "--config", "table.toml")
    assert scanned(pdf) == [f"http://192.168.7.7/#code={invitation(load_settings(None, {'data': 'data'}))}"]
    assert "a b&#" not in pdf_texts(pdf)[0]
    assert "¡Ven a jugar!" in pdf_texts(pdf)[0]


def test_the_longest_code_still_scans(printed):
    pdf = printed("card", "--address", "companion.local", "--port", "9000", "--invitation", "#" * 64)
    assert scanned(pdf) == ["http://companion.local:9000/#code=" + "%23" * 64]


def test_the_hotspots_card_has_the_wifi_too(printed, monkeypatch):
    monkeypatch.setattr(card, "read_hotspot", lambda: Hotspot("auto", "Our;table", "pass:word"))
    pdf = printed("card", "--hotspot", "--invitation", "ABC")
    assert scanned(pdf) == [r"WIFI:T:WPA;S:Our\;table;P:pass\:word;;", "http://10.42.0.1:8080/#code=ABC"]
    assert "Our;table Password pass:word" in pdf_texts(pdf)[0]
    assert "turn off mobile data" in pdf_texts(pdf)[0]


def test_a_card_that_no_phone_could_use_is_refused(monkeypatch, capsys):
    monkeypatch.setattr("companion.table.access.address.lan_address", lambda: "127.0.0.1")
    assert main(["print", "card"]) == 2
    assert "Phones cannot reach the table at 127.0.0.1" in capsys.readouterr().err


def test_without_out_it_names_the_file_and_replaces_none(tmp_path, capsys):
    assert main(["print", "grid", "--pitch", "panel"]) == 0
    first = (tmp_path / "grid.pdf").read_bytes()
    assert main(["print", "grid"]) == 2
    assert "grid.pdf is there already" in capsys.readouterr().err
    assert (tmp_path / "grid.pdf").read_bytes() == first


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("stay-at-hom", "stay-at-home"),
        ("missing.toml", "missing.toml: The file cannot be read"),
        ("stay-at-home --paper a3", "invalid choice"),
        ("stay-at-home --map round", "This game has no round map"),
        ("stay-at-home --hotspot", "--hotspot is only for 'companion print card'"),
        ("grid --map round", "--map round is only for"),
        ("card --hotspot", "run 'companion install'"),
        ("card --port 0", "Port 0"),
        ("card --address http://pi:8080", "--address takes only an address or a name"),
        ("grid --outline", "--outline is only for"),
        ("grid --thickness 3", "--thickness is only for"),
        ("grid --thickness 9 --out grid.svg", "from 0.3 to 6 mm"),
        ("grid --out .", "is a folder"),
        ("grid --out notes.txt", "is not a .pdf file"),
        ("grid --out notes.txt/grid.pdf", "cannot be written"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(tmp_path, capsys, words, cause):
    (tmp_path / "notes.txt").write_text("Keep me")
    assert main(["print", *words.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.txt": "Keep me"}


def test_without_pillow_the_command_names_what_is_missing():
    script = "import sys; sys.modules['PIL'] = None; from companion.cli import main; exit(main(['print']))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr == "companion: This needs the Python library PIL, which is not installed.\n"
