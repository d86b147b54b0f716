"""What must stay in sight, and readable, when there is little room."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import (
    SMALL,
    address,
    caught_up,
    host,
    join,
    play,
    play_to_the_end,
    sit,
    stop_time,
    watch,
)

# The texts that are cut short, and the words that are broken over two lines.
MANGLED = """(all) => all.flatMap((each) => {
  if (each.scrollWidth > each.clientWidth) return [each.textContent];
  return [...each.textContent.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(each.firstChild, index);
    range.setEnd(each.firstChild, index + word.length);
    return range.getClientRects().length > 1;
  }).map(([word]) => word);
})"""


def test_a_phone_that_has_not_joined_sees_the_way_in(table, new_page):
    table.client.start(players=list("ABCDEFGH"))
    page = watch(new_page(SMALL), table)
    expect(page.get_by_role("link", name="Join in")).to_be_in_viewport(ratio=1)


def test_a_page_that_was_scrolled_down_comes_back_for_its_turn(table, new_page):
    page = new_page((320, 460))  # what the browser's own bars leave
    join(page, table)
    sit(page, "Bo")
    table.client.start(players=["Ana", "Bo", *"CDEFGH"])
    caught_up(page, table)
    page.get_by_role("button", name="Undo").scroll_into_view_if_needed()
    expect(page.locator(".turn")).not_to_be_in_viewport(ratio=1)
    play(table, 1)
    expect(page.get_by_role("heading", name="Your turn, Bo!")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Roll!")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("dice", ["table", "real"])
def test_a_saying_is_in_sight_and_covers_neither_the_board_nor_the_roll(table, new_page, dice):
    table.client.start(players=["Ana", "Bo", "Cy"], dice=dice)
    page = host(new_page(SMALL), table)
    stop_time(page)
    for face in (4, 5, 1) * 3:
        table.parts.table.roll(face)
        caught_up(page, table)
        for bubble in page.locator(".bubble:visible").all():
            expect(bubble).to_be_in_viewport(ratio=0.95)
            for part in (".board", ".turn .controls"):
                box = page.locator(part).bounding_box()
                assert bubble.bounding_box()["y"] >= box["y"] + box["height"]
    expect(page.locator(".exercise")).to_have_count(3)
    expect(page.locator(".bubble:visible")).to_have_count(1)


def test_who_is_held_and_why_stays_in_view_with_real_dice(table, new_page):
    table.client.start("goose", ["Ana", "Bo", "Cy"], dice="real")
    page = host(new_page((390, 720)), table)
    for faces in ([3, 6], [1, 1], [1, 2], [2, 3], [1, 1]):
        table.client.post("/api/roll", value=faces)
    caught_up(page, table)
    expect(page.locator(".turn .chip", has_text="Waits in the well")).to_contain_text("Ana")
    expect(page.locator(".turn .chip")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["es", "fr"])
@pytest.mark.parametrize(
    ("game", "options"), [("stay-at-home", {}), ("safe-point", {"zombie_rounds": 1})], ids=["race", "ludo"]
)
def test_the_results_keep_their_headings_and_short_names_whole(table, new_page, locale, game, options):
    table.client.start(game, ["Mum", "Mia"], options=options)
    play_to_the_end(table)
    page = watch(new_page(SMALL, locale=locale), table)
    expect(page.locator(".places .name")).to_have_count(2)
    assert not page.locator(".places thead th, .places .name").evaluate_all(MANGLED)


def test_the_podium_keeps_the_winner_when_someone_else_takes_the_seat(table, new_page):
    table.client.start()
    state = play_to_the_end(table)
    seat = state["position"]["ranking"][0]
    page = new_page(SMALL)
    join(page, table)
    sit = "(seat) => fetch('/api/sit', { method: 'POST', body: JSON.stringify({ name: 'Dee', seat }) })"
    page.evaluate(sit, seat)
    assert table.client.state()["players"][seat]["name"] == "Dee"
    watch(page, table, "#/play")
    expect(page.locator(".finish h1")).to_contain_text(state["players"][seat]["name"])
    expect(page.locator(".places")).not_to_contain_text("Dee")


def test_the_winner_is_drawn_on_top_of_the_chart(table, new_page):
    table.client.start(players=list("AB"))
    state = play_to_the_end(table)
    winner = state["players"][state["position"]["ranking"][0]]
    assert winner != state["players"][-1], "the last seat would be on top anyway"
    page = new_page(SMALL)
    page.goto(address(table, f"#/history/{state['game_id']}"))
    shapes = page.locator(".plot").first.locator(".shape")
    expect(shapes.last).to_have_attribute("fill", winner["color"])
