from playwright.sync_api import expect

from tests.support import eventually, running_table
from tests.web.browsing import check_screen

VOICE = "window.spoken = []; speechSynthesis.speak = ({ text }) => text && spoken.push(text);"


def test_a_host_sets_the_volume_hears_it_and_turns_speech_off(tmp_path, new_page):
    wav = tmp_path / "heard.wav"
    with running_table(tmp_path / "data", sound=f"wav:{wav}", voice="none") as table:
        page = new_page()
        page.goto(f"{table.url}#/settings")
        page.get_by_role("slider", name="Volume").press("ArrowLeft")
        page.get_by_role("switch", name="The table speaks").uncheck()
        eventually(lambda: {"volume": 75, "speech": False}.items() <= table.client.state()["table"].items())
        eventually(lambda: any(wav.read_bytes()[44:]))
        expect(page.get_by_role("switch", name="Read the game aloud")).not_to_be_checked()
        check_screen(page)
        page.close()


def test_on_a_laptop_the_page_is_the_tables_voice(own_table, new_page):
    own_table.client.post("/api/settings", pace="slow")
    page = new_page()
    page.add_init_script(VOICE)
    page.goto(f"{own_table.url}#/table")

    def hears(words):
        eventually(lambda: any(words in text for text in page.evaluate("spoken")), words)

    hears("hold the button to choose it")
    own_table.client.start("safe-point", options={"quick_start": True})
    hears("Ana")
    own_table.die.load(6)
    own_table.client.post("/api/roll")
    hears("Tap the button to see the next move")
    hears("6!")
    hears("Move 1: moves 6 blocks.")
    own_table.client.act(own_table.client.state())
    eventually(lambda: {"1", "2", "3", "4", "5", "6"} & set(page.evaluate("spoken")), "the count")
