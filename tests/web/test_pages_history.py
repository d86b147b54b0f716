"""The history, one past game, and the charts."""

import json
import re

from playwright.sync_api import expect

from tests.server.test_people import person, win
from tests.web.browsing import LANDSCAPE, SMALL, TV, address, check_screen, host, play, press, watch

ODD_NAMES = ["<img src=x>", "محمد", "👩‍👩‍👧 さくら", "W" * 20, "Ana", "Bo", "Zoë", "Max"]
ODDS = "**/api/history/*/odds"


def finished_game(table, players=("Ana", "Bo")):
    """The first player rides the paper rolls to the garden, while the others creep."""
    table.client.start(players=players)
    others = [1] * (len(players) - 1)
    state = play(table, 3, *others, 1, 5, 5, 5, 5, 5, 6, *others, 3)
    assert state["position"]["ranking"] == [0]
    return table.client.get(f"/api/history/{state['game_id']}")


def visit(page, table, path):
    page.goto(address(table, f"#/{path}"))
    return page


def cells(rows):
    return [row.locator("th, td").all_inner_texts() for row in rows.all()]


def test_the_history_starts_empty_and_then_lists_ranks_and_tallies(table, new_page):
    page = visit(new_page(SMALL), table, "history")
    expect(page.get_by_text("No games yet.")).to_be_visible()
    check_screen(page)

    game = finished_game(table, ODD_NAMES)
    for _ in range(22):
        table.client.start()
    page.reload()
    games = page.locator(".links a")
    expect(games).to_have_count(5)
    expect(games.first).to_contain_text("Being played")
    expect(games.last).to_contain_text("Unfinished")
    for count in (10, 20, 23):
        press(page, "Older games")
        expect(games).to_have_count(count)
    expect(page.get_by_role("button", name="Older games")).to_be_hidden()
    expect(games.nth(20)).to_be_focused()

    press(page, "Show everyone")
    names = page.locator(".leaders .name").all_inner_texts()
    assert sorted(names) == sorted(ODD_NAMES)
    assert names[0] == ODD_NAMES[game["ranking"][0]]
    assert page.locator(".tally b").all_inner_texts() == [str(count) for count in game["faces"]]
    check_screen(page)


def test_the_tally_says_whether_the_die_is_rigged(table, new_page):
    table.client.start("safe-point")
    play(table, 1, 2, 3)
    page = visit(new_page(), table, "history")
    expect(page.get_by_text("Too few rolls to tell.")).to_be_visible()
    play(table, *[1, 2, 3, 4, 5] * 6)
    page.reload()
    expect(page.get_by_text("It looks fair.")).to_be_visible()
    play(table, *[1] * 30)
    page.reload()
    expect(page.get_by_text("Suspicious!")).to_be_visible()


def test_a_past_game_is_charted_stepped_through_downloaded_and_deleted(own_table, new_page):
    game = finished_game(own_table)
    own_table.client.start("safe-point")
    page = visit(new_page(LANDSCAPE), own_table, f"history/{game['id']}")

    def shows(roll):
        expect(page.locator(".replay-story b")).to_have_text(f"Roll {roll} of {game['rolls']}")
        for player, (space,) in enumerate(game["turns"][roll]["places"]):
            expect(page.locator(f'.piece[data-player="{player}"]')).to_have_attribute("data-space", space)

    press(page, "Next roll")
    shows(1)
    expect(page.locator(".replay-story")).to_contain_text("Ana rolls a 3. Ana walks to 4.")
    page.get_by_role("slider").press("End")
    press(page, "Previous roll")
    shows(game["rolls"] - 1)
    press(page, "Play")
    shows(game["rolls"])

    page.locator(".plot.waiting").scroll_into_view_if_needed()
    expect(page.get_by_text("These chances are exact.")).to_be_visible()
    odds = own_table.client.get(f"/api/history/{game['id']}/odds")["odds"]
    roll, winner = odds["turning_roll"], game["ranking"][0]
    before, after = (f"{odds['win'][index][winner]:.0%}" for index in (roll - 1, roll))
    name = game["players"][winner]["name"]
    expect(page.locator(".turning b")).to_have_text(
        f"Roll {roll} turned the game: {name}’s chance went from {before} to {after}."
    )
    press(page, "See it on the board")
    shows(roll)
    page.get_by_text("The charts in numbers").click()
    rows = cells(page.get_by_role("table", name="Chance of winning").locator("tbody tr"))
    assert (rows[winner][-1], rows[1 - winner][-1]) == ("100%", "0%")
    check_screen(page)

    with page.expect_download() as download:
        press(page, "Download the record")
    assert json.loads(download.value.path().read_text()) == own_table.client.get(
        f"/api/history/{game['id']}/record"
    )

    press(page, "Delete this game")
    press(page, "Cancel")
    assert len(own_table.client.get("/api/history")["games"]) == 2
    press(page, "Delete this game")
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator(".links a")).to_have_count(1)
    visit(page, own_table, f"history/{game['id']}")
    expect(page.get_by_role("alert")).to_have_text("There is no such game in the history.")


def test_odds_are_asked_for_only_in_view_and_a_simulation_states_its_margin(table, new_page):
    game = finished_game(table, ODD_NAMES)
    page, asked = new_page(SMALL), []
    page.clock.install()
    page.route(ODDS, lambda route: asked.append(route))
    visit(page, table, f"history/{game['id']}")
    waiting = page.locator(".plot.waiting")
    waiting.wait_for()
    page.clock.run_for(3000)
    page.evaluate("fetch('/api/me').then(() => null)")  # Any earlier request has been seen by now.
    assert asked == []
    expect(page.get_by_role("button", name="Delete this game")).to_have_count(0)

    page.unroute(ODDS)
    page.route(ODDS, lambda route: route.abort())
    waiting.scroll_into_view_if_needed()
    expect(page.get_by_role("alert")).to_contain_text("The table does not answer.")
    # The table takes seconds to simulate a whole game, so its answer is given here.
    odds = {"win": [[1 / 8] * 8] * len(game["turns"]), "exact": False, "margin": 0.031, "turning_roll": None}
    page.route(ODDS, lambda route: route.fulfill(json={"odds": odds}))
    press(page, "Try again")
    expect(page.get_by_text("Simulated: give or take 3 points.")).to_be_visible()
    expect(page.get_by_text("No single roll turned this game.")).to_be_visible()
    expect(page.locator(".plot-line")).to_have_count(16)
    shapes = page.locator(".plot").first.locator(".shape")
    assert len(set(shapes.evaluate_all("(all) => all.map((each) => each.getAttribute('d'))"))) == 8
    page.get_by_text("The charts in numbers").click()
    check_screen(page)


def test_a_page_that_could_not_load_offers_to_try_again(table, new_page):
    game_id = table.client.start()["game_id"]
    page, pattern = new_page(), re.compile(r"/api/history/\d+$")
    page.route(pattern, lambda route: route.abort())
    visit(page, table, f"history/{game_id}")
    expect(page.get_by_role("alert")).to_contain_text("The table does not answer.")
    check_screen(page)
    page.unroute(pattern)
    press(page, "Try again")
    expect(page.get_by_text("Nobody rolled in this game.")).to_be_visible()


def test_a_chart_that_ran_out_of_time_says_so_and_a_small_chance_is_not_shown_as_none(table, new_page):
    game = finished_game(table)
    page, unplayed = new_page(SMALL), [None] * (len(game["turns"]) - 5)
    win = [[0.5, 0.5], *[[0.998, 0.002]] * 3, *unplayed, [1, 0]]
    odds = {"win": win, "exact": False, "margin": 0.4, "turning_roll": None, "out_of_time": True}
    page.route(ODDS, lambda route: route.fulfill(json={"odds": odds}))
    visit(page, table, f"history/{game['id']}").get_by_text("The charts in numbers").click()
    expect(page.get_by_text("ran out of time, so it shows the chances only up to roll 3.")).to_be_visible()
    expect(page.get_by_text("No single roll turned this game.")).to_have_count(0)
    rows = cells(page.get_by_role("table", name="Chance of winning").locator("tbody tr"))
    assert [row[1:] for row in rows] == [[">\xa099%", "–", "–", "100%"], ["<\xa01%", "–", "–", "0%"]]


def test_an_open_history_follows_the_table_and_takes_a_game_up_again(table, new_page):
    first = table.client.start()["game_id"]
    table.client.post("/api/roll")
    page = host(new_page(SMALL), table)
    page.goto(address(table, "#/history"))
    expect(page.get_by_text("Being played")).to_be_visible()
    win(table, "Cy", "Di")
    expect(page.get_by_text("Cy won")).to_be_visible()
    table.client.post(f"/api/people/{person(table, 'Cy')}/rename", name="Cyd")
    expect(page.locator(".leaders")).to_contain_text("Cyd")
    check_screen(page)
    press(page, "Play on: Stay at Home")
    expect(page.locator(".story")).to_contain_text("has taken up Stay at Home again")
    assert table.client.state()["game_id"] == first


def test_a_long_message_on_the_big_screen_leaves_the_board_uncovered(table, new_page):
    first = table.client.start("goose")["game_id"]
    table.client.post("/api/roll")
    win(table, "Cy", "Di")
    page = watch(new_page(TV), table, "#/tv")
    table.client.post(f"/api/history/{first}/resume")
    toast = page.locator(".toast").bounding_box()
    assert toast["y"] + toast["height"] <= page.locator(".board").bounding_box()["y"]
