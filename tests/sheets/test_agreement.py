"""The printed sheet, the phone's picture, the LED map and the rules agree on every space."""

from functools import cache

import pytest

from companion.boards.files import find_rules
from companion.games.registry import kind_of
from companion.games.safe_point.layout import ROUND_SIZE, round_points
from companion.games.screen import board_svg
from companion.lights.ledmap import map_of
from companion.lights.wiring import Grid, Wiring
from companion.rules.board import PICTURES
from companion.rules.events import Jumped, Stuck
from companion.rules.safe_point import LAB, RING, SAFE, SafePoint
from companion.sheets.board import board_pdf
from companion.sheets.strip import strip_pdf
from tests.art.boards import every_picture, race
from tests.art.drawings import assembled_marks, svg_marks

PITCHES = {"30": 1000 / 30, "60": 1000 / 60, "panel": 10}
GAMES = {
    **{
        name: find_rules(name, 4)
        for name in ("stay-at-home", "snakes-and-ladders", "safe-point", "goose", "ludo")
    },
    "every-picture": every_picture(),
    "full-base": race(length=144),
}
EMBLEMS = ("flask", "atom", "magnet", "planet")


def in_pitches(marks, pitch, origin=0j):
    return [mark._replace(at=(mark.at - origin) / pitch, size=mark.size / pitch) for mark in marks]


@cache
def printed(game, paper="a4", pitch="30", shape="grid"):
    """Marks in pitches from the board's middle, like those of `shown`."""
    pdf = board_pdf(GAMES[game], paper=paper, pitch=pitch, shape=shape)
    return in_pitches(assembled_marks(pdf), PITCHES[pitch])


@cache
def shown(game, shape="grid"):
    middle = 600 if shape == "grid" else 50 * ROUND_SIZE
    return in_pitches(svg_marks(board_svg(GAMES[game], "en", shape)), 100, complex(middle, middle))


@cache
def leds_on_the_template():
    """Where the builder sticks each LED: on the outline just above its number, which counts from 1."""
    marks = in_pitches(assembled_marks(strip_pdf(paper="a4", pitch="30", language="en")), PITCHES["30"])
    outlines = [mark.at for mark in marks if mark.name == "led"]
    return {
        int(mark.name) - 1: min(outlines, key=lambda at: abs(at - mark.at))
        for mark in marks
        if mark.name.isdigit()
    }


def lights(rules, shape="grid"):
    """Where each space's light shines."""
    if shape == "round":
        return {name: complex(*at) - ROUND_SIZE * (0.5 + 0.5j) for name, at in round_points().items()}
    return {name: leds_on_the_template()[led] for name, (led,) in map_of(Wiring(), rules).spaces.items()}


def over(marks, light):
    return [m for m in marks if abs((m.at - light).real) < 0.48 and abs((m.at - light).imag) < 0.48]


def names_over(marks, light):
    return {mark.name for mark in over(marks, light)}


def assert_numbered(marks, spots):
    for name, light in spots.items():
        if name.isdigit():
            here = over(marks, light)
            assert {mark.name for mark in here if mark.name.isdigit() and mark.size > 0.16} == {name}
            tiles = [mark.at for mark in here if mark.name.startswith(("plain-", "special-", "quiet-"))]
            assert max(abs(at - light) for at in tiles) < 0.005, name


@pytest.mark.parametrize("game", GAMES)
def test_every_number_lies_over_its_led_on_sheet_and_screen(game):
    assert_numbered(printed(game), lights(GAMES[game]))
    assert_numbered(shown(game), lights(GAMES[game]))


@pytest.mark.parametrize("pitch", ["30", "60"])
@pytest.mark.parametrize("paper", ["letter", "one-sheet"])
def test_every_paper_and_pitch_is_true_to_scale(paper, pitch):
    assert_numbered(printed("stay-at-home", paper, pitch), lights(GAMES["stay-at-home"]))


@pytest.mark.parametrize("source", [printed, shown])
@pytest.mark.parametrize("game", ["stay-at-home", "every-picture"])
def test_each_picture_is_on_its_own_space_and_no_other(game, source):
    board = GAMES[game].board
    pictures = {1: {"house"}, board.length: {"flag"}} | {at: {s.picture} for at, s in board.spaces.items()}
    for name, light in lights(GAMES[game]).items():
        assert names_over(source(game), light) & set(PICTURES) == pictures.get(int(name), set())


@pytest.mark.parametrize("game", ["stay-at-home", "snakes-and-ladders"])
def test_the_signs_say_what_the_rules_do(game):
    rules, spots = GAMES[game], lights(GAMES[game])
    for number in range(rules.board.start + 1, rules.board.length):
        events = []
        after = rules.roll(rules.start()._replace(spaces=(number - 1, 1, 1, 1)), (1,), events)
        expected = {f"{after.spaces[0]}"} if any(isinstance(event, Jumped) for event in events) else set()
        here = over(printed(game), spots[str(number)])
        assert {mark.name for mark in here if mark.name.isdigit() and mark.size < 0.16} == expected
        names = {mark.name for mark in here}
        assert ("sign-again" in names) == (after.turn == 0)
        assert [name[1:] for name in names if name[1:].isdigit() and not name.isdigit()] == (
            [str(after.misses[0])] if after.misses[0] else []
        )


@pytest.mark.parametrize("source", [printed, shown])
def test_a_snakes_head_is_where_a_piece_slides_from(source):
    rules = GAMES["snakes-and-ladders"]
    heads = {
        int(name)
        for name, light in lights(rules).items()
        if any(mark.startswith("snake-head") for mark in names_over(source("snakes-and-ladders"), light))
    }
    assert heads == {16, 47, 49, 56, 62, 64, 87, 93, 95, 98}


@pytest.mark.parametrize("source", [printed, shown])
@pytest.mark.parametrize("shape", ["grid", "round"])
def test_every_step_of_every_scientist_is_drawn_as_the_rules_treat_it(shape, source):
    rules = SafePoint(4)
    marks, spots = source("safe-point", shape=shape), lights(rules, shape)
    assert_numbered(marks, spots)
    for player, emblem in enumerate(EMBLEMS):

        def at(step, piece=0, name="space_name", player=player):
            return names_over(marks, spots[getattr(kind_of(rules), name)(player, piece, step)])

        assert emblem in at(0)
        assert emblem in at(RING)
        assert all("arrow" in at(step) for step in (RING - 1, *range(RING + 1, SAFE)))
        assert "haven" in at(SAFE)
        for piece in range(4):
            assert any(name.startswith("scientist") for name in at(LAB, piece))
            assert "medal" in at(SAFE, piece, "resting_space")
        for step in range(1, RING):
            steps = tuple((step - 1 if team == player else LAB, LAB, LAB, LAB) for team in range(4))
            events = []
            rules.move(rules.roll(rules.start()._replace(turn=player, steps=steps), (1,)), 0, events)
            assert ("mud" in at(step)) == any(isinstance(event, Stuck) for event in events)


@pytest.mark.parametrize("source", [printed, shown])
@pytest.mark.parametrize("game", ["stay-at-home", "safe-point"])
def test_the_spare_lights_are_framed(game, source):
    layout, leds = kind_of(GAMES[game]).layout, Grid().cells()
    pips = [cell for die in layout.dice for index, cell in enumerate(die) if index not in (1, 7)]
    for figure, cells in {
        "pip": pips,
        "lamp": layout.lamps,
        "zombie": [patch[:2] for patch in layout.countdown],
    }.items():
        for cell in cells:
            assert figure in names_over(source(game), leds_on_the_template()[leds[cell]])


def test_the_round_template_has_an_led_under_every_space():
    pdf = strip_pdf(paper="letter", pitch="60", language="en", shape="round")
    leds = [mark.at for mark in in_pitches(assembled_marks(pdf), PITCHES["60"]) if mark.name == "led"]
    for light in lights(None, "round").values():
        assert min(abs(led - light) for led in leds) < 0.005
