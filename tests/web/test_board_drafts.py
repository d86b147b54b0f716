"""The board editor loses nothing and claims nothing untrue, over a bad network and in two tabs."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.rules.board import Space
from tests.support import eventually
from tests.web.browsing import SMALL, address, check_screen, press
from tests.web.flaky_wifi import FlakyWifi

MOON = 'name = "Moon"\nlength = 20\n'


@pytest.fixture
def wifi(own_table):
    with closing(FlakyWifi(own_table)) as network:
        yield network


def own_boards(table):
    boards = table.parts.library.boards()
    return {slug: boards[slug] for slug in table.parts.library.own_slugs()}


def editor(page, table, path="new"):
    page.goto(address(table, f"#/boards/{path}"))
    page.get_by_label("Which space").wait_for()
    return page


def choose(page, space, effect=None):
    page.get_by_label("Which space").select_option(str(space))
    if effect:
        page.get_by_role("radio", name=effect).check()


def save(page):
    page.get_by_role("button", name="Save", exact=True).press("Enter")


def shows(page, words):
    expect(page.get_by_text(words)).to_be_visible()


def test_words_outlast_a_reload_and_a_value_that_the_board_lacks_stops_the_save(own_table, new_page):
    page = editor(new_page(SMALL), own_table)
    choose(page, 4, "Miss turns")
    page.get_by_label("What the table says").press_sequentially("Oh no!")
    page.reload()
    choose(page, 4)
    expect(page.get_by_label("What the table says")).to_have_value("Oh no!")
    for label, wrong, right in [
        ("How many turns", "10", "2"),
        ("Number of spaces", "200", "21"),
        ("The game’s name", "  ", "Moon"),
    ]:
        field = page.get_by_label(label)
        field.clear()
        field.press_sequentially(wrong)
        save(page)
        shows(page, "Not taken")
        shows(page, "Nothing was saved")
        expect(field).to_be_focused()
        field.fill(right)
    assert own_boards(own_table) == {}
    save(page)
    shows(page, "All is saved.")
    board = own_boards(own_table)["moon"]
    assert (board.length, board.spaces) == (21, {4: Space(miss=2, saying="Oh no!")})


def test_changes_and_a_save_wait_through_a_silent_wifi(own_table, wifi, new_page):
    page = editor(new_page(SMALL), wifi)
    wifi.is_up = False
    wifi.silence()
    choose(page, 4, "Miss turns")
    choose(page, 6, "Swap places")
    choose(page, 8, "Go back")
    press(page, "Undo")
    expect(page.get_by_role("radio", name="Nothing")).to_be_checked()
    shows(page, "Your changes wait on this phone")
    save(page)
    shows(page, "It will be as soon as the table answers")
    check_screen(page, ["light"])
    expect(page.get_by_text("is ready to play")).to_have_count(0)
    wifi.is_up = True
    wifi.hang_up_silent()
    shows(page, "All is saved.")
    assert own_boards(own_table)["our-game"].spaces == {4: Space(miss=1), 6: Space(swap=True)}


def test_a_slow_save_undoes_no_tap_and_one_whose_answer_is_lost_makes_one_board(own_table, wifi, new_page):
    page = editor(new_page(), wifi)
    wifi.loses_answers = True
    save(page)
    eventually(lambda: own_boards(own_table))
    choose(page, 4, "Miss turns")
    shows(page, "It will be as soon as the table answers")
    wifi.loses_answers = False
    page.reload()
    shows(page, "This phone keeps your draft")
    with wifi.stalled():
        save(page)
        choose(page, 6, "Swap places")
    shows(page, "is ready to play")
    expect(page.get_by_role("radio", name="Swap places")).to_be_checked()
    save(page)
    shows(page, "All is saved.")
    spaces = [board.spaces for board in own_boards(own_table).values()]
    assert spaces == [{4: Space(miss=1), 6: Space(swap=True)}]


def test_every_tab_keeps_its_own_draft(own_table, new_page):
    first = editor(new_page(), own_table)
    first.get_by_label("The game’s name").fill("Moon")
    second = editor(first.context.new_page(), own_table)
    second.get_by_label("The game’s name").fill("Mars")
    second.keyboard.press("Tab")
    shows(second, "min for two players")
    twin = first.context.new_page()
    twin.goto(second.url)
    for tab, title in ((twin, "Venus"), (second, "Pluto")):
        tab.get_by_label("The game’s name").fill(title)
    for tab, title in ((first, "Moon"), (twin, "Venus"), (second, "Pluto")):
        tab.reload()
        expect(tab.get_by_label("The game’s name")).to_have_value(title)
    first.get_by_role("link", name="Back").click()
    expect(first.get_by_role("link", name="Go on")).to_have_count(3)


def test_a_draft_of_a_board_that_has_changed_or_gone_says_so(own_table, new_page):
    own_table.client.post("/api/boards", text=MOON)
    page = editor(new_page(), own_table, "edit/moon")
    choose(page, 4, "Miss turns")
    page.get_by_role("link", name="Back").click()
    own_table.client.post("/api/boards", text=MOON.replace("20", "25"), replace=True)
    page.get_by_role("link", name="Edit: Moon").click()
    press(page, "Open the saved board")
    expect(page.get_by_label("Number of spaces")).to_have_value("25")
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Go on: Moon").click()
    shows(page, "has been saved elsewhere")
    own_table.client.delete("/api/boards/moon")
    shows(page, "has been removed from the table")
    save(page)
    press(page, "Save as a new board")
    shows(page, "All is saved.")
    assert own_boards(own_table)["moon"].spaces == {4: Space(miss=1)}


def test_a_phone_that_cannot_keep_a_draft_says_so(own_table, new_page):
    page = editor(new_page(), own_table)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    choose(page, 4, "Miss turns")
    shows(page, "cannot keep a draft")
    save(page)
    shows(page, "All is saved.")
