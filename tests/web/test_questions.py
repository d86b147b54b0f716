from playwright.sync_api import expect

from tests.server.test_questions import start
from tests.web.browsing import SMALL, check_screen, host, play_to_the_end, press, watch


def test_a_question_is_answered_on_a_small_phone_and_the_host_sees_what_was_missed(table, new_page):
    ask = start(table)["question"]["ask"]
    page = host(new_page(SMALL), table)
    page.locator(".question").get_by_text(ask).wait_for()
    assert not page.locator(".roll").count()
    check_screen(page)
    press(page, "Yak")
    page.locator(".game").get_by_text("The answer is “Zebra”.").wait_for()
    play_to_the_end(table)
    page.get_by_role("heading", name="Questions to practise").wait_for()


def test_a_phone_marks_no_answer_until_the_tables_button_goes_through_them(table, new_page):
    start(table)
    phone, screen = host(new_page(SMALL), table), watch(new_page(), table, "#/tv")
    expect(screen.get_by_role("heading", name="A question for Ana!")).to_be_visible()
    expect(screen.locator(".question .picked .number")).to_have_text("1")
    expect(phone.locator(".question .choice")).to_have_count(3)
    expect(phone.locator(".question .picked")).to_have_count(0)
    table_screen = host(new_page(), table, "#/table")
    table_screen.locator(".button-panel button").click()
    expect(phone.locator(".question .picked .number")).to_have_text("2")
