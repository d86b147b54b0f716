"""A family's own boards, from the phone."""

import pytest
from playwright.sync_api import expect

from companion.boards.board_file import built_in_file
from tests.web.browsing import SMALL, address, check_screen, press

BOARD = 'name = "Léa’s <i>race</i>"\nlength = 20\n\n[[space]]\nat = 4\ngo_to = 9\n'
SLUG = "léas-i-race-i"


def upload(page, content, name="ours.toml"):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload a file")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def test_a_board_is_copied_mended_checked_and_added(own_table, new_page):
    page = new_page(SMALL)
    page.goto(address(own_table, "#/boards"))
    with page.expect_download() as download:
        press(page, "Download: Stay at Home")
    assert download.value.path().read_bytes() == built_in_file("stay-at-home").read_bytes()
    page.get_by_role("link", name="Make a copy: Stay at Home").click()
    text = page.get_by_label("The board’s file")
    copy = text.input_value()
    text.fill(copy.replace("go_to = 30", "go_to = 300"))
    page.reload()
    press(page, "Check")
    line = copy.splitlines().index("go_to = 30") + 1
    expect(page.locator(".notice.bad")).to_contain_text(f"A mistake on line {line}")
    check_screen(page)
    press(page, f"Go to line {line}")
    page.keyboard.type("go_to = 40")

    press(page, "Check")
    expect(page.get_by_text("Our Stay at Home can be played. It has 63 spaces.")).to_be_visible()
    expect(page.get_by_role("table", name="An average game").locator("tbody th")).to_have_text(
        ["1", "2", "4"]
    )
    page.get_by_role("img", name="The board").evaluate("(picture) => picture.decode()")
    page.get_by_text("What a space can do").click()
    check_screen(page)
    assert "our-stay-at-home" not in own_table.parts.library.boards()
    press(page, "Add")
    expect(page.get_by_role("heading", name="Our Stay at Home")).to_be_visible()
    assert own_table.parts.library.boards()["our-stay-at-home"].spaces[42].go_to == 40
    check_screen(page)


def test_a_board_is_replaced_only_on_purpose_edited_and_removed(own_table, new_page):
    own_table.client.post("/api/boards", text=BOARD)
    page = new_page()
    page.goto(address(own_table, "#/boards"))

    def length():
        return own_table.parts.library.boards()[SLUG].length

    upload(page, b"\x89PNG\0\0", "photo.png")
    expect(page.get_by_text("photo.png is not a board file")).to_be_visible()
    upload(page, BOARD.replace("20", "30").encode())
    expect(page.get_by_text("It has 30 spaces.")).to_be_visible()
    press(page, "Add")
    press(page, "Cancel")
    assert length() == 20
    press(page, "Add")
    press(page, "Replace")
    page.get_by_role("link", name="Edit: Léa’s <i>race</i>").click()
    assert length() == 30

    page.get_by_label("The board’s file").fill(BOARD.replace("20", "40"))
    press(page, "Save")
    press(page, "Remove: Léa’s <i>race</i>")
    assert length() == 40
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert SLUG not in own_table.parts.library.boards()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_from_notepad_keeps_its_accents(own_table, new_page, encoding):
    page = new_page()
    page.goto(address(own_table, "#/boards"))
    upload(page, BOARD.replace("\n", "\r\n").encode(encoding))
    expect(page.get_by_label("The board’s file")).to_have_value(BOARD)
