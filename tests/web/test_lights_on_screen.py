"""The on-screen button and lights, and the teams' colours on a phone's picture."""

import pytest
from playwright.sync_api import expect

from tests.support import eventually
from tests.web.browsing import LAPTOP, host, play, watch

# Both edges in one go, so that a busy machine cannot make it a long press.
TAP = """() => {
  for (const name of ["keydown", "keyup"]) document.dispatchEvent(new KeyboardEvent(name, { key: " " }));
}"""


def test_over_a_slow_link_a_tap_stays_a_tap(own_table, new_page):
    table = own_table
    table.client.start("safe-point", options={"quick_start": True})
    play(table, 6)
    page = watch(new_page(LAPTOP), table)
    expect(page.locator("button.picked")).to_contain_text("lab")
    held_back = []
    page.route(
        "**/api/button",
        lambda route: route.continue_() if route.request.post_data_json["down"] else held_back.append(route),
    )
    page.evaluate(TAP)
    page.wait_for_timeout(1200)  # Well over a hold.
    eventually(lambda: page.evaluate("1") and held_back)
    held_back[0].continue_()
    expect(page.locator("button.picked")).to_contain_text("6 blocks")
    assert table.client.get("/api/record")["actions"] == [{"roll": 6}]


def test_a_menu_is_shown_without_the_board_behind_it(own_table, new_page):
    page = watch(new_page(LAPTOP), own_table)
    behind = page.locator(".board > img"), page.locator(".board > svg")
    for part in behind:
        expect(part).to_have_css("opacity", "0")
    own_table.client.start()
    for part in behind:
        expect(part).not_to_have_css("opacity", "0")


@pytest.mark.parametrize(("game", "spaces"), [("safe-point", 10), ("ludo", 9)])
def test_a_phone_tints_each_teams_own_spaces_in_the_colour_that_it_chose(table, new_page, game, spaces):
    players = [{"name": "Ana", "color": "pink"}, {"name": "Bo", "color": "green"}]
    state = table.client.post("/api/games", game=game, players=players)
    page = host(new_page(), table)
    for home, player in zip((0, 1), state["players"], strict=True):
        tint = page.locator(".board .home").nth(home)
        expect(tint).to_have_attribute("fill", player["color"])
        expect(tint.locator("rect")).to_have_count(spaces)
