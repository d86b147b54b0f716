import io

from pypdf import PdfReader

from companion.cli import main
from companion.games.registry import find_kind
from companion.lights.elements import ASLEEP
from companion.sheets import guide, signs
from companion.sheets.guide import guide_pdf
from companion.sheets.rehearsal import Rehearsal
from tests.lights.bench import BOARDS, Bench
from tests.support import running_table


def words_of(pdf):
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    return page.extract_text().split()


def test_the_guide_is_one_page_with_no_words_but_the_seconds_of_a_hold(tmp_path):
    out = tmp_path / "guide.pdf"
    assert main(["print", "guide", "--paper", "letter", "--data", str(tmp_path), "--out", str(out)]) == 0
    assert set("".join(words_of(out.read_bytes()))) == set("123")


def test_a_familys_board_that_is_called_guide_still_prints(tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/guide.toml").write_text('name = "Guide"\nlength = 12\n')
    out = tmp_path / "guide.pdf"
    assert main(["print", "guide", "--paper", "one-sheet", "--data", str(tmp_path), "--out", str(out)]) == 0
    assert "12" in words_of(out.read_bytes())


def test_a_phone_gets_the_same_guide(tmp_path):
    with running_table(tmp_path) as table:
        assert table.client.request("GET", "/api/guide.pdf?paper=a4").body == guide_pdf(
            paper="a4", language="en"
        )


def test_a_rehearsal_shows_what_the_table_would(tmp_path):
    sight = Rehearsal(find_kind("safe-point", BOARDS), lambda _: True).look()
    bench = Bench(tmp_path).start("safe-point")
    assert sight.canvas == {led: bench.led(led) for led in bench.lit()}


def test_the_picture_of_two_turns_to_wait_has_two_violet_lights(monkeypatch):
    rows = []
    monkeypatch.setattr(guide, "row_of_lights", lambda colors: rows.append(colors) or signs.MEANS)
    guide._waiting(find_kind("stay-at-home", BOARDS))
    assert [row.count(ASLEEP) for row in rows] == [2, 3]
