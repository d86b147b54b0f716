import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from PIL import ImageStat
from pypdf import PdfReader

from companion.boards.files import find_rules
from companion.errors import BadInput
from companion.games.registry import kind_of
from companion.sheets.board import board_pdf
from tests.art.boards import every_picture, race, races
from tests.art.drawings import assembled, cut_corners, pdf_sheets, pdf_texts, rendered

HOME = find_rules("stay-at-home", 2)
SAFE_POINT = find_rules("safe-point", 2)


@pytest.mark.parametrize(("paper", "size"), [("a4", 210 + 297j), ("letter", 215.9 + 279.4j)])
@pytest.mark.parametrize(("pitch", "tiles", "side"), [("30", 6, 440), ("60", 2, 220), ("panel", 1, 176)])
def test_the_tiles_a_page_of_pawns_and_one_of_rules(paper, size, pitch, tiles, side):
    pdf = board_pdf(HOME, paper=paper, pitch=pitch)
    sheets = pdf_sheets(pdf)
    assert [bool(sheet.window) for sheet in sheets] == [True] * tiles + [False, False]
    assert [sheet.size for sheet in sheets] == pytest.approx([size] * (tiles + 2), abs=0.01)
    assert assembled(pdf)[0] == pytest.approx(complex(side, side), abs=0.05)


def test_a_print_shop_gets_a_single_page():
    (sheet,) = pdf_sheets(board_pdf(SAFE_POINT, paper="one-sheet", shape="round"))
    near, far = cut_corners(sheet)
    assert far - near == pytest.approx(16 * 1000 / 30 * (1 + 1j), abs=0.05)


@pytest.mark.parametrize("paper", ["a4", "letter", "one-sheet"])
def test_the_ruler_on_every_tile_is_true(paper):
    for sheet in (sheet for sheet in pdf_sheets(board_pdf(HOME, paper=paper)) if sheet.window):
        foot = [(a, b) for a, b in sheet.lines if a.imag == pytest.approx(sheet.size.imag - 12)]
        millimetres = sorted(a.real - foot[0][0].real for a, b in foot if b.imag < a.imag)
        quarter_inches = sorted(a.real - foot[0][0].real for a, b in foot if b.imag > a.imag)
        assert millimetres == pytest.approx(range(101), abs=0.01)
        assert quarter_inches == pytest.approx([6.35 * quarter for quarter in range(13)], abs=0.01)


@pytest.mark.parametrize(("shape", "seams"), [("grid", 7), ("round", 10)])
def test_each_alignment_mark_is_on_both_pages_of_its_seam(shape, seams):
    seen = Counter()
    for sheet, shift in assembled(board_pdf(SAFE_POINT, shape=shape))[1]:
        near, far = sheet.window
        for name, at, _ in sheet.inside:
            if name == "target" and near.real < at.real < far.real and near.imag < at.imag < far.imag:
                seen[round((at + shift).real + 0.1), round((at + shift).imag + 0.1)] += 1
    assert list(seen.values()) == [2] * 2 * seams


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("page", "shape"), [(1, "grid"), (7, "grid"), (8, "grid"), (5, "round")])
def test_nothing_lies_where_a_printer_cannot_reach(paper, page, shape):
    pdf = board_pdf(SAFE_POINT, paper=paper, language="fr", shape=shape)
    ink = rendered(pdf, 50.8, page).convert("L").point(lambda value: value < 250)
    left, top, right, bottom = ink.getbbox()
    assert min(left, top, ink.width - right, ink.height - bottom) / 2 >= 6


@pytest.mark.parametrize(
    "rules", [HOME, SAFE_POINT, find_rules("snakes-and-ladders", 2), every_picture()], ids=lambda r: r.name
)
def test_light_of_every_colour_comes_through_every_lit_cell(rules):
    """Between the 5 mm walls, the print leaves at least half of each primary's value."""
    pdf = board_pdf(rules, paper="one-sheet")
    image = rendered(pdf, 76.2)  # 100 pixels to the pitch.
    corner = 3 * (cut_corners(pdf_sheets(pdf)[0])[0] + 20 + 20j)
    for row, column in kind_of(rules).layout.lit:
        x, y = corner.real + 100 * column, corner.imag + 100 * row
        assert min(ImageStat.Stat(image.crop((x + 8, y + 8, x + 92, y + 92))).mean) > 255 / 2, (row, column)


def test_it_is_all_vectors_with_its_fonts_inside_and_asks_not_to_be_scaled():
    reader = PdfReader(io.BytesIO(board_pdf(HOME, language="fr")))
    assert reader.viewer_preferences["/PrintScaling"] == "/None"
    for page in reader.pages:
        assert not page.images
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/FontDescriptor"]


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_the_rules_page_names_and_quotes_every_special_space(language):
    text = pdf_texts(board_pdf(HOME, pitch="panel", language=language))[-1]
    for number in HOME.board.spaces.keys() - {HOME.board.start}:
        title, effects, saying, *_ = kind_of(HOME).explain(str(number))
        said = [title, saying, *(e for e in effects if e.key not in ("space.forward", "space.back"))]
        assert [
            words for phrase in said if (words := " ".join(phrase.say(language).split())) not in text
        ] == []


def test_jumps_that_are_alike_share_a_card():
    home = pdf_texts(board_pdf(HOME, pitch="panel"))[-1]
    assert "5 › 9 › 14 › 18 › 23 › 27 › 32 › 36 › 41 › 45 › 50 › 54 › 59 Go on to the next one." in home
    assert "6, 12 Go to the other one." in home
    assert "71 › 91, 80 › 100" in pdf_texts(board_pdf(find_rules("snakes-and-ladders", 2), pitch="panel"))[-1]


@pytest.mark.parametrize(("language", "words"), [("es", "Parte 1 de 6"), ("fr", "Partie 1 sur 6")])
def test_no_english_is_left_on_a_translated_sheet(language, words):
    text = " ".join(pdf_texts(board_pdf(SAFE_POINT, language=language)))
    assert words in text
    assert not {"the", "and", "Lab", "Saved", "Roll", "Safe"} & set(text.split())


def test_a_crowded_board_gets_more_pages_of_rules_rather_than_smaller_print():
    rules = race(*({"at": at, "name": f"Place {at}."} for at in range(2, 50)), length=60)
    texts = pdf_texts(board_pdf(rules, pitch="panel"))[2:]
    assert len(texts) == 3
    assert all(f"Place {at}." in " ".join(texts) for at in range(2, 50))


@settings(max_examples=8)
@given(races())
def test_any_board_prints_with_every_number_and_name(rules):
    pdf = board_pdf(rules, pitch="60")
    printed = {mark.name for sheet in pdf_sheets(pdf) for mark in sheet.inside}
    assert printed >= kind_of(rules).layout.spaces.keys()
    letters = "".join(pdf_texts(pdf)[-1].split())
    assert all("".join(space.name.split()) in letters for space in rules.board.spaces.values() if space.name)


def test_two_phones_can_download_at_once():
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(lambda _: board_pdf(HOME, pitch="panel"), range(3)))) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"paper": "a3"}, "The paper cannot be 'a3'"),
        ({"pitch": 144}, "The pitch cannot be '144'"),
        ({"pitch": "panel", "shape": "round"}, "30 or 60, not panel"),
    ],
)
def test_a_bad_choice_is_named(options, cause):
    with pytest.raises(BadInput, match=cause):
        board_pdf(SAFE_POINT, **options)
