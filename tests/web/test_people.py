"""People come, go and come back, on their phones."""

from playwright.sync_api import expect

from tests.server.test_access import guest
from tests.server.test_people import finish, id_of, leaders, names, win
from tests.support import eventually
from tests.web.browsing import SMALL, address, caught_up, check_screen, host, join, press, sit
from tests.web.test_joining import ask
from tests.web.test_setup import open_setup


def let_in(page, table, name):
    ask(page, table, name)
    table.client.post(f"/api/phones/{table.client.state()['asking'][0]['id']}/admit")
    page.get_by_role("button", name="Sit down").wait_for()
    return page


def told(page, text):
    expect(page.locator("#toasts")).to_contain_text(text)


def listed(page, *expected):
    rows = page.locator(".roster input[type=text]")
    eventually(
        lambda: rows.evaluate_all("(all) => all.map((row) => row.value)") == [*expected], str(expected)
    )


def test_all_hear_of_a_latecomer_and_a_leaver_and_set_up_lists_who_is_there(table, new_page):
    bo = guest(table, "Bo")
    table.client.start()
    ana, cy = host(new_page(), table), let_in(new_page(SMALL), table, "Cy")
    expect(cy.get_by_role("radio", name="Blue")).to_be_disabled()
    sit(cy, "Cy")
    for page in (ana, cy):
        told(page, "Cy has sat down, and plays from the next game.")
    bo.delete(f"/api/phones/{id_of(bo)}")
    told(ana, "Bo has left the table. A bot plays on for Bo.")
    ana.goto(address(table, "#/new"))
    listed(ana, "Ana", "Cy")
    table.client.delete(f"/api/phones/{table.client.state()['lobby'][0]['phone']}")
    told(ana, "A host has removed Cy’s phone.")
    expect(cy.locator("#notices")).to_contain_text("A host has removed this phone")
    listed(ana, "Ana")


def test_a_seat_is_offered_back_in_another_browser_once_the_old_one_agrees(table, new_page):
    old = let_in(new_page(), table, "Sam")
    sit(old, "Sam")
    table.client.start(players=["Sam", "Bo"])
    new = let_in(new_page(SMALL), table, "sam")
    expect(new.get_by_role("radio", name="Sam")).to_be_checked()
    press(new, "Sit down")
    expect(new.get_by_role("heading", name="That name is here: is that you?")).to_be_visible()
    check_screen(new)
    press(new, "No, I’m someone else")
    told(new, "Add something to your name")
    press(new, "Sit down")
    press(new, "Yes, that’s me")
    expect(new.locator("#notices")).to_contain_text("has to agree")
    expect(old.get_by_role("button", name="Roll!")).to_be_visible()
    check_screen(old)
    press(old, "Yes, move over")
    expect(new.get_by_role("button", name="Roll!")).to_be_visible()
    told(old, "Sam now plays on another phone.")


def test_set_up_follows_the_people_and_keeps_what_was_typed(table, new_page):
    sam, bo, _ = guest(table, "Smauel"), guest(table, "Bo"), guest(table, "Cy")
    page = open_setup(new_page(SMALL), table)
    bo.post("/api/stand", name="Bo")
    listed(page, "Smauel", "Cy")
    press(page, "Remove player 2")
    page.get_by_label("Name of player 1").fill("Samuel")
    page.get_by_role("radio", name="Yes, a new name").check()
    press(page, "Add a player")
    page.get_by_label("Name of player 2").fill("samuel")
    expect(page.get_by_text("Two players are called Samuel.")).to_be_visible()
    page.get_by_label("Name of player 2").fill("Mum")
    expect(page.get_by_text("Two players are called")).to_be_hidden()
    bo.post("/api/sit", name="Bo", color="blue")
    told(page, "Mum has a new colour")
    press(page, "Remove player 3")
    page.reload()
    listed(page, "Samuel", "Mum")
    assert names(sam.state()["lobby"]) == ["Smauel", "Cy", "Bo"]  # Nothing changes until Start.
    expect(page.get_by_role("radio", name="Yes, a new name")).to_be_checked()
    check_screen(page)
    press(page, "Start the game")
    page.locator(".game").wait_for()
    assert [(each["name"], each["phone"]) for each in sam.state()["next_up"]] == [
        ("Samuel", id_of(sam)),
        ("Mum", None),
    ]


def test_a_name_typed_over_another_is_another_person_and_one_typed_again_keeps_its_phone(table, new_page):
    mia = guest(table, "Mia")
    win(table, "Grandma", "Mario")
    page = open_setup(new_page(), table)
    page.get_by_label("Name of player 1").fill("Grandpa")
    page.get_by_label("Name of player 2").fill("Maria")
    press(page, "Remove player 3")
    press(page, "Add a player")
    page.get_by_label("Name of player 3").fill("Mia")
    press(page, "Start the game")
    page.locator(".game").wait_for()
    assert leaders(table) == [("Grandma", 1, 1), ("Mario", 1, 0)]
    assert mia.state()["players"][2]["phone"] == id_of(mia)


def test_a_latecomer_says_who_plays_a_seat_and_steps_out_of_the_rematch_and_in(table, new_page):
    leo = guest(table, "Leo")
    table.client.start(players=["Bo", "Leo"])
    zoe = let_in(new_page(SMALL), table, "Zoe")
    sit(zoe, "Zoe")
    leo.delete(f"/api/phones/{id_of(leo)}")
    told(zoe, "A bot plays on for Leo.")
    press(zoe, "Seats, rules and more")
    press(zoe, "Who plays this seat? Leo")
    expect(zoe.get_by_role("radio", name="Bot")).to_be_checked()
    zoe.get_by_role("radio", name="Zoe").check()
    check_screen(zoe)
    press(zoe, "Save")
    zoe.get_by_role("button", name="Who plays this seat? Zoe").wait_for()
    finish(table, winner=1)
    expect(zoe.get_by_role("button", name="Who plays this seat?")).to_have_count(0)
    zoe.keyboard.press("Escape")
    assert leaders(table) == [("Zoe", 1, 1), ("Bo", 1, 0)]
    caught_up(zoe, table)
    line_up = zoe.get_by_role("group", name="In the rematch")
    expect(line_up.get_by_role("checkbox", name="Leo")).not_to_be_checked()
    line_up.get_by_role("checkbox", name="Zoe").click()
    expect(line_up).to_contain_text("Robot")
    check_screen(zoe)
    line_up.get_by_role("checkbox", name="Zoe").click()
    expect(line_up).not_to_contain_text("Robot")
    press(zoe, "Rematch")
    zoe.locator("[data-phase=on]").wait_for()
    assert names(table.client.state()["players"]) == ["Bo", "Zoe"]


def test_a_newcomer_in_a_phoneless_seat_is_asked_whether_they_are_that_player(table, new_page):
    table.client.start(players=["Tom", "Bo"])
    page = let_in(new_page(SMALL), table, "Tommy")
    page.get_by_role("radio", name="Tom", exact=True).check()
    press(page, "Sit down")
    expect(page.get_by_role("button", name="No, I take Tom’s place")).to_be_visible()
    press(page, "Yes, I am Tom")
    page.get_by_role("button", name="Roll!").wait_for()
    assert names(table.client.get("/api/people")["people"]) == ["Bo", "Tom"]
    page.goto(address(table, "#/join"))
    press(page, "How the name sounds: Tom")
    page.get_by_role("dialog").get_by_role("textbox").fill("Tohm")
    page.evaluate("() => { speechSynthesis.speak = ({ text }) => (window.said = text); }")
    press(page, "Hear it")
    eventually(lambda: "Tohm" in page.evaluate("window.said ?? ''"), "the browser to say the name")
    check_screen(page)
    press(page, "Save")
    eventually(lambda: table.client.state()["next_up"][0]["sounds_like"] == "Tohm")


def test_a_guest_rolls_for_a_typed_name_and_another_phone_in_set_up_is_told(table, new_page):
    other, mum = open_setup(new_page(), table), let_in(new_page(), table, "Mum")
    mum.get_by_role("radio", name="Green").check()
    guest(table, "Bo").post("/api/sit", name="Bo", color="green")
    told(mum, "Someone else has just taken that colour")
    sit(mum, "Mum")
    mum.goto(address(table, "#/new"))
    press(mum, "Add a player")
    mum.get_by_label("Name of player 3").fill("Tom")
    mum.get_by_role("radio", name="Tom").check()
    press(mum, "Start the game")
    told(other, "A game has just begun.")
    press(mum, "Roll!")
    eventually(lambda: table.client.state()["players"][0]["rolls"], "Tom's roll")


def test_a_host_renames_merges_and_deletes_people(table, new_page):
    win(table, "Anna", "Bo")
    win(table, "Annie", "Bo")
    page = new_page(SMALL)
    join(page, table)
    page.goto(address(table, "#/host"))
    press(page, "Edit: Anna")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill("Bo")
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("Someone else is already called Bo.")
    check_screen(page)
    dialog.get_by_label("Name", exact=True).fill("Ana")
    assert "already" not in dialog.inner_text()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Edit: Ana").wait_for()
    press(page, "Edit: Annie")
    dialog.get_by_label("Is the same person as").select_option(label="Ana")
    dialog.get_by_role("button", name="Merge").click()
    page.get_by_role("dialog", name="Merge").get_by_role("button", name="Merge").click()
    expect(page.get_by_role("button", name="Edit: ")).to_have_count(2)
    assert leaders(table) == [("Ana", 2, 2), ("Bo", 2, 0)]
    press(page, "Edit: Bo")
    press(page, "Delete Bo")
    page.get_by_role("dialog", name="Delete Bo").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("button", name="Edit: ")).to_have_count(1)
    assert leaders(table) == [("Ana", 2, 2)]
