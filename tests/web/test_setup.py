import re

from playwright.sync_api import expect

from companion.rules.safe_point import SHORT_GAME
from tests.web.browsing import SMALL, address, check_screen, host, join, press


def open_setup(page, table):
    join(page, table)
    page.goto(address(table, "#/new"))
    return page


def test_a_child_sets_up_the_short_game_against_a_bot(table, new_page):
    page = open_setup(new_page(SMALL), table)
    page.get_by_role("radio", name="Safe Point!").check()
    page.get_by_role("switch", name="Short game").check()
    page.get_by_label("Name of player 1").fill("Ana")
    press(page, "Add a bot")
    page.get_by_role("radio", name="Strong").check()
    press(page, "Colour of player 1")
    page.get_by_role("dialog").get_by_role("radio", name="Blue").check()
    check_screen(page)
    press(page, "Done")
    page.get_by_text("House rules").click()
    expect(page.get_by_label("Rounds until the zombies come")).to_have_value("40")
    check_screen(page)
    press(page, "Start the game")
    expect(page.get_by_text("Zombies in 40 rounds")).to_be_visible()
    state = table.client.state()
    assert state["options"] == SHORT_GAME
    assert [(each["name"], each["color_name"], each["bot"]) for each in state["players"]] == [
        ("Ana", "blue", None),
        ("Beep", "red", "strong"),
    ]


def test_set_up_starts_from_the_last_game_and_asks_before_replacing_it(table, new_page):
    table.client.start(players=["A", "B", "C", "D", "E"], options={"play_on": True})
    page = open_setup(new_page(), table)
    expect(page.get_by_role("switch", name="Play on for places")).to_be_checked()
    page.get_by_role("radio", name="Safe Point!").check()
    expect(page.get_by_text("Safe Point! is for 2 to 4 players.")).to_be_visible()
    expect(page.get_by_role("button", name="Start the game")).to_be_disabled()
    press(page, "Remove player 1")
    press(page, "Move player 4 up")
    page.get_by_role("radio", name="C", exact=True).check()
    page.get_by_role("switch", name="Zombies They end").check()
    page.get_by_label("Rounds until the zombies come").fill("7")
    press(page, "Start the game")
    assert table.client.state()["game"] == "stay-at-home"
    page.get_by_role("dialog").get_by_role("button", name="Start the game").click()
    expect(page.get_by_text("Zombies in 7 rounds")).to_be_visible()
    state = table.client.state()
    assert [each["name"] for each in state["players"]] == ["C", "E", "D", "B"]
    assert state["options"] == {"zombie_rounds": 7}


def test_a_real_die_is_entered_by_its_face(table, new_page):
    page = host(new_page(SMALL), table)
    page.get_by_role("link", name="Start a game").click()
    page.get_by_role("radio", name="A real one").check()
    press(page, "Start the game")
    page.get_by_role("button", name="3", exact=True).click()
    expect(page.locator(".story")).to_contain_text("Red rolls a 3. Red walks to 4.")
    check_screen(page)


def test_each_choice_shows_its_minutes_and_the_youngest_can_have_a_smaller_team(table, new_page):
    page = open_setup(new_page(SMALL), table)
    page.get_by_role("radio", name="Safe Point!").check()
    short = page.get_by_role("switch", name="Short game")
    expect(short).to_have_accessible_name(re.compile(r"About \d minutes"), timeout=60_000)
    expect(page.get_by_role("radio", name=re.compile(r"About \d+ minute"))).to_have_count(6)
    short.check()
    page.get_by_label("Name of player 2").fill("Bo")
    page.get_by_role("radio", name="Bo", exact=True).check()
    page.get_by_role("switch", name="Bo has only 1 to save, and the others 2").check()
    check_screen(page)
    press(page, "Start the game")
    expect(page.get_by_text("0 of 1 safe")).to_be_visible()
    state = table.client.state()
    assert (state["players"][0]["name"], state["options"]["scientists"]) == ("Bo", [1, 2])
    page.goto(address(table, "#/new"))
    expect(page.get_by_role("switch", name="A smaller team for the youngest")).to_be_checked()
    expect(short).to_be_checked()


def test_with_pawns_the_page_says_what_to_move_and_a_bot_waits_for_the_word(table, new_page):
    page = open_setup(new_page(SMALL), table)
    page.get_by_label("Name of player 1").fill("Ana")
    press(page, "Add a bot")
    page.get_by_role("switch", name="We move real pawns").check()
    press(page, "Start the game")
    table.die.load(2, 1)
    press(page, "Roll!")
    expect(page.locator(".turn")).to_contain_text("Ana’s pawn: Space 1 → Space 3.")
    expect(page.get_by_role("button", name="Moved!")).to_be_in_viewport(ratio=1)
    check_screen(page)
    assert table.client.state()["players"][1]["rolls"] == 0
    press(page, "Moved!")
    expect(page.locator(".turn")).to_contain_text("Beep’s pawn: Space 1 → Space 2.")
    expect(page.get_by_role("button", name="Roll!")).to_be_in_viewport(ratio=1)


def test_set_up_starts_from_a_game_that_was_put_away(table, new_page):
    page = open_setup(new_page(), table)
    page.get_by_label("Name of player 1").fill("Typed before that game")
    page.goto("about:blank")
    players = ["Ana", {"name": "Beep", "bot": "friendly"}]
    table.client.start("safe-point", players, options=SHORT_GAME, dice="real", pawns=True)
    table.client.post("/api/abandon")
    page.goto(address(table, "#/new"))
    for name in ("Safe Point!", "A real one"):
        expect(page.get_by_role("radio", name=name)).to_be_checked()
    for name in ("Short game", "We move real pawns"):
        expect(page.get_by_role("switch", name=name)).to_be_checked()
    press(page, "Start the game")
    page.locator(".game").wait_for()
    seats = table.client.state()["players"]
    assert [(seat["name"], seat["bot"]) for seat in seats] == [("Ana", None), ("Beep", "friendly")]
    assert [person["name"] for person in table.client.get("/api/people")["people"]] == ["Ana"]


def test_a_page_that_was_scrolled_down_comes_up_when_the_game_changes(table, new_page):
    table.client.start(players=list("ABCDEF"))
    page = host(new_page(SMALL), table)
    for change in (table.client.start, lambda: table.client.post("/api/abandon")):
        page.get_by_role("button", name="Undo").scroll_into_view_if_needed()
        expect(page.get_by_role("button", name="Menu")).not_to_be_in_viewport()
        change()
        expect(page.get_by_role("button", name="Menu")).to_be_in_viewport()
