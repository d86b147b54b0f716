"""Setting up the LEDs. The builder's answers come from the frames that the strip would get."""

import socket

import pytest
from playwright.sync_api import expect

from tests.support import eventually, running_table
from tests.web.browsing import (
    HOST_NAME,
    LANDSCAPE,
    SMALL,
    address,
    check_screen,
    host,
    press,
    tap_space,
    watch,
)

WHITE = b"\xff\xff\xff"


def lit(table):
    frame = table.parts.stage.frame
    colors = {led: frame[3 * led : 3 * led + 3] for led in range(len(frame) // 3)}
    return {led: color for led, color in colors.items() if any(color)}


def shows(table, white, faint=()):
    def matches():
        now = lit(table)
        return now.keys() == {*white, *faint} and all(now[led] == WHITE for led in white)

    eventually(matches, f"LEDs {white} to light")


def light(page, number):
    page.get_by_label("The lit LED").fill(str(number))
    page.get_by_label("The lit LED").press("Enter")


def test_two_questions_settle_the_base(own_table, new_page):
    page = new_page(SMALL)
    page.goto(address(own_table, "#/lights"))
    page.get_by_role("link", name="Set up in two questions").click()
    page.get_by_role("radio", name="16×16 panel").check()
    shows(own_table, [0])
    check_screen(page)
    press(page, "Bottom right")
    expect(page.get_by_role("heading", name="Which way do the gold lights run?")).to_be_focused()
    shows(own_table, [0], range(1, 6))
    press(page, "Up or down")
    expect(page.get_by_text("columns that run up and down in turn")).to_be_visible()
    snaking = eventually(lambda: len(now := lit(own_table)) > 6 and now)
    check_screen(page)

    press(page, "No, it is in stripes")
    expect(page.get_by_text("columns that all run the same way")).to_be_visible()
    letter = eventually(lambda: len(now := lit(own_table)) == len(snaking) and now != snaking and now)
    press(page, "Yes, it does")
    expect(page.get_by_text("Start: Bottom right")).to_be_visible()
    eventually(lambda: lit(own_table) != letter, "the lights to be given back")
    wiring = {"size": 16, "corner": "bottom-right", "runs": "columns", "back_and_forth": False}
    assert own_table.client.get("/api/lights")["grid"] == wiring


def test_a_strip_is_mapped_led_by_led_and_in_a_run_and_then_deleted(own_table, new_page):
    client = own_table.client
    board = client.get("/api/board?game=stay-at-home")
    page = new_page(SMALL)
    page.goto(address(own_table, "#/lights"))
    page.get_by_role("link", name="Stay at Home").click()
    tap_space(page, board, "1")
    press(page, "Skip")
    tap_space(page, board, "40")
    press(page, "Step back")
    shows(own_table, [2])
    expect(page.get_by_label("Its space")).to_have_value("2")
    press(page, "Here")
    press(page, "Save the map")
    expect(page.get_by_text("These spaces still need an LED: 3, 4, 5")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Spaces with an LED: 2 of 63")).to_be_visible()
    client.start()
    page.get_by_role("radio", name="In runs").check()
    shows(own_table, [3])
    tap_space(page, board, "3")
    light(page, 125)
    shows(own_table, [124], range(3, 124))
    check_screen(page)
    tap_space(page, board, "63")
    press(page, "Save the map")
    expect(page.get_by_text("A strip of 125 LEDs")).to_be_visible()
    doubles = {str(space): [2 * space - 3, 2 * space - 2] for space in range(3, 64)}
    assert client.get("/api/board")["spaces"] == {"1": [0], "2": [2]} | doubles
    check_screen(page)

    page.get_by_role("link", name="Stay at Home").click()
    expect(page.get_by_text("Spaces with an LED: 0 of 63")).to_be_visible()
    press(page, "Start from the saved map")
    expect(page.get_by_text("Spaces with an LED: 63 of 63")).to_be_visible()
    page.get_by_role("link", name="Back").click()

    press(page, "Delete the map: Stay at Home")
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("A strip of 125 LEDs")).to_be_hidden()
    assert client.get("/api/lights")["tracks"] == {}


def test_the_round_map_is_mapped_from_the_list_alone(own_table, new_page):
    page = new_page(LANDSCAPE)
    page.goto(address(own_table, "#/lights/track/safe-point"))
    page.get_by_role("radio", name="In runs").check()

    def mark(space):
        page.get_by_label("Its space").select_option(space)
        press(page, "Here")

    # Half way round the ring, nothing but the builder can tell which way the strip went.
    mark("0")
    light(page, 23)
    expect(page.get_by_label("Its space")).to_have_value("22")
    press(page, "Here")
    press(page, "The other way round")
    expect(page.get_by_label("Its space")).to_have_value("21")
    press(page, "Here")
    light(page, 44)
    expect(page.get_by_label("Its space")).to_have_value("1")
    press(page, "Here")
    mark("safe-1")
    light(page, 49)
    mark("5")
    expect(page.get_by_text("Both ends must be on the ring, or in the same corridor.")).to_be_visible()
    mark("corridor-1-1")
    check_screen(page)
    press(page, "Save the map")
    expect(page.get_by_text("A strip of 49 LEDs · Round map")).to_be_visible()
    ring = {str(-led % 44): [led] for led in range(44)}
    corridor = {"safe-1": [44]} | {f"corridor-1-{depth}": [49 - depth] for depth in range(1, 5)}
    saved = own_table.client.get("/api/lights")["tracks"]["safe-point"]
    assert saved == {"leds": 49, "shape": "round", "spaces": ring | corridor}


def answer_both_questions(page, table):
    page.goto(address(table, "#/lights/grid"))
    press(page, "Bottom right")
    press(page, "Up or down")
    expect(page.get_by_text("Do the lights show an upright F?")).to_be_visible()


def test_the_wiring_is_saved_only_at_the_end_and_not_over_another_phones_unasked(own_table, new_page):
    client, page = own_table.client, new_page(SMALL)
    before = client.get("/api/lights")["grid"]
    answer_both_questions(page, own_table)
    assert client.get("/api/lights")["grid"] == before
    press(page, "Cancel")
    expect(page.get_by_text("Start: Top left")).to_be_visible()

    answer_both_questions(page, own_table)
    client.post("/api/lights/grid", corner="top-right")
    press(page, "Yes, it does")
    expect(page.get_by_role("dialog")).to_contain_text("Another phone")
    assert client.get("/api/lights")["grid"]["corner"] == "top-right"
    press(page, "Replace it with mine")
    expect(page.get_by_text("Start: Bottom right")).to_be_visible()


def test_a_quick_builder_loses_no_tap_and_is_asked_before_replacing_another_map(own_table, new_page):
    client, page = own_table.client, new_page(SMALL, has_touch=True)
    client.post("/api/lights/grid", size=16)
    name = client.post("/api/boards", text='name = "Dash"\nlength = 12')["name"]
    board = client.get(f"/api/board?game={name}&size=12")
    page.goto(address(own_table, f"#/lights/track/{name}"))
    box, here = page.locator(".board").bounding_box(), page.get_by_role("button", name="Here")
    for x, y in (board["points"][str(space)] for space in range(1, 9)):
        page.touchscreen.tap(box["x"] + x * box["width"] / 12, box["y"] + y * box["width"] / 12)
    for _ in range(4):
        here.tap()
    expect(page.get_by_text("Spaces with an LED: 12 of 12")).to_be_visible()

    theirs = {"leds": 40, "shape": "grid", "spaces": {str(space): [space + 20] for space in range(1, 13)}}
    client.post(f"/api/lights/tracks/{name}", **theirs)
    page.reload()
    press(page, "Save the map")
    expect(page.get_by_role("dialog")).to_contain_text("Another phone")
    assert client.get("/api/lights")["tracks"][name] == theirs
    press(page, "Replace it with mine")
    expect(page.get_by_text("A strip of 12 LEDs")).to_be_visible()
    assert client.get("/api/lights")["tracks"][name]["spaces"] == {str(led + 1): [led] for led in range(12)}


def test_the_print_page_of_a_removed_board_says_so(own_table, new_page):
    page = new_page(SMALL)
    page.goto(address(own_table, "#/boards/print/gone"))
    expect(page.get_by_text("That board is no longer on this table")).to_be_visible()
    download = page.get_by_role("button", name="Download the PDF")
    expect(download).to_be_disabled()
    page.get_by_label("Game").select_option("goose")
    expect(download).to_be_enabled()


def test_the_guided_set_up_asks_for_the_address_of_a_wled(own_table, new_page):
    page = new_page(SMALL)
    page.goto(address(own_table, "#/setup/lights"))
    page.get_by_role("radio", name="WLED").check()
    field = page.get_by_placeholder("wled.local")
    field.wait_for()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_text("Type the controller’s address first")).to_be_visible()
    expect(field).to_be_focused()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        field.fill(f"127.0.0.1:{wled.getsockname()[1]}")
        page.wait_for_timeout(500)  # Or the next tap would be taken for the second half of a double tap.
        page.get_by_role("link", name="Next").click()
        expect(page.get_by_role("heading", name="What colour are the LEDs?")).to_be_visible()


def test_only_a_host_is_told_to_print_again_and_only_once(tmp_path, new_page):
    (tmp_path / "led-maps.json").write_text('{"version": 2, "grid": {"size": 16, "whole": true}}')
    with running_table(tmp_path, loopback_is_host=False, host_names=(HOST_NAME,), watchers=True) as table:
        table.client.start()
        watcher, page = watch(new_page(), table), host(new_page(SMALL), table)
        notice = page.locator("#notices").get_by_text("print the boards again")
        expect(notice).to_be_visible()
        expect(watcher.locator("#notices")).not_to_contain_text("print the boards again")
        check_screen(page, ["light"])
        page.locator("#notices").get_by_role("button").click()
        expect(notice).to_be_hidden()
        assert not table.client.state()["table"]["reprint"]


def test_a_tap_anywhere_on_a_large_space_explains_that_space(own_table, new_page):
    own_table.client.post("/api/lights/grid", size=16)
    own_table.client.start("snakes-and-ladders")
    board, page = own_table.client.get("/api/board"), watch(new_page(SMALL), own_table, "#/play")
    page.locator(".piece").first.wait_for()
    (x, y), (width, height) = board["points"]["1"], board["sizes"]["1"]
    tap_space(page, board | {"points": {"1": (x + width / 2 - 0.1, y - height / 2 + 0.1)}}, "1")
    expect(page.get_by_role("dialog")).to_contain_text("38")
    assert float(page.locator(".cursor").get_attribute("width")) == pytest.approx(width, abs=0.1)
