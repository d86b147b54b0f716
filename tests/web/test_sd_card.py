import zipfile

from playwright.sync_api import expect

from tests.web.browsing import SMALL, address, check_screen, join, press


def test_a_host_downloads_the_cards_files(table, new_page):
    page = new_page(SMALL)
    join(page, table)
    page.goto(address(table, "#/settings/more"))
    with page.expect_download() as download:
        press(page, "Download the card’s files")
    assert download.value.suggested_filename == "companion-card.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert "companion.pack" in archive.namelist()
    expect(page.get_by_text("copy the files in it")).to_be_visible()
    check_screen(page)
