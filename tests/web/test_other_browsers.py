"""An iPhone's rules for sound, and browsers that are too old. Chromium imitates both."""

import pytest
from playwright.sync_api import expect

from companion.base.text import catalogue
from tests.support import eventually
from tests.web.browsing import address, play, press, watch

# Safari drops whatever is spoken until `speak` has been called while a tap is being handled.
IPHONE = """
navigator.audioSession = { type: "auto" };
window.spoken = [];
let mayTalk = false;
speechSynthesis.speak = ({ text }) => {
  mayTalk ||= ["click", "touchend", "change", "prefs"].includes(window.event?.type);
  if (mayTalk && text) spoken.push(text);
};
"""


def test_an_iphone_reads_aloud_and_plays_past_its_silent_switch(table, new_page):
    table.client.start()
    page = new_page(has_touch=True)
    page.add_init_script(IPHONE)
    watch(page, table)
    press(page, "Menu")
    page.get_by_role("switch", name="Read the game aloud").check()
    play(table, 1)
    eventually(lambda: "Bo’s turn" in page.evaluate("spoken"))

    page.reload()
    page.locator(".turn h1").tap()
    play(table, 1)
    eventually(lambda: "Ana’s turn" in page.evaluate("spoken"))
    assert page.evaluate("navigator.audioSession.type") == "playback"
    page.locator("[data-key=sound]").click()
    assert page.evaluate("navigator.audioSession.type") == "auto"


@pytest.mark.parametrize(
    ("lack", "locale", "language"),
    [("delete Array.prototype.findLast", "fr-CA", "fr"), ("CSS.supports = () => false", "ja-JP", "en")],
)
def test_an_old_browser_is_told_why_in_its_language(table, new_page, lack, locale, language):
    page = new_page(locale=locale)
    page.add_init_script(lack)
    page.goto(address(table))
    expect(page.get_by_role("alert")).to_have_text(catalogue(language)["ui.old_browser"])
    expect(page.locator(".spinner, .game")).to_have_count(0)
