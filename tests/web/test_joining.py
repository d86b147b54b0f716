from playwright.sync_api import expect

from tests.support import CODE, eventually
from tests.web.browsing import (
    SMALL,
    TV,
    address,
    caught_up,
    check_screen,
    host,
    join,
    play,
    press,
    sit,
    watch,
)


def ask(page, table, name):
    table.parts.phones.note_host()  # A table that has never had one offers to make this phone the first.
    page.goto(address(table, "#/join"))
    page.get_by_label("Your name").fill(name)
    press(page, "Ask to join")
    expect(page.get_by_text("Knock, knock!")).to_be_visible()


def test_a_family_joins_sets_up_and_plays_to_the_end(table, new_page):
    ana, bo, watcher = new_page(), new_page(SMALL), watch(new_page(), table)
    join(ana, table)
    assert CODE not in ana.url
    assert ana.evaluate("isSecureContext") is False
    sit(ana, "Ana", "Green")
    ask(bo, table, "Bo")
    face = table.client.state()["asking"][0]["face"]
    expect(bo.get_by_text(f"Your number is {face}.")).to_be_visible()
    expect(ana.locator("#notices")).to_contain_text(f"Bo asks to join, and shows a {face}.")
    check_screen(bo)
    check_screen(ana)
    yes, no = (button.bounding_box() for button in ana.locator("#notices button").all())
    assert no["y"] < yes["y"] + yes["height"]
    press(ana, "Let in")
    expect(bo.get_by_role("radio", name="Green")).to_be_disabled()
    check_screen(bo)
    sit(bo, "Bo", "Yellow")

    ana.get_by_role("link", name="Start a game").click()
    ana.get_by_role("radio", name="Bo", exact=True).check()
    press(ana, "Start the game")
    expect(bo.get_by_role("heading", name="Your turn, Bo!")).to_be_visible()
    assert [(each["name"], each["color_name"]) for each in table.client.state()["players"]] == [
        ("Bo", "yellow"),
        ("Ana", "green"),
    ]

    # Bo hops along the paper rolls from 5 to 59, and walks in.
    table.die.load(1, 1, 3, 5, 5, 5, 4, 5, 4, 4)
    while (position := table.client.state()["position"])["turn"] is not None:
        mover, other = (bo, ana) if position["turn"] == 0 else (ana, bo)
        caught_up(other, table)
        assert other.get_by_role("button", name="Roll!").count() == 0
        caught_up(mover, table)
        with mover.expect_response("**/api/roll"):
            press(mover, "Roll!")
    winner = table.client.state()["players"][position["ranking"][0]]["name"]
    for page in (ana, bo, watcher):
        expect(page.get_by_role("heading", name=f"{winner} wins!")).to_be_visible()
    assert watcher.get_by_role("button", name="Rematch").count() == 0
    expect(bo.locator(".race svg").first).to_be_visible()
    check_screen(bo)
    press(bo, "Rematch")
    expect(watcher.get_by_role("heading", name="Bo’s turn")).to_be_visible()
    expect(bo.get_by_role("button", name="Roll!")).to_be_visible()


def test_a_typed_code_and_a_wrong_one(table, new_page):
    page = new_page(SMALL)
    page.goto(address(table, "#code=wrong"))
    expect(page.locator("#toasts")).to_have_text("That code does not open this table.")
    check_screen(page)
    page.get_by_label("Code", exact=True).fill(f" {CODE} ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Take a seat")).to_be_visible()


def test_one_phone_takes_two_seats_of_a_running_game(table, new_page):
    table.client.start(players=["Red", "Blue", "Cy"])
    page = new_page()
    join(page, table)
    page.get_by_role("group", name="Who are you?").get_by_role("radio", name="Red").check()
    sit(page, "Ana", "Orange")
    watch(page, table)
    page.goto(address(table, "#/join"))
    expect(page.get_by_text("Someone else on this phone?")).to_be_visible()
    check_screen(page)
    sit(page, "cy")
    ana, blue, cy = table.client.state()["players"]
    assert (ana["name"], ana["color_name"], blue["phone"]) == ("Ana", "orange", None)
    assert ana["phone"] == cy["phone"] is not None


def test_a_guest_leaves_a_seat_to_a_bot_takes_it_back_and_leaves_the_table(table, new_page):
    table.client.start(players=["Ana", "Bo"])
    page = new_page()
    ask(page, table, "Bo")
    table.client.post(f"/api/phones/{table.client.state()['asking'][0]['id']}/admit")
    sit(page, "Bo")
    press(page, "Seats, rules and more")
    check_screen(page)
    assert page.get_by_role("button", name="Put the game away").count() == 0

    def played_by(who):
        press(page, "Who plays this seat? Bo")
        page.get_by_role("radio", name=who, exact=True).check()
        press(page, "Save")
        expect(page.locator(".seat-row .chip")).to_have_count(int(who == "Bot"))

    played_by("Bot")
    play(table, 1)
    eventually(lambda: table.client.state()["players"][1]["rolls"], "the bot to roll")
    played_by("Bo")

    page.goto(address(table, "#/join"))
    press(page, "Leave the table")
    page.get_by_role("dialog").get_by_role("button", name="Leave the table").click()
    expect(page.get_by_label("Code", exact=True)).to_be_visible()
    state = table.client.state()
    assert (state["game"], state["players"][1]["bot"], state["players"][1]["phone"]) == (
        "stay-at-home",
        "friendly",
        None,
    )


def test_a_closed_table_shows_a_phone_nothing_but_the_door(closed_table, new_page):
    table, page = closed_table, new_page()
    table.client.start()
    doorman = host(new_page(), table)
    ask(page, table, "Eve")
    press(doorman, "Turn Eve away")
    expect(page.locator("#toasts")).to_contain_text("Nobody let this phone in")
    press(page, "Ask to join")
    press(doorman, "Let in")
    sit(page, "Eve")
    table.client.delete(f"/api/phones/{table.client.state()['lobby'][0]['phone']}")
    expect(page.get_by_label("Code", exact=True)).to_be_visible()
    assert "Ana" not in page.inner_text("main")


def test_a_guest_scans_types_a_name_and_plays(closed_table, new_page):
    page = new_page(SMALL)
    page.goto(address(closed_table, f"#code={closed_table.parts.doorman.invitation}"))
    sit(page, "Ana")
    page.get_by_role("link", name="Start a game").click()
    press(page, "Start the game")
    with page.expect_response("**/api/roll") as rolled:
        press(page, "Roll!")
    assert rolled.value.ok
    assert not closed_table.client.get("/api/phones")["phones"][0]["host"]


def test_a_tv_joins_with_one_tap_by_a_host(closed_table, new_page):
    table, tv = closed_table, new_page(TV)
    table.client.start()
    phone = host(new_page(), table)
    tv.goto(address(table))
    tv.get_by_role("link", name="This is a TV").click()
    tv.get_by_role("button", name="Ask to watch").wait_for()
    check_screen(tv, ["light"])
    press(tv, "Ask to watch")
    expect(phone.locator("#notices")).to_contain_text("A screen asks to watch")
    press(phone, "Let in")
    expect(tv.get_by_role("heading", name="Ana’s turn")).to_be_visible()
    watch(tv, table)
    assert tv.locator("main button").count() == 0


def test_a_host_makes_a_host_and_the_last_one_is_told_its_way_back(closed_table, new_page):
    table, mum, bo = closed_table, new_page(SMALL), new_page()
    join(mum, table)
    mum.goto(address(table, "#/host"))
    press(mum, "Remove: This phone")
    expect(mum.get_by_role("dialog")).to_contain_text(CODE)
    check_screen(mum, ["light"])
    press(mum, "Cancel")
    bo.goto(address(table, f"#code={table.parts.doorman.invitation}"))
    sit(bo, "Bo")
    bo.goto(address(table, "#/host"))
    press(bo, "Ask to be a host")
    mum.locator("#notices").get_by_role("button", name="Make a host").click()
    mum.get_by_role("dialog").get_by_role("button", name="Make a host").click()
    expect(mum.locator("#toasts")).to_contain_text("Bo’s phone is now a host.")
    press(bo, "Make a guest: Phone")
    bo.get_by_role("dialog").get_by_role("button", name="Make a guest").click()
    expect(mum.get_by_role("button", name="Become a host")).to_be_visible()
