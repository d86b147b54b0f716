import pytest

from companion.boards.files import built_in_boards
from companion.games.registry import on_offer
from companion.sheets.board import board_pdf
from tests.art.drawings import pdf_sheets, rendered


def inked(pdf):
    """The share of the board that is not bare paper."""
    ink = rendered(pdf, 200).convert("L").point(lambda value: value < 245)
    return ink.histogram()[1] / (176 / 25.4 * 200) ** 2


@pytest.mark.parametrize("kind", on_offer(built_in_boards()), ids=lambda kind: kind.rules.name)
def test_the_outline_has_all_that_the_board_has_for_a_fraction_of_the_ink(kind):
    full, outline = (
        board_pdf(kind.rules, paper="one-sheet", pitch="panel", outline=way) for way in (False, True)
    )
    assert pdf_sheets(outline)[0].inside == pdf_sheets(full)[0].inside
    assert inked(outline) < 0.55 * inked(full)  # A panel's walls stay solid, so that they can be followed.
