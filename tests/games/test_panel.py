"""On a panel every space is whole LEDs, and what is printed lies over them.

An LED's place is worked out here from its index and the wiring alone, in millimetres from the top left.
"""

import re
from functools import cache
from itertools import combinations, pairwise, product
from statistics import mean
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from PIL import ImageStat

from companion.boards.files import built_in_boards
from companion.errors import BadInput
from companion.games.registry import kind_of, on_offer
from companion.games.screen import board_svg
from companion.lights.ledmap import map_of
from companion.lights.wiring import CORNERS, RUNS, Grid, Wiring
from companion.server.catalog import board_of
from companion.sheets.board import board_pdf
from companion.sheets.strip import strip_pdf
from tests.art.boards import race, races
from tests.art.drawings import assembled, assembled_marks, cut_corners, pdf_sheets, rendered, svg_marks

GAMES = {kind.rules.name: kind.rules for kind in on_offer(built_in_boards())}
every_game = pytest.mark.parametrize("name", GAMES)
WIRINGS = [Grid(16, *ways) for ways in product(CORNERS, RUNS, (True, False))]
ALLOWED_MM = 1.5


def place(led, grid):
    run, along = divmod(led, grid.size)
    if grid.back_and_forth and run % 2:
        along = grid.size - 1 - along
    x, y = (along, run) if grid.runs == "rows" else (run, along)
    x = grid.size - 1 - x if "right" in grid.corner else x
    y = grid.size - 1 - y if "bottom" in grid.corner else y
    return complex(10 * x + 5, 10 * y + 5)


def lights(rules, grid=WIRINGS[0]):
    return {
        name: [place(led, grid) for led in leds] for name, leds in map_of(Wiring(grid), rules).spaces.items()
    }


def middle(leds):
    return complex(mean(led.real for led in leds), mean(led.imag for led in leds))


def sides(leds):
    return len({led.real for led in leds}), len({led.imag for led in leds})


def is_over(at, leds):
    return any(abs((at - led).real) <= 5 and abs((at - led).imag) <= 5 for led in leds)


def tiles(svg):
    """The centre, width and height of each rimmed box or disc that is drawn straight on the picture."""
    for shape in ElementTree.fromstring(svg):
        mm = {key: float(value) / 10 for key, value in shape.items() if re.fullmatch(r"-?[\d.]+", value)}
        if shape.get("stroke") and "width" in mm:
            yield complex(mm["x"] + mm["width"] / 2, mm["y"] + mm["height"] / 2), mm["width"], mm["height"]
        elif shape.get("stroke") and "r" in mm:
            yield complex(mm["cx"], mm["cy"]), 2 * mm["r"], 2 * mm["r"]


def assert_whole_leds(spaces):
    every = [led for leds in spaces.values() for led in leds]
    assert len(set(every)) == len(every)
    for name, leds in spaces.items():
        across, down = sides(leds)
        corner = complex(min(led.real for led in leds), min(led.imag for led in leds))
        assert set(leds) == {corner + complex(10 * x, 10 * y) for x in range(across) for y in range(down)}, (
            name
        )


def assert_drawn_over_its_leds(rules):
    svg, spaces = board_svg(rules, "en", size=16), lights(rules)
    assert 'viewBox="0 0 1600 1600"' in svg
    drawn, marks = list(tiles(svg)), svg_marks(svg)
    for name, leds in spaces.items():
        centre, (across, down) = middle(leds), sides(leds)
        assert any(
            abs(at - centre) <= ALLOWED_MM
            and abs(width - 10 * across) < 3.5
            and abs(height - 10 * down) < 3.5
            for at, width, height in drawn
        ), name
        if name.isdigit():
            assert any(mark.name == name and is_over(mark.at / 10, leds) for mark in marks), name


@every_game
def test_with_any_wiring_each_space_is_a_rectangle_of_leds_where_the_page_is_told(name):
    for grid in WIRINGS:
        spaces = lights(GAMES[name], grid)
        assert_whole_leds(spaces)
        board = board_of(kind_of(GAMES[name]), map_of(Wiring(grid), GAMES[name]), "grid", "")
        assert board["size"] == 16
        assert [10 * complex(*at) for at in board["led_points"]] == [place(led, grid) for led in range(256)]
        for space, leds in spaces.items():
            assert abs(10 * complex(*board["points"][space]) - middle(leds)) <= ALLOWED_MM
            assert board["sizes"][space] == sides(leds)


@every_game
def test_each_tile_is_drawn_over_its_leds(name):
    assert_drawn_over_its_leds(GAMES[name])


@pytest.mark.slow
@settings(max_examples=25)
@given(races())
def test_so_is_each_tile_of_a_familys_board(rules):
    assert_drawn_over_its_leds(rules)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_sheet_is_the_phones_picture_at_the_panels_size(name, paper):
    pdf = board_pdf(GAMES[name], pitch="panel", paper=paper)
    assert assembled(pdf)[0] == pytest.approx(176 + 176j, abs=0.05)
    printed = [(m.name, m.at + 80 + 80j) for m in assembled_marks(pdf) if m.name.isdigit()]
    shown = [
        (m.name, m.at / 10) for m in svg_marks(board_svg(GAMES[name], "en", size=16)) if m.name.isdigit()
    ]
    assert {number for number, _ in printed} == {number for number, _ in shown}
    for number, at in shown:
        assert min(abs(at - there) for same, there in printed if same == number) < 0.1


def test_the_template_puts_the_panel_where_the_sheets_expect_it():
    marks = assembled_marks(strip_pdf(paper="a4", pitch="panel", language="en"))
    leds = [mark.at + 80 + 80j for mark in marks if mark.name == "led"]
    assert leds == pytest.approx([place(led, Grid(16, back_and_forth=False)) for led in range(256)], abs=0.05)


@cache
def sheet(name):
    """The printed sheet at 4 pixels a millimetre, and where the panel's corner lies on it, in millimetres."""
    pdf = board_pdf(GAMES[name], paper="one-sheet", pitch="panel")
    return rendered(pdf, 101.6), cut_corners(pdf_sheets(pdf)[0])[0] + 8 + 8j


@pytest.mark.slow
def test_a_saved_scientist_glows_on_white_so_that_a_blue_one_is_not_lost_in_the_lilac():
    image, corner = sheet("safe-point")
    spaces = lights(GAMES["safe-point"])
    for seat, piece in product(range(4), repeat=2):
        (saved,), (lab,) = spaces[f"saved-{seat}-{piece}"], spaces[f"lab-{seat}-{piece}"]
        beside = 4 * (corner + saved + 0.3 * (lab - saved))
        assert min(image.getpixel((round(beside.real), round(beside.imag)))) > 250, (seat, piece)


@pytest.mark.slow
@every_game
def test_light_of_every_colour_comes_through_every_space(name):
    image, corner = sheet(name)
    for space, leds in lights(GAMES[name]).items():
        spots = [4 * (corner + led) for led in leds]
        means = [
            ImageStat.Stat(image.crop((s.real - 14, s.imag - 14, s.real + 14, s.imag + 14))).mean
            for s in spots
        ]
        assert min(map(mean, zip(*means, strict=True))) > 255 / 2, space


def every_race(layout):
    for length, start, columns in product(range(7, 145), (0, 1), range(3, 13) if layout == "rows" else [10]):
        try:
            yield race(length=length, start=start, layout=layout, columns=columns)
        except BadInput:  # Too long for this shape.
            continue


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["spiral", "rows"])
def test_a_board_of_any_length_is_one_road_of_whole_leds_that_fills_the_sheet(layout):
    boards = list(every_race(layout))
    assert len(boards) > 150
    for rules in boards:
        board, spaces = rules.board, lights(rules)
        assert_whole_leds(spaces)
        assert len(spaces) == board.length + 1 - board.start
        for before, after in pairwise(spaces.values()):
            assert any(abs(a - b) == 10 for a, b in product(before, after))
        assert sum(map(len, spaces.values())) >= 0.6 * 256
        is_narrow = layout == "rows" and (board.columns > 8 or len(spaces) > 8 * board.columns)
        if len(spaces) <= 64 and not is_narrow:
            assert min(min(sides(leds)) for leds in spaces.values()) >= 2


@pytest.mark.parametrize("name", ["stay-at-home", "goose"])
def test_a_spiral_has_a_wall_wherever_a_piece_may_not_cross(name):
    image, corner = sheet(name)
    image = image.convert("L")
    for (one, these), (other, those) in combinations(lights(GAMES[name]).items(), 2):
        for between in (4 * (corner + (a + b) / 2) for a, b in product(these, those) if abs(a - b) == 10):
            is_dark = image.getpixel((round(between.real), round(between.imag))) < 150
            assert is_dark == (int(other) - int(one) > 1), (one, other)


@every_game
def test_a_picture_on_the_whole_panel_shows_through_the_sheet(name):
    image, corner = sheet(name)
    image = image.convert("L")
    for at in (4 * (corner + place(led, WIRINGS[0])) for led in range(256)):
        assert (
            ImageStat.Stat(image.crop((at.real - 16, at.imag - 16, at.real + 16, at.imag + 16))).mean[0] > 128
        )


@pytest.mark.parametrize("size", [12, 16])
def test_each_space_that_asks_shows_a_question_mark_and_no_other_does(size):
    rules = GAMES["times-tables"]
    marks = [m.at for m in svg_marks(board_svg(rules, "en", size=size)) if m.name.startswith("question")]
    cells = {(at.imag // 100, at.real // 100) for at in marks}
    marked = {
        int(name) for name, patch in kind_of(rules).layout_on(size).spaces.items() if cells & {*patch.cells}
    }
    assert marked == {number for number, space in rules.board.spaces.items() if space.ask}


def test_a_jump_shows_where_it_leads():
    rules = GAMES["stay-at-home"]
    marks, spaces = svg_marks(board_svg(rules, "en", size=16)), lights(rules)
    for number, space in rules.board.spaces.items():
        here = {m.name for m in marks if m.name.isdigit() and is_over(m.at / 10, spaces[str(number)])}
        assert here == {str(each) for each in (number, space.go_to) if each is not None}


@pytest.mark.parametrize("size", [12, 16])
@pytest.mark.parametrize("layout", ["spiral", "rows"])
def test_a_familys_board_has_none_of_our_boards_scenery(layout, size):
    svg = board_svg(race(length=31, start=0, layout=layout, columns=7), "en", size=size)
    assert "balloons" in svg
    assert not re.search("cottage|flats|full-house|tree", svg)
