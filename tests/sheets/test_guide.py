import io

import pytest
from pypdf import PdfReader

from companion.base.text import Phrase
from companion.cli import main
from companion.sheets.guide import guide_pdf
from tests.support import running_table


def words_of(pdf):
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    return page.extract_text().split()


def test_the_command_prints_the_guide(tmp_path):
    out = tmp_path / "guide.pdf"
    assert main(["print", "guide", "--paper", "letter", "--data", str(tmp_path), "--out", str(out)]) == 0
    assert "pulse," in words_of(out.read_bytes())


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_the_guide_is_one_page_whose_captions_are_large_enough_and_on_the_paper(language):
    (page,) = PdfReader(io.BytesIO(guide_pdf(paper="letter", language=language))).pages
    lines = []

    def note(text, placing, matrix, _font, size):
        if len(text.strip()) > 1:
            lines.append((size * abs(matrix[0] * placing[0]), placing[5] + matrix[5] * placing[3]))

    words = page.extract_text(visitor_text=note).split()
    assert set(Phrase("sheet.guide.shared").say(language).split()) <= set(words)
    assert all(points >= 7 and 18 < up < page.mediabox.height - 18 for points, up in lines)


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
