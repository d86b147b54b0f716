"""The screen answers "what happened, and what now?", with no scrolling."""

import pytest
from playwright.sync_api import expect

from tests.rules.cases import case
from tests.support import Client, eventually
from tests.web.browsing import SMALL, TV, caught_up, check_screen, host, play, play_to_the_end, press, watch

SHORT_LAPTOP = (1280, 720)
LONG_NAMES = [
    f"Grandmother Wilhelmina the {nth}" for nth in ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
]


def in_sight(page, *selectors):
    for selector in selectors:
        assert page.locator(selector).count(), selector
        for each in page.locator(selector).all():
            expect(each).to_be_in_viewport(ratio=0.99)


def test_at_your_turn_you_are_told_what_was_done_to_you(table, new_page):
    table.client.start(players=["Ana", "Bo", "Cy"])
    assert play(table, 6, 1, 1)["recap"] == []
    play(table, 3)  # Ana lands on the ribbon.
    page = host(new_page(SMALL), table)
    expect(page.locator(".recap")).to_contain_text("Ana swaps places with Bo")
    in_sight(page, ".recap", ".roll")


def test_a_french_phone_elides_before_a_name(table, new_page):
    table.client.start()
    play(table, 2)
    table.client.post("/api/undo")
    expect(watch(new_page(locale="fr"), table).locator(".story")).to_contain_text("le 2 d’Ana")


def test_the_page_says_why_a_move_was_forced(table, new_page):
    table.client.start("ludo")
    play(table, 6, 3, 1, 6)
    expect(watch(new_page(), table).locator(".story")).to_contain_text("a 6 must bring a piece out")


def test_the_page_says_what_decided_the_zombies_game(table, new_page):
    table.client.start("safe-point", options={"quick_start": True, "zombie_rounds": 1})
    page = watch(new_page(), table)
    play(table, 3, 1)
    expect(page.locator(".verdict")).to_contain_text("Ana")


def test_a_tap_where_a_move_lands_plays_that_move_though_another_piece_stands_there(table, new_page):
    table.client.start("safe-point", options={"quick_start": True})
    play(table, 3, 1, 6)
    table.client.post("/api/move", move=1)
    play(table, 1, 3)  # The scientist on the door can land where the first one stands.
    page, board = host(new_page(), table), table.client.get("/api/board")
    expect(page.locator("button.choice")).to_have_count(2)
    side = page.locator(".board").bounding_box()["width"]
    x, y = (along * side / board["size"] for along in board["points"]["3"])
    with page.expect_response("**/api/move"):
        for _ in range(2):
            page.locator(".board").click(position={"x": x, "y": y})
    assert table.client.state()["position"]["pieces"][0] == [3, 3, -1, -1]


@pytest.mark.parametrize("game", ["stay-at-home", "goose"])
def test_real_dice_undo_and_a_knock_are_all_in_sight_on_the_smallest_phone(table, new_page, game):
    table.client.start(game, LONG_NAMES, dice="real")
    page = host(new_page(SMALL), table)
    in_sight(page, ".faces button", "[data-key=undo]", ".board")
    check_screen(page, ["light"])
    Client(table.url).post("/api/ask", name="Di")
    page.locator(".knock").wait_for()
    in_sight(page, "#notices button", ".faces button", "[data-key=undo]")
    page.evaluate("scrollTo(0, 1000)")
    in_sight(page, "#notices button")


def test_every_choice_is_in_sight_on_the_smallest_phone(table, new_page):
    table.client.start("safe-point", options={"quick_start": True})
    for move, face in ((0, 5), (1, 6), (1, 3), (2, 6), (2, 2)):
        if play(table, face)["position"]["legal"]:
            table.client.post("/api/move", move=move)
        play(table, 1)
    play(table, 6)
    page = host(new_page(SMALL), table)
    expect(page.locator("button.choice")).to_have_count(4)
    in_sight(page, "button.choice", ".board")


def test_a_short_laptop_keeps_the_button_and_undo_in_sight_and_comes_back_to_them(own_table, new_page):
    own_table.client.start(players=LONG_NAMES, dice="real")
    page = watch(new_page(SHORT_LAPTOP), own_table)
    Client(own_table.url).post("/api/ask", name="Di")
    page.locator(".knock").wait_for()
    in_sight(page, ".arcade", ".faces button", "[data-key=undo]", "#notices button", ".board")
    own_table.client.start(players=LONG_NAMES)
    play_to_the_end(own_table)
    caught_up(page, own_table)
    in_sight(page, ".arcade", ".finish .primary")
    for name in ("Settings", "History"):
        press(page, "Menu")
        page.get_by_role("link", name=name).click()
        page.get_by_role("link", name="Back", exact=True).wait_for()
        page.reload()
        page.get_by_role("link", name="Back", exact=True).click()
        page.locator(".arcade").wait_for()


@pytest.mark.parametrize("size", [TV, SHORT_LAPTOP])
def test_a_tv_shows_eight_long_names_whole_and_nothing_covers_the_board(table, new_page, size):
    table.client.start(players=LONG_NAMES)
    page = watch(new_page(size), table, "#/tv")
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")  # Bubbles stay.
    table.parts.health.fault("leds", table.parts.table.snapshot.game.kind.goal)
    play(table, 4, 5, 1)  # Two sayings lead to the bathroom scale.
    page.locator(".exercise").wait_for()
    eventually(lambda: page.evaluate("document.documentElement.scrollHeight <= innerHeight"))
    in_sight(page, ".board", ".seat", ".bubble")
    assert page.locator(".seat .name").evaluate_all(
        "(all) => all.every((n) => n.scrollWidth <= n.clientWidth)"
    )
    board, bubble = (page.locator(part).first.bounding_box() for part in (".board", ".bubble"))
    assert bubble["x"] >= board["x"] + board["width"]


def test_two_real_dice_are_tapped_in_and_a_draw_is_called_one(table, new_page):
    *throws, last = (action["roll"] for action in case("a draw", ["goose"])["record"]["actions"])
    table.client.start("goose", dice="real")
    for throw in throws:
        table.client.post("/api/roll", value=throw)
    page = host(new_page(), table)
    expect(page.locator(".board .pip")).to_have_count(sum(throws[-1]))
    for die, face in enumerate(last):
        page.locator(f"[data-key=face-{die}-{face}]").click()
    expect(page.locator(".finish h1")).to_have_text("It is a draw!")
    check_screen(page, ["light"])
