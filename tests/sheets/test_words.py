"""On every sheet, each word can be read: none is under 7 pt, and no mark crosses one."""

from itertools import product

import pytest
from hypothesis import given, settings

from companion.art.drawing import Placed
from companion.base.text import languages
from companion.boards.files import built_in_boards
from companion.games.registry import on_offer
from companion.pi.hotspot import Hotspot
from companion.sheets import board, card, grid, strip
from companion.sheets.fonts import Fonts
from companion.sheets.paper import PAPERS, PITCHES
from companion.sheets.runs import ems, runs_in
from companion.sheets.words import words_in
from tests.art.boards import race, races
from tests.art.drawings import MM, pdf_sheets

KINDS = on_offer(built_in_boards())
WORDY = race(
    *(
        {"at": at, "name": f"{at:W<40}", "saying": "Mmm " * 39 + "猫", "miss": 9, "go_to": 1}
        for at in range(2, 24)
    ),
    name="W" * 40,
)


@pytest.fixture
def pages_for_pdfs(monkeypatch):
    """Writing and reading back some hundred PDFs would take minutes."""
    for module in (board, grid, strip):
        monkeypatch.setattr(module, "to_pdf", lambda pages, *_, **__: pages)


def choices(shapes):
    for paper, pitch, language, shape in product(PAPERS, PITCHES, languages(), shapes):
        if shape == "grid" or pitch != "panel":
            yield {"paper": paper, "pitch": pitch, "language": language, "shape": shape}


def assert_readable(pages, options):
    first, fonts = pages[0].window.items[0].figure.items, Fonts()
    on_board = list(words_in(first))  # Each tile shows a part of the same drawing.
    words = [*on_board, *(word for page in pages for word in words_in(page.items))]
    assert [word.text.text for word in words if word.size * MM < 7] == [], options
    targets = [complex(i.x, i.y) for i in first if isinstance(i, Placed) and i.figure.name == "target"]
    assert len(targets) >= 2 * (sum(bool(page.window) for page in pages) - 1)
    for target, (text, origin, factor) in product(targets, on_board):
        at, reach = (target - origin) / factor, 2 / abs(factor)
        if text.y - 0.9 * text.size - reach < at.imag < text.y + 0.25 * text.size + reach:
            width = min(text.size * sum(map(ems, runs_in(text.text, text.bold, fonts))), text.room or 1e9)
            left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
            assert not left - reach < at.real < left + width + reach, (text.text, options)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.rules.name)
def test_every_game_in_every_language_paper_and_pitch(pages_for_pdfs, kind):
    for options in choices(kind.layout.shapes):
        assert_readable(board.board_pdf(kind.rules, **options), options)


def test_every_template(pages_for_pdfs):
    for options in choices(["grid", "round"]):
        assert_readable(strip.strip_pdf(**options), options)
        if options.pop("shape") == "grid":
            assert_readable(grid.grid_pdf(**options), options)


@settings(max_examples=8)
@given(races())
def test_a_familys_own_board(rules):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(board, "to_pdf", lambda pages, *_, **__: pages)
        for pitch in PITCHES:
            assert_readable(board.board_pdf(rules, pitch=pitch), pitch)


def smallest_points(pdf):
    return MM * min(
        mark.size for sheet in pdf_sheets(pdf) for mark in (*sheet.inside, *sheet.outside) if mark.size
    )


@pytest.mark.parametrize("pitch", ["30", "panel"])
def test_the_longest_texts_are_7_pt_in_the_file_itself(pitch):
    assert smallest_points(board.board_pdf(WORDY, pitch=pitch, paper="letter", language="fr")) >= 7


def test_so_is_a_card_with_the_longest_code_and_password():
    wifi = Hotspot(name="W" * 32, password="W" * 63)
    assert smallest_points(card.card_pdf("10.42.0.1", 80, "W" * 64, wifi, paper="a4", language="fr")) >= 7
