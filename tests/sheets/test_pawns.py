import math
from collections import Counter

import pytest

from companion.base.palette import PALETTE
from companion.boards.files import find_rules
from companion.sheets.board import board_pdf
from tests.art.drawings import pdf_sheets


def faces(game, paper="a4"):
    page = pdf_sheets(board_pdf(find_rules(game, 2), pitch="panel", paper=paper))[1]
    return [mark for mark in page.outside if mark.name.startswith("pawn-") and mark.at.imag > 60], page


@pytest.mark.parametrize(("game", "each"), [("stay-at-home", 1), ("safe-point", 4), ("ludo", 4)])
def test_there_are_enough_pawns_for_any_colours_that_the_players_choose(game, each):
    marks, page = faces(game, "letter")
    assert Counter(mark.name for mark in marks) == {f"pawn-{color.name}": 3 * each for color in PALETTE}
    assert max(mark.at.imag for mark in marks) + 11 < page.size.imag - 6


def test_a_pawn_stands_between_the_four_leds_of_a_space_whichever_way_it_faces():
    first, second, *_ = faces("goose")[0]
    to_a_corner, to_an_led = abs(second.at - first.at) / math.sqrt(3), math.hypot(5, 5)
    assert 5 < to_a_corner < to_an_led
