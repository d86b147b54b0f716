"""A line of a family's text looks on the printed page as it does in the browser."""

import io

from PIL import Image, ImageChops, ImageFilter, ImageStat

from companion.art.drawing import Box, Drawing, Paint, Text
from companion.art.svg import to_svg
from companion.sheets.paper import Page
from companion.sheets.pdf import to_pdf
from tests.art.drawings import rendered
from tests.web.browsing import address, host, press

LINES = (
    "שלום Anna עולם",
    "Anna שלום עולם 12 Bob",
    "لعبة Mum و Dad 2027!",
    "משחק (של Bo) 🦄 ❤️ סוף",
    "❤️✌🏻3️⃣🏳️‍🌈🇫🇷👩🏽‍🚀",
)
SIDE, ROW, SIZE = 1000, 200, 70


def inked(image, row):
    """One line cut to its ink, and blurred so that only its shapes and their order count."""
    line = image.convert("RGB").resize((SIDE, SIDE)).crop((0, row * ROW, SIDE, (row + 1) * ROW))
    line = line.crop(ImageChops.invert(line).convert("L").point(lambda ink: 255 * (ink > 60)).getbbox())
    return line.resize((400, 40)).filter(ImageFilter.GaussianBlur(2))


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def test_mixed_directions_and_emoji_are_printed_as_the_browser_shows_them(new_page):
    items = [Box(0, 0, SIDE, SIDE, 0, Paint("#fff"))]
    items += [Text(line, SIDE / 2, (row + 0.6) * ROW, SIZE) for row, line in enumerate(LINES)]
    page = new_page((SIDE, SIDE))
    page.set_content(f'<body style="margin:0">{to_svg(Drawing(SIDE, tuple(items), "#fff"))}')
    shown = Image.open(io.BytesIO(page.screenshot()))
    printed = rendered(to_pdf([Page(SIDE, SIDE, items)], "Test", "en"), 50)
    for row, line in enumerate(LINES):
        assert difference(inked(shown, row), inked(printed, row)) < 8, line
    swapped = [items[0], items[1]._replace(text="עולם Anna שלום")]
    wrong = rendered(to_pdf([Page(SIDE, SIDE, swapped)], "Test", "en"), 50)
    assert difference(inked(shown, 0), inked(wrong, 0)) > 8


def test_a_host_prints_the_question_cards_by_a_plain_link(table, new_page):
    page = host(new_page(), table)
    page.goto(address(table, "#/settings/print"))
    page.get_by_role("combobox").select_option("times-tables")
    with page.expect_download() as saved:
        press(page, "The questions, as cards")
    assert saved.value.url.startswith(address(table, "api/questions.pdf"))
    assert saved.value.suggested_filename == "times-tables-questions.pdf"
    assert saved.value.path().read_bytes().startswith(b"%PDF")
    page.get_by_text("choose Keep").wait_for()
