from tests.server.test_questions import start
from tests.web.browsing import SMALL, check_screen, host, play_to_the_end, press


def test_a_question_is_answered_on_a_small_phone_and_the_host_sees_what_was_missed(table, new_page):
    ask = start(table)["question"]["ask"]
    page = host(new_page(SMALL), table)
    page.locator(".question").get_by_text(ask).wait_for()
    assert not page.locator(".roll").count()
    check_screen(page)
    page.screenshot(path="/tmp/q1.png")
    press(page, "Yak")
    page.locator(".game").get_by_text("The answer is “Zebra”.").wait_for()
    page.screenshot(path="/tmp/q2.png")
    play_to_the_end(table)
    page.get_by_role("heading", name="Questions to practise").wait_for()
