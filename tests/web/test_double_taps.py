"""A double tap does one thing, whatever the first tap puts under the finger."""

import time

import pytest
from playwright.sync_api import expect

from tests.support import Client, eventually
from tests.web.browsing import caught_up, host, play, play_to_the_end, press


@pytest.fixture(params=["finger", "mouse"])
def double_tap(request):
    """Taps a control, waits until `done`, and taps the same spot again, dated 150 ms after the first tap."""

    def tap(page, control, done, second_on=None):
        devtools, began = page.context.new_cdp_session(page), time.time()
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for count in (1, 2):
            for touch, mouse in (("touchStart", "mousePressed"), ("touchEnd", "mouseReleased")):
                when = {"timestamp": began + 0.15 * count + 0.03 * (touch == "touchEnd")}
                if request.param == "finger":
                    points = [spot] if touch == "touchStart" else []
                    devtools.send("Input.dispatchTouchEvent", {"type": touch, "touchPoints": points, **when})
                else:
                    click = {"type": mouse, "button": "left", "clickCount": count}
                    devtools.send("Input.dispatchMouseEvent", click | spot | when)
            if count == 1:
                done()
                if second_on:  # Whatever the layout, the worst control is now under the finger.
                    second_on.evaluate(_COVER_THE_PAGE)
        page.evaluate("() => fetch('/api/state')")  # Any command of the second tap has been sent before this.

    return tap


_COVER_THE_PAGE = (
    "(control) => Object.assign(control.style, { position: 'fixed', inset: 0, width: '100%', zIndex: 99 })"
)


def commands_of(page):
    commands = []
    page.on(
        "request", lambda request: request.method != "GET" and commands.append(request.url.split("/")[-1])
    )
    return commands


def test_taking_a_roll_back_plays_no_face_beneath(table, new_page, double_tap):
    table.client.start(dice="real")
    table.client.post("/api/roll", value=2)
    page = host(new_page(has_touch=True), table)
    press(page, "Undo")
    commands = commands_of(page)
    undone = expect(page.locator(".story")).to_contain_text
    face = page.get_by_role("button", name="3", exact=True)
    double_tap(page, page.get_by_role("button", name="Take it back"), lambda: undone("took back"), face)
    assert commands == ["undo"]


def test_letting_one_phone_in_admits_no_other(table, new_page, double_tap):
    table.client.start()
    for name in ("Cy", "Di"):
        Client(table.url).post("/api/ask", name=name)
    page = host(new_page(has_touch=True), table)
    commands, let_in = commands_of(page), page.get_by_role("button", name="Let in")
    double_tap(page, let_in.first, lambda: expect(let_in).to_have_count(1))
    assert commands == ["admit"]


def test_a_pause_stays_and_a_rematch_starts_once(table, new_page, double_tap):
    table.client.start()
    page = host(new_page(has_touch=True), table)
    commands, resume = commands_of(page), page.locator("[data-key=resume]")
    double_tap(page, page.get_by_role("button", name="Pause"), resume.wait_for, resume)
    table.client.post("/api/pause", paused=False)
    play_to_the_end(table)
    caught_up(page, table)
    roll = page.get_by_role("button", name="Roll!")
    double_tap(page, page.get_by_role("button", name="Rematch"), roll.wait_for, roll)
    assert commands == ["pause", "rematch"]


def test_an_arrow_may_be_tapped_quickly_again(table, new_page, double_tap):
    table.client.start()
    play(table, 1)
    page = host(new_page(has_touch=True), table)
    page.locator(".board img").wait_for()  # Until its spaces have come, the board takes no keys.
    page.locator(".board").press("Enter")
    title = expect(page.locator("dialog h2"))
    double_tap(page, page.get_by_role("button", name="Next space"), lambda: title.to_have_text("Space 2"))
    title.to_have_text("Space 3")


def test_a_command_that_is_still_on_its_way_is_not_sent_again(table, new_page):
    table.client.start()
    play_to_the_end(table)
    page, held = host(new_page(), table), []
    page.route("**/api/rematch", lambda route: held.append(route))
    for _ in range(2):
        press(page, "Rematch")
    eventually(lambda: page.evaluate("true") and held)
    held[0].continue_()
    page.get_by_role("button", name="Roll!").wait_for()
    assert len(held) == 1
    expect(page.locator(".toast")).to_have_count(0)


@pytest.mark.parametrize("gap", [0.2, 0.6])
def test_drumming_on_roll_never_plays_the_move_that_takes_its_place(table, new_page, gap):
    table.client.start("safe-point")
    play(table, 6, 1)
    table.die.load(6)
    page = host(new_page(has_touch=True), table)
    box, commands = page.get_by_role("button", name="Roll!").bounding_box(), commands_of(page)
    devtools, began = page.context.new_cdp_session(page), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(at):
        for kind, points, later in (("touchStart", [spot], 0), ("touchEnd", [], 0.03)):
            event = {"type": kind, "touchPoints": points, "timestamp": began + at + later}
            devtools.send("Input.dispatchTouchEvent", event)

    tap(0)
    move = page.locator("button.choice").first
    move.evaluate("(choice) => Object.assign(choice.style, { visibility: 'hidden' })")  # The die tumbles.
    tap(gap)
    move.evaluate("(choice) => Object.assign(choice.style, { visibility: 'visible' })")
    move.evaluate(_COVER_THE_PAGE)
    for count in range(2, round(3 / gap)):
        tap(count * gap)
    page.evaluate("() => fetch('/api/state')")
    assert commands == ["roll"]
    tap(4)
    eventually(lambda: page.evaluate("true") and commands == ["roll", "move"], "a fresh tap to count")


def test_a_roll_whose_answer_is_lost_brings_no_complaint(table, new_page):
    table.client.start()
    page = host(new_page(), table)
    page.route("**/api/roll", lambda route: table.client.post("/api/roll") and route.abort())
    with page.expect_event("requestfailed"):
        press(page, "Roll!")
    caught_up(page, table)
    assert page.locator(".toast").count() == 0
