from playwright.sync_api import expect

from companion.sound import download
from tests.support import eventually, running_table
from tests.web.browsing import SMALL, check_screen, press

VOICE = "window.spoken = []; speechSynthesis.speak = ({ text }) => text && spoken.push(text);"


def open_with_voice(new_page, table):
    page = new_page()
    page.add_init_script(VOICE)
    page.goto(f"{table.url}#/table")
    return page


def hears(page, words):
    eventually(lambda: any(words in text for text in page.evaluate("spoken")), words)


def test_a_host_sees_a_dozen_controls_sets_the_sound_and_finds_the_rest_one_step_further(tmp_path, new_page):
    wav = tmp_path / "heard.wav"
    with running_table(tmp_path / "data", sound=f"wav:{wav}") as table:
        page = new_page(SMALL)
        page.goto(f"{table.url}#/settings")
        page.get_by_role("slider", name="Volume").press("ArrowLeft")
        page.get_by_role("switch", name="The table speaks").uncheck()
        eventually(lambda: {"volume": 75, "speech": False}.items() <= table.client.state()["table"].items())
        eventually(lambda: any(wav.read_bytes()[44:]))
        page.get_by_role("button", name="Get the natural voice").wait_for()
        controls = page.locator("#page :is(a, button, input, select, summary):not(.page-head *)")
        expect(controls).to_have_count(12)
        expect(page.get_by_role("radio", name="Instant")).to_have_count(0)
        check_screen(page)
        page.get_by_role("link", name="More settings").click()
        expect(page.get_by_role("switch", name="Read the game aloud")).not_to_be_checked()
        page.get_by_role("switch", name="Live odds").check()
        eventually(lambda: table.client.state()["table"]["show_odds"])
        check_screen(page)
        page.close()


def test_the_guided_set_up_offers_the_natural_voice_first_and_follows_it(tmp_path, new_page, monkeypatch):
    monkeypatch.setattr(download, "NEEDED_MEGABYTES", 10**12)  # So it fails before it asks for anything.
    with running_table(tmp_path / "data", sound=f"wav:{tmp_path}/heard.wav") as table:
        page = new_page(SMALL)
        page.goto(f"{table.url}#/setup/sound")
        expect(page.locator(".card :is(button, input)").first).to_have_text("Get the natural voice")
        press(page, "Get the natural voice")
        expect(page.locator(".card").get_by_text("of free space")).to_be_visible()
        check_screen(page)
        press(page, "Cancel")
        page.get_by_role("button", name="Get the natural voice").wait_for()
        page.close()


def test_on_a_laptop_the_page_is_the_tables_voice(own_table, new_page):
    own_table.client.post("/api/settings", pace="slow")
    page = open_with_voice(new_page, own_table)
    hears(page, "hold the button to choose it")
    own_table.client.start("safe-point", options={"quick_start": True})
    hears(page, "Ana")
    own_table.die.load(6)
    own_table.client.post("/api/roll")
    hears(page, "Hold to play it")
    hears(page, "6!")
    hears(page, "out of the lab?")
    own_table.client.post("/api/move", move=own_table.parts.table.snapshot.game.offered_moves[1])
    eventually(lambda: {"1", "2", "3", "4", "5", "6"} & set(page.evaluate("spoken")), "the count")


def test_the_page_as_the_tables_voice_says_which_pawn_to_move_and_an_answer_that_is_shown(
    own_table, new_page
):
    board = 'name = "Quiz"\nlength = 20\n[[space]]\nat = 3\nask = true\n'
    own_table.parts.library.add(board + '[[question]]\nask = "Well?"\nanswers = ["Paris"]')
    own_table.client.start("quiz", pawns=True)
    page = open_with_voice(new_page, own_table)
    hears(page, "Ana")
    own_table.die.load(2)
    own_table.client.post("/api/roll")
    hears(page, "pawn goes to 3.")
    own_table.client.post("/api/reveal")
    hears(page, "Paris")
