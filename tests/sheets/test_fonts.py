"""A family's text in any script is printed rightly, or as boxes with a warning."""

import io
from pathlib import Path

import pytest
from PIL import ImageChops, features
from pypdf import PdfReader

from companion.art.lettering import wrap
from companion.base.text import catalogue
from companion.sheets import bitmaps, fonts
from companion.sheets.board import board_pdf
from companion.sheets.runs import ems, runs_in
from tests.art.boards import race
from tests.art.drawings import pdf_sheets, pdf_texts


@pytest.fixture
def install(monkeypatch, tmp_path):
    """The computer has no fonts but those that a test installs."""
    monkeypatch.setattr(fonts, "FONT_FOLDERS", (str(tmp_path),))

    def install(name):
        found = next(Path("/usr/share/fonts").rglob(name), None)
        if found is None:
            pytest.skip(f"the font {name} is not installed")
        (tmp_path / name).symlink_to(found)

    return install


def runs_of(text, bold):
    return runs_in(text, bold, fonts.Fonts())


def printed(name):
    return board_pdf(race({"at": 3, "name": name}), pitch="panel")


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_our_own_words_need_no_font_from_the_computer(install, language):
    texts = catalogue(language)
    ours = [str(texts[key]) for key in texts if key.startswith(("sheet.", "art.", "board.", "space."))]
    assert all(run.embedded for text in ours for run in runs_of(text, bold=True))


@pytest.mark.parametrize("name", ["Бабушка", "Γιαγιά", "Łódź", "Bà nội"])
def test_other_alphabets_are_real_text(install, name):
    install("DejaVuSans-Bold.ttf")
    assert name in pdf_texts(printed(name))[-1]


def test_accents_typed_apart_and_markup_come_out_as_written(install):
    assert "<b>Mémé</b> (\\) {x}" in pdf_texts(printed("<b>Me\u0301me\u0301</b> (\\) {x}"))[-1]


def test_a_character_that_no_font_has_is_a_box_among_the_rest(install):
    install("DejaVuSans.ttf")
    whole, boxed = printed("Tom cat"), printed("Tom 猫 cat")
    assert (whole.missing, boxed.missing) == ("", "猫")
    assert {"Tom", "cat"} <= set(pdf_texts(boxed)[-1].split())
    assert len(pdf_sheets(boxed)[-1].boxes) == len(pdf_sheets(whole)[-1].boxes) + 1


def test_a_font_installed_later_is_found_and_a_broken_one_is_passed_over(install, tmp_path):
    (tmp_path / "ASans-Bold.ttf").write_bytes(b"not a font")
    assert printed("Ж").missing == "Ж"
    install("DejaVuSans.ttf")
    assert "Ж" in pdf_texts(printed("Ж"))[-1]


def test_an_emoji_is_printed_in_colour_between_real_text(install):
    install("NotoColorEmoji.ttf")
    pdf = board_pdf(race(name="Go 🐸 12"), pitch="panel")
    assert "12" in pdf_texts(pdf)[-1].split()
    picture = PdfReader(io.BytesIO(pdf)).pages[-1].images[0].image.convert("RGB")
    _, (red, green, blue) = max(picture.crop((30, 40, 100, 100)).getcolors(10**5))
    assert green > red > blue


def drawn(text):
    (run,) = runs_of(text, bold=False)
    return bitmaps.letters(run, 200, 0).image


def test_a_word_is_set_in_one_font_if_any_has_all_its_letters(install, monkeypatch):
    install("DejaVuSans.ttf")
    install("DejaVuSans-Bold.ttf")
    draws = fonts._draws
    monkeypatch.setattr(fonts, "_draws", lambda path, c: draws(path, c) and (c != "م" or "Bold" in path.name))
    (run,) = runs_of("سلم", bold=False)
    assert run.path.name == "DejaVuSans-Bold.ttf"


def test_arabic_is_joined(install):
    install("DejaVuSans.ttf")
    joined = drawn("سلم")
    assert all(joined.crop((x, 0, x + 1, joined.height)).getbbox() for x in range(joined.width))


@pytest.mark.parametrize("sign", ["❤️", "✌🏻", "3️⃣", "🏳️‍🌈", "🇫🇷", "👩🏽‍🚀"])
def test_an_emoji_of_several_code_points_is_one_picture_in_colour_or_in_outline(install, sign):
    install("DejaVuSans.ttf")
    install("NotoColorEmoji.ttf")
    before, picture, after = runs_of(f"a{sign}b", bold=False)
    assert (before.text, picture.text, after.text, ems(picture) < 1.5) == ("a", sign, "b", True)
    for outline in (False, True):
        pdf = board_pdf(race({"at": 3, "picture": sign}), pitch="panel", outline=outline)
        image = PdfReader(io.BytesIO(pdf)).pages[-1].images[0].image
        _, saturation, brightness = image.convert("RGB").convert("HSV").split()
        colourful = ImageChops.multiply(saturation, brightness).getextrema()[1]
        assert (colourful < 60) == outline
        assert brightness.getextrema()[0] < 250
        drawn = bitmaps.emoji(picture, outline=outline)
        assert 1 < drawn.image.width / drawn.em < 1.5


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("一二三。四五「六七」", ["一二", "三。四", "五「六", "七」"]),
        ("あいうっえおかー", ["あい", "うっえ", "おかー"]),
        ("🦄🇫🇷👩🏽‍🚀✌🏻🏳️‍🌈", ["🦄🇫🇷👩🏽‍🚀", "✌🏻🏳️‍🌈"]),
        ("שלום Anna", ["שלום", "\u200fAnna"]),
    ],
)
def test_a_line_breaks_only_where_its_script_allows(text, lines):
    assert wrap(text, 10, 38) == lines


def test_a_sentence_of_thai_is_never_broken_between_a_letter_and_its_vowel():
    text = "ไปเที่ยวทะเลกับแม่และน้องสาวในวันเสาร์" * 2
    lines = wrap(text, 10, 38)
    assert "".join(lines) == text
    assert not [line for line in lines if line[-1] in "เแไใ" or line[0] in "ะาัี่้"]


def test_letters_that_cannot_be_joined_are_boxes(install, monkeypatch):
    install("DejaVuSans.ttf")
    monkeypatch.setattr(features, "check_feature", lambda feature: False)
    assert set(printed("مرحبا").missing) == set("مرحبا")
