"""Setting up the LEDs. The builder's answers come from the frames that the strip would get."""

from playwright.sync_api import expect

from tests.support import eventually
from tests.web.browsing import LANDSCAPE, SMALL, address, check_screen, press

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


def tap(page, board, space):
    element = page.locator(".board")
    scale = element.bounding_box()["width"] / board["size"]
    x, y = board["points"][space]
    element.click(position={"x": x * scale, "y": y * scale})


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
    tap(page, board, "1")
    press(page, "Skip")
    tap(page, board, "40")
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
    tap(page, board, "3")
    light(page, 125)
    shows(own_table, [124], range(3, 124))
    check_screen(page)
    tap(page, board, "63")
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
