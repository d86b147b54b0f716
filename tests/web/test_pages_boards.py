"""A family's own boards, from the phone."""

import json
import re

from playwright.sync_api import expect

from companion.boards.board_file import built_in_file
from companion.rules.board import Space
from tests.support import eventually
from tests.web.browsing import SMALL, address, check_screen, press, tap_space

BOARD = 'name = "Léa’s <i>race</i>"\nlength = 20\n\n[[space]]\nat = 4\ngo_to = 9\n'
SLUG = "léas-i-race-i"


def upload(page, content, name="ours.toml"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").last.click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def tap(page, table, space, game="stay-at-home"):
    """Every spiral that starts on 1 has its spaces in the same cells."""
    tap_space(page, table.client.get(f"/api/board?game={game}"), space)


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")


def test_a_child_draws_a_board_by_tapping_and_plays_it(own_table, new_page):
    page = new_page()
    page.goto(address(own_table, "#/boards"))
    page.get_by_role("link", name="A new board").click()
    type_in(page, "The game’s name", "Moon")
    tap(page, own_table, 4)
    page.get_by_role("radio", name="Jump to…").click()
    tap(page, own_table, 11)
    expect(page.get_by_label("It leads to space")).to_have_value("11")
    type_in(page, "Or any emoji", "🦄")
    page.get_by_label("What the table says").fill("Whoosh!")
    tap(page, own_table, 29)
    page.get_by_role("radio", name="Go forward").click()
    expect(page.locator(".flaw")).to_have_attribute("data-space", "29")
    expect(page.locator(".notice.bad")).to_contain_text("Space 29 jumps to 32")
    check_screen(page, ["light"])

    url, closed, page = page.url, page, page.context.new_page()
    closed.close()
    page.goto(url)
    expect(page.locator(".flaw")).to_have_count(1)
    press(page, "Undo")
    expect(page.get_by_text("min for two players")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Print")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    page.get_by_role("button", name="Play", exact=True).click()
    page.locator(".game").wait_for()
    assert own_table.parts.table.snapshot.game.rules.board.spaces == {
        4: Space(11, picture="🦄", saying="Whoosh!")
    }


def test_a_copy_is_edited_as_text_and_keeps_its_comments(own_table, new_page):
    page = new_page(SMALL)
    page.goto(address(own_table, "#/boards"))
    with page.expect_download() as download:
        press(page, "Download: Stay at Home")
    assert download.value.path().read_bytes() == built_in_file("stay-at-home").read_bytes()
    check_screen(page, ["light"])
    page.get_by_role("link", name="Make a copy: Stay at Home").click()
    page.locator("summary", has_text="The board’s file").click()
    text = page.get_by_label("The board’s file")
    text.fill(text.input_value().replace("go_to = 30", "Go to = “40”"))
    press(page, "Save")
    expect(page.get_by_text("Our Stay at Home is ready to play.")).to_be_visible()
    assert own_table.parts.library.boards()["our-stay-at-home"].spaces[42].go_to == 40
    assert "# Spaces that are alike" in own_table.parts.library.source("our-stay-at-home")


def test_a_board_that_another_phone_has_saved_is_not_overwritten_unasked(own_table, new_page):
    own_table.client.post("/api/boards", text=BOARD)
    page = new_page()
    page.goto(address(own_table, "#/boards"))
    page.get_by_role("link", name="Edit: Léa’s <i>race</i>").click()
    type_in(page, "Number of spaces", "40")
    own_table.client.post("/api/boards", text=BOARD.replace("20", "30"), replace=True)
    press(page, "Save")
    press(page, "Keep both")
    expect(page.get_by_text("is ready to play.")).to_be_visible()
    boards = own_table.parts.library.boards()
    assert (boards[SLUG].length, boards[f"{SLUG}-2"].length) == (30, 40)


def test_a_broken_file_is_opened_at_its_mistake_and_removed(own_table, new_page):
    folder = own_table.parts.library.folder
    folder.mkdir()
    (folder / "oops.toml").write_text('name = "Oops"\nlength 20\n')
    page = new_page()
    page.goto(address(own_table, "#/boards"))
    page.get_by_role("link", name="Edit: oops.toml").click()
    expect(page.get_by_role("button", name="Go to line 2")).to_be_visible()
    page.get_by_role("link", name="Back").click()
    upload(page, b"\x89PNG\0\0", "photo.png")
    expect(page.get_by_text("photo.png: This is not a text file")).to_be_visible()
    press(page, "Remove: oops.toml")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("oops.toml is removed.")).to_be_visible()
    assert list(folder.iterdir()) == []


def test_printing_is_beside_each_game_with_its_own_map_chosen(own_table, new_page):
    ring = {str(block): [block] for block in range(44)}
    own_table.client.post("/api/lights/tracks/safe-point", leds=44, shape="round", spaces=ring)
    page = new_page()
    page.goto(address(own_table, "#/boards"))
    page.get_by_role("link", name="Print: Safe Point!").click()
    expect(page.locator("select")).to_have_value("safe-point")
    expect(page.get_by_role("switch").first).to_be_checked()


def test_an_uploaded_file_keeps_its_accents_and_can_be_reached_again_like_an_older_releases_draft(
    own_table, new_page
):
    page = new_page(SMALL)
    page.goto(address(own_table, "#/boards"))
    older = json.dumps({"texts": ['name = "Mars"\nlength = 9\n'], "edits": None, "revision": None})
    page.evaluate("(draft) => localStorage.setItem('companion.draft.1.board.new.', draft)", older)
    upload(page, BOARD.replace("\n", "\r\n").encode("cp1252"))
    expect(page.get_by_label("The board’s file")).to_have_value(BOARD)
    page.get_by_role("link", name="Back").click()
    expect(page.get_by_role("link", name="Go on: Léa’s <i>race</i>")).to_be_visible()
    check_screen(page, ["light"])
    page.get_by_role("link", name="Go on: Our game").click()
    expect(page.get_by_label("The game’s name")).to_have_value("Mars")


def test_twenty_pasted_questions_go_from_nothing_to_the_first_answer_on_a_small_phone(own_table, new_page):
    page = new_page(SMALL)
    page.goto(address(own_table, "#/boards/new"))
    press(page, "Paste a list")
    rows = [f"What is {number} × 2?\t{2 * number}\t{2 * number + 1}" for number in range(1, 21)]
    page.keyboard.insert_text("\n".join(["Question\tRight\tWrong", *rows, "<b>Why?</b>\t\tNo"]))
    expect(page.get_by_text("Row 22 lacks its right answer")).to_be_visible()
    expect(page.get_by_text("Row 1 is left out")).to_be_visible()
    check_screen(page, ["light"])
    press(page, "Add only the 20 good ones")
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    page.locator(".game").wait_for()
    own_table.die.load(2)
    number = int(own_table.client.post("/api/roll")["question"]["ask"].split()[2])
    page.get_by_role("button", name=re.compile(rf"\b{2 * number}$")).press("Enter")
    eventually(lambda: own_table.client.state()["question"] is None)
    assert own_table.client.state()["position"]["turn"] == 0


def test_questions_are_typed_one_by_one_or_uploaded_and_a_space_asks_them(own_table, new_page):
    page = new_page(SMALL)
    page.goto(address(own_table, "#/boards/new"))
    press(page, "Type a question")
    page.keyboard.type("Who moos?")
    page.get_by_label("Wrong answer 2").fill("Cat")
    page.reload()
    expect(page.locator(".notice.bad")).to_contain_text("Each answer to question 1")
    press(page, "Question 1")
    page.get_by_label("The right answer").fill("Cow")
    press(page, "Type a question")
    page.keyboard.type("Hop!")
    page.get_by_label("Which space").select_option("4")
    page.get_by_role("radio", name="Go back").check()
    page.get_by_role("switch", name="Ask a question").check()
    expect(page.get_by_role("radio", name="Roll again")).to_be_checked()
    page.get_by_role("radio", name="Go forward").check()
    press(page, "Paste a list")
    upload(page, "Où, ça ?;Là;Ici\r\n".encode("cp1252"), "ours.csv")
    press(page, "Add 1 question")
    page.locator("summary", has_text="3 questions").click()
    check_screen(page, ["light"])
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    expect(page.get_by_text("All is saved.")).to_be_visible()
    board = own_table.parts.library.boards()["our-game"]
    assert board.questions == (("Who moos?", ("Cow", "Cat")), ("Hop!", ()), ("Où, ça ?", ("Là", "Ici")))
    assert board.spaces == {4: Space(go_to=7, ask=True)}


def test_a_tapped_space_shows_its_controls_on_a_short_phone(own_table, new_page):
    page = new_page((360, 640))
    page.goto(address(own_table, "#/boards/copy/times-tables"))
    tap(page, own_table, 3, "times-tables")
    expect(page.get_by_label("Which space")).to_be_in_viewport(ratio=1)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
