import io

import pytest
from pypdf import PdfReader

from companion.sheets.grid import grid_pdf
from companion.sheets.strip import strip_pdf
from tests.art.drawings import assembled, assembled_marks, pdf_texts


@pytest.mark.parametrize(
    ("pitch", "step", "thickness", "height"),
    [
        ("30", 1000 / 30, 5, 15),
        ("60", 1000 / 60, 5, 10),
        ("panel", 10, 1, 6),
    ],
)
def test_the_slots_are_a_pitch_apart_and_half_a_strip_deep(pitch, step, thickness, height):
    size, shifts = assembled(grid_pdf(paper="letter", pitch=pitch, language="en"))
    walls = 17 if pitch == "panel" else 13
    assert size.imag == pytest.approx(2 * walls * height, abs=0.05)
    for sheet, shift in shifts:
        holes = [
            (a + b) / 2 + shift for a, b in sheet.boxes if abs(b - a - complex(thickness, height)) < 0.01
        ]
        expected = [
            complex(10 + slot * step, (2 * pair + 1) * height)
            for pair in range(walls)
            for slot in range(walls)
        ]
        assert holes == pytest.approx(expected, abs=0.05)


def test_the_grid_says_what_to_cut_it_from():
    text = pdf_texts(grid_pdf(paper="a4", pitch="30", language="en"))[0]
    assert "26 strips of 420 × 15 mm, from 5 mm foam board" in text


@pytest.mark.parametrize(
    ("pitch", "step", "side"), [("30", 1000 / 30, 12), ("60", 1000 / 60, 12), ("panel", 10, 16)]
)
def test_the_leds_are_drawn_at_their_pitch(pitch, step, side):
    marks = assembled_marks(strip_pdf(paper="one-sheet", pitch=pitch, language="es"))
    leds = [mark.at / step + (side - 1) * (0.5 + 0.5j) for mark in marks if mark.name == "led"]
    leds.sort(key=lambda at: (round(at.imag), at.real))
    assert leds == pytest.approx([complex(x, y) for y in range(side) for x in range(side)], abs=0.005)


@pytest.mark.parametrize("pitch", ["30", "60", "panel"])
def test_a_page_that_needs_no_cut_has_no_dashed_line(pitch):
    """The foot of each page says to cut along the dashed lines, and the first page lies under the others."""
    for template in (strip_pdf, grid_pdf):
        first = PdfReader(io.BytesIO(template(paper="a4", pitch=pitch, language="en"))).pages[0]
        dashes = [operands[0] for operands, operator in first.get_contents().operations if operator == b"d"]
        assert not any(dashes)
