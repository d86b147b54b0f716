import gzip
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given

from companion.boards.files import find_rules
from companion.errors import BadInput
from companion.games.registry import kind_of
from companion.games.screen import board_svg, named_pictures, picture_svg
from companion.rules.board import PICTURES
from tests.art.boards import race, races
from tests.art.drawings import svg_marks

BOARDS = [
    ("stay-at-home", "grid"),
    ("snakes-and-ladders", "grid"),
    ("safe-point", "grid"),
    ("safe-point", "round"),
    ("goose", "grid"),
    ("ludo", "grid"),
]
PLAIN_SHAPES = {"svg", "defs", "g", "use", "path", "circle", "ellipse", "rect", "text"}


def assert_self_contained(svg):
    elements = list(ElementTree.fromstring(svg).iter())
    assert {element.tag.split("}")[1] for element in elements} <= PLAIN_SHAPES
    assert not any("style" in element.attrib for element in elements)
    defined = {f"#{element.get('id')}" for element in elements if element.get("id")}
    assert {element.get("href") for element in elements if element.get("href")} == defined


@pytest.mark.parametrize(("game", "shape"), BOARDS)
def test_a_board_is_light_and_needs_nothing_from_outside(game, shape):
    svg = board_svg(find_rules(game, 2), "fr", shape)
    assert_self_contained(svg)
    assert len(gzip.compress(svg.encode())) < 15_000


@pytest.mark.parametrize("game", ["stay-at-home", "snakes-and-ladders", "safe-point", "goose"])
def test_numbers_are_ten_pixels_high_on_a_small_phone(game):
    svg = board_svg(find_rules(game, 2), "en")
    assert 'viewBox="0 0 1200 1200"' in svg
    assert min(mark.size for mark in svg_marks(svg) if mark.name.isdigit()) * 340 / 1200 >= 10


def test_every_picture_is_its_own():
    assert set(named_pictures()) >= {*PICTURES, "lab", "safe-point", "scientist", "robot", "goose"}
    svgs = [picture_svg(name) for name in named_pictures()]
    for svg in svgs:
        assert_self_contained(svg)
    assert len({re.sub(r'(id|href)="[^"]*"', "", svg) for svg in svgs}) == len(named_pictures())


@pytest.mark.parametrize(("language", "words"), [("en", "Players"), ("es", "Jugadores"), ("fr", "Joueurs")])
def test_the_board_speaks_the_phones_language(language, words):
    assert words in [mark.name for mark in svg_marks(board_svg(find_rules("stay-at-home", 2), language))]


@pytest.mark.parametrize("name", ["<script>&amp;", '"/><a>', "猫の冒険🎉", "مرحبا", "]]>"])
def test_a_familys_title_stays_text(name):
    svg = board_svg(race(name=name), "en")
    assert_self_contained(svg)
    assert name in "".join(mark.name for mark in svg_marks(svg) if mark.size)


def test_a_character_that_xml_forbids_does_not_lose_the_board():
    assert "a\ufffdb" in [mark.name for mark in svg_marks(board_svg(race(name="a\uffffb"), "en"))]


@pytest.mark.parametrize(
    ("acts", "picture"),
    [
        ({"go_to": 9}, "rocket"),
        ({"go_to": 2}, "mud"),
        ({"miss": 1}, "clock"),
        ({"swap": True}, "ribbon"),
        ({"saying": "Hello"}, "star"),
    ],
)
def test_a_space_that_acts_gets_a_picture_without_asking(acts, picture):
    marks = svg_marks(board_svg(race({"at": 5} | acts), "en"))
    assert [(m.at.imag // 100, m.at.real // 100) for m in marks if m.name == picture] == [(11, 4)]


@pytest.mark.slow
@given(races())
def test_any_board_has_each_number_in_its_cell_and_no_scenery_over_a_light(rules):
    svg = board_svg(rules, "en")
    assert_self_contained(svg)
    layout = kind_of(rules).layout
    cells = [(mark.name, (mark.at.imag // 100, mark.at.real // 100)) for mark in svg_marks(svg)]
    assert sorted(pair for pair in cells if pair[0].isdigit()) == sorted(
        (n, p[:2]) for n, p in layout.spaces.items()
    )
    assert set(layout.lit).isdisjoint(
        cell for name, cell in cells if re.search("tree|full-house|cottage|flats|pine|cloud", name)
    )


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: picture_svg("snak"), "did you mean 'snake'"),
        (lambda: board_svg(race(), "en", "round"), "This game has no round map"),
        (lambda: board_svg(race(), "en", "oval"), "The map cannot be 'oval'"),
        (lambda: board_svg(race(), "xx"), "The language cannot be 'xx'"),
    ],
)
def test_what_cannot_be_drawn_is_named(draw, cause):
    with pytest.raises(BadInput, match=cause):
        draw()


def test_the_screen_loads_no_printing_library():
    code = "import sys, companion.games.screen; print({'reportlab', 'PIL', 'segno'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
